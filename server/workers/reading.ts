// The threads' tasks that read a PDF.
export { describePdf } from "../pdf/describe.ts";
export { drawForView, drawPages } from "../pdf/draw.ts";
export { examinePdf, measurePages } from "../pdf/examine.ts";
export { locateText, readTexts, searchText } from "../pdf/text.ts";
export { readWords } from "../pdf/words.ts";
export { readInvoice } from "../received/received.ts";
