// The threads' tasks that read a PDF.
export { drawPages } from "../pdf/draw.ts";
export { examinePdf } from "../pdf/examine.ts";
export { readTexts, searchText } from "../pdf/text.ts";
