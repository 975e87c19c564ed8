// Which pages an operation means: by number at first, and by their text in a new print.
import { createHash } from "node:crypto";
import { z } from "zod";
import { invalid } from "../../../shared/errors.ts";
import type { PageSelection } from "../../../shared/tools/arguments.ts";
import { selectPages } from "../../documents/page-selection.ts";
import type { Desk } from "../desk.ts";

const anchorSchema = z.object({
  /** For each page: its number, the hash of its text, and which of how many pages with that text it is. */
  pages: z.array(z.tuple([z.int(), z.string(), z.int(), z.int()])),
  /** The hash of all other pages and their places. */
  rest: z.string(),
});

type Anchor = z.infer<typeof anchorSchema>;

const PAGE_NUMBER =
  /(?<![\d/.,-])\d{1,4}\s*(?:\/|of|von|de|sur|di|van|av|af|z)\s*\d{1,4}(?![\d/])|^\W*(?:page|seite)?\s*\d{1,4}\W*$/i;
const MARGIN_LINES = 2;

function hashOf(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 12);
}

/** Leaves out what changes when a page merely moves: its line breaks and its printed number. */
function fingerprintOf(text: string): string {
  const lines = text.trim().split(/\s*\n\s*/);
  const isInMargin = (index: number): boolean => index < MARGIN_LINES || index >= lines.length - MARGIN_LINES;
  const words = lines.map((line, index) => (isInMargin(index) ? line.replace(PAGE_NUMBER, "") : line));
  return hashOf(words.join("").replace(/\s+/g, ""));
}

/** Where pages differ in nothing else, what looks like a page number may be a date or a ticket's number, and counts. */
async function fingerprints(desk: Desk): Promise<string[]> {
  const texts: string[] = [];
  for (let page = 1; page <= desk.document.getPageCount(); page++) texts.push(await desk.textOf(page));
  const prints = texts.map(fingerprintOf);
  return prints.map((print, index) => (pagesWith(prints, print).length === 1 ? print : hashOf(texts[index] ?? "")));
}

function pagesWith(prints: string[], print: string): number[] {
  return prints.flatMap((each, index) => (each === print ? [index + 1] : []));
}

function restOf(prints: string[], pages: number[]): string {
  const chosen = new Set(pages);
  return hashOf(prints.map((print, index) => (chosen.has(index + 1) ? "" : print)).join());
}

export async function anchorFor(desk: Desk, pages: number[]): Promise<Anchor> {
  const prints = await fingerprints(desk);
  return {
    pages: pages.map((page) => {
      const print = prints[page - 1] ?? "";
      const alike = pagesWith(prints, print);
      return [page, print, alike.indexOf(page), alike.length];
    }),
    rest: restOf(prints, pages),
  };
}

/** With `allowsRewording`, pages also count as found if nothing has moved on or off them: all others are unchanged. */
export async function findAgain(desk: Desk, stored: unknown, allowsRewording: boolean): Promise<number[] | undefined> {
  const anchor = anchorSchema.parse(stored);
  const prints = await fingerprints(desk);
  const found = anchor.pages.map(([, print, index, count]) => {
    const alike = pagesWith(prints, print);
    return alike.length === count ? alike[index] : undefined;
  });
  if (found.every((page) => page !== undefined)) return found;
  const former = anchor.pages.map(([page]) => page);
  const reworded = former.filter((page, index) => found[index] !== page).length;
  // Between two changed pages, text may have moved from one to the other.
  return allowsRewording && reworded === 1 && restOf(prints, former) === anchor.rest ? former : undefined;
}

export function meansAll(selection: PageSelection): boolean {
  return selection === undefined || /^\s*(?:all|1\s*[-–]\s*(?:last|end)?)\s*$/i.test(`${selection}`);
}

/** Unlike reading, an edit does not guess what a range past the end meant. */
export function exactPages(selection: PageSelection, pageCount: number): number[] {
  const pages = selectPages(selection, pageCount);
  if (typeof selection === "string") selectPages(selection.match(/\d+/g)?.map(Number), pageCount);
  return pages;
}

/** For a selection that gives an order, in which a page named twice would be a copy. */
export function orderedPages(selection: PageSelection, pageCount: number): number[] {
  const pages = exactPages(selection, pageCount);
  const parts = typeof selection === "string" ? selection.split(",") : [selection].flat();
  if (parts.flatMap((part) => selectPages(part, pageCount)).length > pages.length) {
    throw invalid("pages: a page is named twice. Name each once; to repeat a page, append it.");
  }
  return pages;
}

/** `page 2` or `pages 2-4, 7`. */
export function pageList(pages: number[]): string {
  const runs: [number, number][] = [];
  for (const page of pages) {
    const run = runs.at(-1);
    if (run && run[1] === page - 1) run[1] = page;
    else runs.push([page, page]);
  }
  const shown = runs.slice(0, 12).map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return `${pages.length === 1 ? "page" : "pages"} ${shown.join(", ")}${runs.length > shown.length ? ", …" : ""}`;
}
