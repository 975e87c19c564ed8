import { gapBetween, roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { pdfium, scratch, scratchDouble, withDocument, withPage } from "./pdfium.ts";
import { characterAt, characterBox, withTextPage } from "./read-page.ts";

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

function originOf(textPage: number, index: number): { x: number; y: number } {
  pdfium.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
  return { x: scratchDouble(0), y: scratchDouble(1) };
}

/**
 * Indexed as PDFium counts them. On a sparse page whose glyphs are placed one by one, PDFium takes the text for
 * vertical and ends a line after each, so a line end between two characters on one baseline is taken back.
 */
export function charactersOf(textPage: number): string[] {
  const characters = Array.from({ length: pdfium.FPDFText_CountChars(textPage) }, (_, index) =>
    characterAt(textPage, index),
  );
  for (let at = characters.indexOf("\r", 1); at > 0; at = characters.indexOf("\r", at + 1)) {
    if (at + 2 >= characters.length || Math.abs(originOf(textPage, at - 1).y - originOf(textPage, at + 2).y) > 0.5)
      continue;
    const [before, after] = [characterBox(textPage, at - 1, 0), characterBox(textPage, at + 2, 0)];
    const isApart = gapBetween(before, after) > Math.max(before.height, after.height, before.width, after.width);
    characters.splice(at, 2, isApart ? " " : "", "");
  }
  return characters;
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

/** Case, accents, ligatures and white space do not count, so a match may cross lines. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\s|\u00ad|[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .toLowerCase();
}

function searchPage(handle: number, page: number, needle: string): Match[] {
  return withTextPage(handle, (textPage) => {
    const characters = charactersOf(textPage);
    const folded = characters.map(fold);
    const haystack = folded.join("");
    if (!haystack.includes(needle)) return [];
    const indexAt = folded.flatMap((text, index) => Array.from({ length: text.length }, () => index));
    const matches: Match[] = [];
    for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
      const indexes = indexAt.slice(at, at + needle.length);
      const around = characters.slice(
        Math.max(0, (indexes[0] ?? 0) - CONTEXT_CHARACTERS),
        (indexes.at(-1) ?? 0) + CONTEXT_CHARACTERS,
      );
      const box = indexes
        .map((index) => characterBox(textPage, index, pdfium.FPDF_GetPageHeightF(handle)))
        .reduce(union);
      matches.push({ page, text: around.join("").replace(/\s+/g, " ").trim().toWellFormed(), box: roundBox(box) });
    }
    return matches;
  });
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
  const needle = fold(search);
  const all = needle
    ? withDocument(pdf, (document) =>
        pages.flatMap((page) => withPage(document, page, (handle) => searchPage(handle, page, needle))),
      )
    : [];
  return { matches: all.slice(0, limit), total: all.length };
}
