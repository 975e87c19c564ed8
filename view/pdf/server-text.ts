import type { Size } from "../../shared/paper.ts";
import type { TextRun } from "../../shared/tools/resources.ts";
import type { DocumentTools } from "../host/document-tools.ts";
import { MAX_RUNS, textLayer } from "./text-layer.ts";

/** Selectable text for a page that the server draws. PDF.js would read the page's images to get it. */
export async function fetchTextLayer(
  tools: DocumentTools,
  { revision, page, size }: { revision: number; page: number; size: Size },
): Promise<{ text: HTMLElement; lacksFont: boolean }> {
  const words: TextRun[] = [];
  for (;;) {
    const part = await tools.call("read_page_text", { revision, page, offset: words.length });
    words.push(...part.words);
    if (!part.has_more || words.length >= MAX_RUNS) return { text: textLayer(words, size), lacksFont: part.lacks_font };
  }
}
