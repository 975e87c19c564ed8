// The threads' tasks that list a PDF's form fields and annotations.
import type { Annotation, FormField } from "../../shared/marks.ts";
import { annotationsOf } from "../pdf/marks/annotations.ts";
import { fieldsOf } from "../pdf/marks/fields.ts";
import { withDocument } from "../pdf/pdfium.ts";

interface MarksRequest {
  pdf: Parameters<typeof withDocument>[0];
  password?: string | undefined;
  pages: number[];
}

export function listFields({ pdf, password, pages }: MarksRequest): FormField[] {
  return withDocument(pdf, (document) => fieldsOf(document, pages), password);
}

export function listAnnotations({ pdf, password, pages }: MarksRequest): Annotation[] {
  return withDocument(pdf, (document) => annotationsOf(document, pages), password);
}
