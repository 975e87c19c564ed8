import { readFile } from "node:fs/promises";
import type { FormField } from "../../../shared/marks.ts";
import { rememberedForm } from "../open-documents.ts";
import { withPageText } from "../page-text.ts";
import { withDocument, withReadablePage } from "../pdfium.ts";
import type { PdfAccess } from "../source.ts";
import { hasAnnot, WIDGET } from "./annots.ts";
import { type Phrase, phrasesOf } from "./labels.ts";

function wordsOfFormPages(document: number, pages: number[]): Map<number, Phrase[]> {
  return new Map(
    pages
      .filter((number) => hasAnnot(document, number, (subtype) => subtype === WIDGET))
      .map((number) => [number, withReadablePage(document, number, (page) => withPageText(page, phrasesOf)) ?? []]),
  );
}

/** PDFium finds the pages that have fields, but tells neither export values nor inherited limits: those need the file. */
export async function listFields({ pdf, password, pages }: PdfAccess & { pages: number[] }): Promise<FormField[]> {
  const printed = withDocument(pdf, (document) => wordsOfFormPages(document, pages), password);
  if (printed.size === 0) return [];
  const { fieldsOf, readForm } = await import("./fields.ts");
  const known = withDocument(pdf, (document) => rememberedForm(document).get(), password);
  if (known) return fieldsOf(known, printed);
  const { form, size } = await readForm("path" in pdf ? await readFile(pdf.path) : pdf, password);
  withDocument(pdf, (document) => rememberedForm(document).set(form, size), password);
  return fieldsOf(form, printed);
}
