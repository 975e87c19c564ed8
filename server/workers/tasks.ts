// What a worker thread can be asked to do.
import type { Size } from "../../shared/paper.ts";
import { pageSizesOf, withDocument } from "../pdf/pdfium.ts";

export { drawPages } from "../pdf/draw.ts";

export function measurePages(pdf: Uint8Array): Size[] {
  return withDocument(pdf, pageSizesOf);
}

export async function markdownToHtml(markdown: string): Promise<string> {
  return (await import("../templates/markdown.ts")).markdownToHtml(markdown);
}
