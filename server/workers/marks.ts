// The threads' tasks that list a PDF's form fields and annotations.
import type { Annotation } from "../../shared/marks.ts";
import { annotationsOf } from "../pdf/marks/annotations.ts";
import { withOwnDocument } from "../pdf/pdfium.ts";
import type { PdfAccess } from "../pdf/source.ts";

export { listFields } from "../pdf/marks/list-fields.ts";

/** Drawing gives inline annotations object numbers, which would change their ids, so this shares no document. */
export function listAnnotations({ pdf, password, pages }: PdfAccess & { pages: number[] }): Annotation[] {
  return withOwnDocument(pdf, (document) => annotationsOf(document, pages), password);
}
