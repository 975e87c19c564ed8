import { roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { findSpans, flatten, leafOf } from "./leaf.ts";
import { rememberedText } from "./open-documents.ts";
import { type PageText as ShownText, type Span, withPageText } from "./page-text.ts";
import { withDocument, withReadablePage } from "./pdfium.ts";
import type { PdfAccess } from "./source.ts";
import { textWindow } from "./text-window.ts";

const CONTEXT_CHARACTERS = 40;

/** A scan's pages cost no characters, but each must be loaded. */
const PAGES_AT_ONCE = 200;
const UNDECODED = /[\ufffd\p{Co}]|[^\P{Cc}\s]/gu;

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

export function lackOf(text: string): PageText["lack"] {
  const letters = text.replace(/\s/g, "").length;
  if (letters === 0) return "no_text";
  return (text.match(UNDECODED)?.length ?? 0) > letters / 3 ? "undecodable" : undefined;
}

function textOf(document: number, page: number): PageText {
  const characters = withReadablePage(document, page, (handle) => withPageText(handle, (all) => all.characters));
  if (!characters) return { page, text: "", lack: "damaged" };
  const text = characters
    .join("")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "\ufffd")
    .toWellFormed();
  const lack = lackOf(text);
  return { page, text: lack === "no_text" ? "" : text, lack };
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

interface Progress {
  /** How many of the pages were searched. */
  searched: number;
  withoutText: number[];
}

export interface Searched<Found> extends Progress {
  matches: Found[];
}

/** Visits the pages that have a match, until the time is up or `visit` says that it has enough. */
function visitMatches(
  request: SearchRequest,
  visit: (text: ShownText, page: number, spans: Span[]) => boolean,
): Progress {
  const { pdf, password, pages, search } = request;
  const needle = flatten(search);
  const visitAll = (document: number): Progress => {
    const end = performance.now() + request.timeMs;
    const haystacks = rememberedText(document);
    const visitPage = (text: ShownText, page: number): boolean => {
      haystacks.set(page, haystacks.get(page) ?? flatten(text.characters));
      return mayMatch(page) && visit(text, page, findSpans(leafOf(text.characters), needle));
    };
    const mayMatch = (page: number): boolean => haystacks.get(page)?.includes(needle) ?? true;
    const isLast = (page: number): boolean | undefined =>
      mayMatch(page) &&
      withReadablePage(document, page, (handle) => withPageText(handle, (text) => visitPage(text, page)));
    const searched = pages.findIndex((page) => isLast(page) || performance.now() > end) + 1 || pages.length;
    return { searched, withoutText: pages.slice(0, searched).filter((page) => haystacks.get(page) === "") };
  };
  return withDocument(pdf, visitAll, password);
}

/** The first matches with the words around them, and the count of all. */
export function searchText(request: SearchRequest & { limit: number }): Searched<Match> & { total: number } {
  const matches: Match[] = [];
  let total = 0;
  const progress = visitMatches(request, (text, page, spans) => {
    matches.push(...spans.slice(0, request.limit - matches.length).flatMap((span) => describeMatch(text, page, span)));
    total += spans.length;
    return false;
  });
  return { matches, total, ...progress };
}

/** Where the matches show. It ends with the page that passes a quarter of `maxBoxes`, and never gives more than all. */
export function locateText(request: SearchRequest & { maxBoxes: number }): Searched<{ page: number; boxes: Box[] }> {
  const matches: { page: number; boxes: Box[] }[] = [];
  let room = request.maxBoxes;
  const progress = visitMatches(request, ({ boxesOf }, page, spans) => {
    for (const span of spans) {
      const boxes = boxesOf(span).map(roundBox);
      room -= boxes.length;
      if (room < 0) break;
      if (boxes.length > 0) matches.push({ page, boxes });
    }
    return room < request.maxBoxes * 0.75;
  });
  return { matches, ...progress };
}
