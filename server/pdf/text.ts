import { roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { charactersOf } from "./characters.ts";
import { findSpans, withPageText } from "./page-text.ts";
import { withDocument, withPage, withReadablePage } from "./pdfium.ts";
import { withTextPage } from "./read-page.ts";
import type { PdfAccess } from "./source.ts";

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

function searchPage(handle: number, page: number, search: string, room: number): { found: Match[]; count: number } {
  return withPageText(handle, ({ characters, boxesOf }) => {
    const spans = findSpans(characters, search);
    const found = spans.slice(0, room).flatMap((span) => {
      const around = characters.slice(Math.max(0, span.start - CONTEXT_CHARACTERS), span.end + CONTEXT_CHARACTERS);
      const boxes = boxesOf(span);
      const text = around.join("").replace(/\s+/g, " ").trim().toWellFormed();
      return boxes.length > 0 ? [{ page, text, box: roundBox(boxes.reduce(union)) }] : [];
    });
    return { found, count: spans.length };
  });
}

export interface SearchRequest extends PdfAccess {
  pages: number[];
  search: string;
  /** The search ends with the page on which this many milliseconds are up. */
  timeMs: number;
}

export interface Searched<Found> {
  matches: Found[];
  /** How many of the pages were searched. */
  searched: number;
}

/** Visits pages until the time is up or `visit` says that it has enough. Gives how many it came to. */
function visitPages(request: SearchRequest, visit: (handle: number, page: number) => boolean): number {
  const visitAll = (document: number): number => {
    const end = performance.now() + request.timeMs;
    const last = request.pages.findIndex(
      (page) => withReadablePage(document, page, (handle) => visit(handle, page)) || performance.now() > end,
    );
    return last < 0 ? request.pages.length : last + 1;
  };
  return withDocument(request.pdf, visitAll, request.password);
}

/** The first matches with the words around them, and the count of all. */
export function searchText(request: SearchRequest & { limit: number }): Searched<Match> & { total: number } {
  const matches: Match[] = [];
  let total = 0;
  const searched = visitPages(request, (handle, page) => {
    const { found, count } = searchPage(handle, page, request.search, request.limit - matches.length);
    matches.push(...found);
    total += count;
    return false;
  });
  return { matches, total, searched };
}

/** Where the matches show. It ends with the page that passes a quarter of `maxBoxes`, and never gives more than all. */
export function locateText(request: SearchRequest & { maxBoxes: number }): Searched<{ page: number; boxes: Box[] }> {
  const matches: { page: number; boxes: Box[] }[] = [];
  let room = request.maxBoxes;
  const searched = visitPages(request, (handle, page) =>
    withPageText(handle, ({ characters, boxesOf }) => {
      for (const span of findSpans(characters, request.search)) {
        const boxes = boxesOf(span).map(roundBox);
        room -= boxes.length;
        if (room < 0) break;
        if (boxes.length > 0) matches.push({ page, boxes });
      }
      return room < request.maxBoxes * 0.75;
    }),
  );
  return { matches, searched };
}
