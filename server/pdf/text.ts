import { roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { findSpans, type PageText as ShownText, type Span, withPageText } from "./page-text.ts";
import { withDocument, withReadablePage } from "./pdfium.ts";
import type { PdfAccess } from "./source.ts";
import { textWindow } from "./text-window.ts";

const CONTEXT_CHARACTERS = 40;

/** A scan's pages cost no characters, but each must be loaded. */
const PAGES_AT_ONCE = 200;
const UNDECODED = /[\ufffd\p{Co}]/gu;

export interface PageText {
  page: number;
  text: string;
  /** Why the text does not say what the page shows. */
  lack?: "no_text" | "undecodable" | "damaged" | undefined;
}

export interface Match {
  page: number;
  /** The match with the words around it. */
  text: string;
  box: Box;
}

function textOf(document: number, page: number): PageText {
  const characters = withReadablePage(document, page, (handle) => withPageText(handle, (all) => all.characters));
  if (!characters) return { page, text: "", lack: "damaged" };
  const text = characters
    .join("")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "\ufffd")
    .toWellFormed();
  const letters = text.replace(/\s/g, "").length;
  if (letters === 0) return { page, text: "", lack: "no_text" };
  return { page, text, lack: (text.match(UNDECODED)?.length ?? 0) > letters / 3 ? "undecodable" : undefined };
}

export interface TextRequest extends PdfAccess {
  pages: number[];
  /** Where to start in the first page's text. */
  offset: number;
  budget: number;
}

/** Whole pages, in order, until the budget is spent. Only a first page that exceeds it alone is cut, at `cutAt`. */
export function readTexts({ pdf, password, pages, offset, budget }: TextRequest): {
  texts: PageText[];
  cutAt?: number;
} {
  const read = (document: number): ReturnType<typeof readTexts> => {
    const texts: PageText[] = [];
    let spent = 0;
    for (const page of pages.slice(0, PAGES_AT_ONCE)) {
      const whole = textOf(document, page);
      const { part, next } = textWindow(whole.text, texts.length === 0 ? offset : 0, budget);
      spent += part.length + 20;
      if (spent > budget && texts.length > 0) break;
      texts.push({ ...whole, text: part });
      if (next) return { texts, cutAt: next };
    }
    return { texts };
  };
  return withDocument(pdf, read, password);
}

function describeMatch({ characters, boxesOf }: ShownText, page: number, span: Span): Match[] {
  const around = characters.slice(Math.max(0, span.start - CONTEXT_CHARACTERS), span.end + CONTEXT_CHARACTERS);
  const boxes = boxesOf(span);
  const text = around.join("").replace(/\s+/g, " ").trim().toWellFormed();
  return boxes.length > 0 ? [{ page, text, box: roundBox(boxes.reduce(union)) }] : [];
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
function visitPages(request: SearchRequest, visit: (text: ShownText, page: number) => boolean): number {
  const visitAll = (document: number): number => {
    const end = performance.now() + request.timeMs;
    const last = request.pages.findIndex(
      (page) =>
        withReadablePage(document, page, (handle) => withPageText(handle, (text) => visit(text, page))) ||
        performance.now() > end,
    );
    return last < 0 ? request.pages.length : last + 1;
  };
  return withDocument(request.pdf, visitAll, request.password);
}

/** The first matches with the words around them, and the count of all. */
export function searchText(
  request: SearchRequest & { limit: number },
): Searched<Match> & { total: number; withoutText: number[] } {
  const matches: Match[] = [];
  const withoutText: number[] = [];
  let total = 0;
  const searched = visitPages(request, (text, page) => {
    const spans = findSpans(text.characters, request.search);
    matches.push(...spans.slice(0, request.limit - matches.length).flatMap((span) => describeMatch(text, page, span)));
    total += spans.length;
    if (!text.characters.some((character) => character.trim())) withoutText.push(page);
    return false;
  });
  return { matches, total, searched, withoutText };
}

/** Where the matches show. It ends with the page that passes a quarter of `maxBoxes`, and never gives more than all. */
export function locateText(request: SearchRequest & { maxBoxes: number }): Searched<{ page: number; boxes: Box[] }> {
  const matches: { page: number; boxes: Box[] }[] = [];
  let room = request.maxBoxes;
  const searched = visitPages(request, ({ characters, boxesOf }, page) => {
    for (const span of findSpans(characters, request.search)) {
      const boxes = boxesOf(span).map(roundBox);
      room -= boxes.length;
      if (room < 0) break;
      if (boxes.length > 0) matches.push({ page, boxes });
    }
    return room < request.maxBoxes * 0.75;
  });
  return { matches, searched };
}
