// The threads' tasks that list a PDF's form fields and annotations.
import { readFile } from "node:fs/promises";
import type { Annotation, FormField } from "../../shared/marks.ts";
import { annotationsOf } from "../pdf/marks/annotations.ts";
import { hasAnnot, WIDGET } from "../pdf/marks/annots.ts";
import { type Phrase, phrasesOf } from "../pdf/marks/labels.ts";
import { withPageText } from "../pdf/page-text.ts";
import { withDocument, withOwnDocument, withReadablePage } from "../pdf/pdfium.ts";
import type { PdfAccess } from "../pdf/source.ts";

interface MarksRequest extends PdfAccess {
  pages: number[];
}

function wordsOfFormPages(document: number, pages: number[]): Map<number, Phrase[]> {
  return new Map(
    pages
      .filter((number) => hasAnnot(document, number, (subtype) => subtype === WIDGET))
      .map((number) => [number, withReadablePage(document, number, (page) => withPageText(page, phrasesOf)) ?? []]),
  );
}

/** PDFium finds the pages that have fields, but tells neither export values nor inherited limits: those need the file. */
export async function listFields({ pdf, password, pages }: MarksRequest): Promise<FormField[]> {
  const printed = withDocument(pdf, (document) => wordsOfFormPages(document, pages), password);
  if (printed.size === 0) return [];
  const [reader, { fieldsOf }, bytes] = await Promise.all([
    import("../edit/file/read-file.ts"),
    import("../pdf/marks/fields.ts"),
    "path" in pdf ? readFile(pdf.path) : pdf,
  ]);
  return fieldsOf((await reader.readFile(bytes, password)).document, printed);
}

/** Drawing gives inline annotations object numbers, which would change their ids, so this shares no document. */
export function listAnnotations({ pdf, password, pages }: MarksRequest): Annotation[] {
  return withOwnDocument(pdf, (document) => annotationsOf(document, pages), password);
}
