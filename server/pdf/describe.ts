// What a PDF says of itself, briefly.
import { pdfium, wideText, withDocument } from "./pdfium.ts";
import type { PdfAccess } from "./source.ts";
import { textWindow } from "./text-window.ts";

const MAX_ENTRIES = 40;
const MAX_CHARACTERS = { title: 200, entry: 80 };

interface OutlineEntry {
  title: string;
  level: number;
  page?: number | undefined;
}

export interface Description {
  title?: string | undefined;
  author?: string | undefined;
  outline?: OutlineEntry[] | undefined;
}

function briefly(text: string, length: number): string {
  return textWindow(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), 0, length).part;
}

/** Stops one past the most that is listed, which also ends an outline that runs in a circle. */
function outlineOf(document: number, depth: number): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  const addChildren = (parent: number, level: number): void => {
    let mark = pdfium.FPDFBookmark_GetFirstChild(document, parent);
    for (; mark && entries.length <= MAX_ENTRIES; mark = pdfium.FPDFBookmark_GetNextSibling(document, mark)) {
      const title = wideText((...room) => pdfium.FPDFBookmark_GetTitle(mark, ...room));
      const index = pdfium.FPDFDest_GetDestPageIndex(document, pdfium.FPDFBookmark_GetDest(document, mark));
      entries.push({ title: briefly(title, MAX_CHARACTERS.entry), level, page: index < 0 ? undefined : index + 1 });
      if (level < depth) addChildren(mark, level + 1);
    }
  };
  addChildren(0, 1);
  return entries;
}

export function describePdf({ pdf, password }: PdfAccess): Description {
  const describe = (document: number): Description => {
    const entry = (key: string): string | undefined =>
      briefly(
        wideText((...room) => pdfium.FPDF_GetMetaText(document, key, ...room)),
        MAX_CHARACTERS.title,
      ) || undefined;
    const twoLevels = outlineOf(document, 2);
    const outline = twoLevels.length > MAX_ENTRIES ? outlineOf(document, 1).slice(0, MAX_ENTRIES) : twoLevels;
    return { title: entry("Title"), author: entry("Author"), outline: outline.length > 0 ? outline : undefined };
  };
  return withDocument(pdf, describe, password);
}
