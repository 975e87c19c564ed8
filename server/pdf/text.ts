import { roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { charactersOf } from "./characters.ts";
import { findSpans, withPageText } from "./page-text.ts";
import { withDocument, withPage } from "./pdfium.ts";
import { withTextPage } from "./read-page.ts";

const CONTEXT_CHARACTERS = 40;

export interface PageText {
  page: number;
  text: string;
}

export interface Match {
  page: number;
  /** The match with the words around it. */
  text: string;
  box: Box;
}

/** The pages' text, in order, until the budget is spent. The first page is always given. */
export function readTexts({ pdf, pages, budget }: { pdf: Uint8Array; pages: number[]; budget: number }): PageText[] {
  return withDocument(pdf, (document) => {
    const texts: PageText[] = [];
    let spent = 0;
    for (const page of pages) {
      const characters = withPage(document, page, (handle) => withTextPage(handle, charactersOf));
      const text = characters.join("").replaceAll("\r\n", "\n").toWellFormed();
      spent += text.length + 20;
      if (spent > budget && texts.length > 0) break;
      texts.push({ page, text });
    }
    return texts;
  });
}

function searchPage(handle: number, page: number, search: string): Match[] {
  return withPageText(handle, ({ characters, boxesOf }) =>
    findSpans(characters, search).flatMap((span) => {
      const around = characters.slice(Math.max(0, span.start - CONTEXT_CHARACTERS), span.end + CONTEXT_CHARACTERS);
      const boxes = boxesOf(span);
      const text = around.join("").replace(/\s+/g, " ").trim().toWellFormed();
      return boxes.length > 0 ? [{ page, text, box: roundBox(boxes.reduce(union)) }] : [];
    }),
  );
}

export function searchText({
  pdf,
  pages,
  search,
  limit,
}: {
  pdf: Uint8Array;
  pages: number[];
  search: string;
  limit: number;
}): { matches: Match[]; total: number } {
  const all = withDocument(pdf, (document) =>
    pages.flatMap((page) => withPage(document, page, (handle) => searchPage(handle, page, search))),
  );
  return { matches: all.slice(0, limit), total: all.length };
}
