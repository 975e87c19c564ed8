// The threads' tasks that list a PDF's form fields and annotations.
import { readFileSync } from "node:fs";
import type { Annotation, FormField } from "../../shared/marks.ts";
import { annotationsOf } from "../pdf/marks/annotations.ts";
import { fieldsOf } from "../pdf/marks/fields.ts";
import { withDocument } from "../pdf/pdfium.ts";
import type { PdfAccess } from "../pdf/source.ts";

interface MarksRequest extends PdfAccess {
  pages: number[];
}

/** Listing changes a document in memory, and drawing renumbers its annotations, so neither may share one. */
function withOwnDocument<Result>({ pdf, password }: PdfAccess, use: (document: number) => Result): Result {
  return withDocument("path" in pdf ? readFileSync(pdf.path) : pdf, use, password);
}

export function listFields(request: MarksRequest): FormField[] {
  return withOwnDocument(request, (document) => fieldsOf(document, request.pages));
}

export function listAnnotations(request: MarksRequest): Annotation[] {
  return withOwnDocument(request, (document) => annotationsOf(document, request.pages));
}
