import { isDeepStrictEqual } from "node:util";
import { gapBetween } from "../../shared/boxes.ts";
import { pdfium, scratch, scratchDouble } from "./pdfium.ts";
import { characterAt, characterBox } from "./read-page.ts";

function originOf(textPage: number, index: number): { x: number; y: number } {
  pdfium.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
  return { x: scratchDouble(0), y: scratchDouble(1) };
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** PDFium spells out the ligatures that Unicode has a character for after it turns a line round, and so rightly. */
const SPELLED_LIGATURES = new Set(
  Array.from({ length: 0xfefd - 0xfb1d }, (_, index) => String.fromCharCode(0xfb1d + index).normalize("NFKC")),
);

/** Turning a right-to-left line round also turns the letters of each ligature, which share one glyph's origin. */
function turnLigaturesBack(textPage: number, characters: string[]): void {
  const isTurned = (index: number): boolean => RIGHT_TO_LEFT.test(characters[index] ?? "");
  for (let start = 0, end = 1; start < characters.length; start = end++) {
    if (!isTurned(start)) continue;
    const origin = originOf(textPage, start);
    while (isTurned(end) && isDeepStrictEqual(origin, originOf(textPage, end))) end++;
    const letters = characters.slice(start, end);
    const isInOrder = SPELLED_LIGATURES.has(letters.join("")) || /^\p{L}\p{M}*$/u.test(letters.join(""));
    if (!isInOrder) characters.splice(start, letters.length, ...letters.reverse());
  }
}

/** The characters' indices as they are read. In a right-to-left line, PDFium gives a Latin phrase last word first. */
export function readingOrder(textPage: number, characters: string[]): number[] {
  const order = characters.map((_, index) => index);
  if (!characters.some((character) => RIGHT_TO_LEFT.test(character))) return order;
  const kindOf = (character: string): string => {
    if (RIGHT_TO_LEFT.test(character)) return "R";
    if (/\p{L}/u.test(character)) return "L";
    return /\d/.test(character) ? "9" : character === "\n" ? "\n" : " ";
  };
  const across = (index: number): number => originOf(textPage, index).x;
  for (const { 0: line, index: lineStart } of characters.map(kindOf).join("").matchAll(/.+/g)) {
    if (!line.includes("R")) continue;
    for (const { 0: phrase, index } of line.matchAll(/[L9](?:[L9 ]*[L9])?/g)) {
      const indices = order.slice(lineStart + index, lineStart + index + phrase.length);
      const [first = 0, last = 0] = [indices[0], indices.at(-1)];
      // On a page that is upside down, every word runs backwards.
      const isUpright = Math.cos(pdfium.FPDFText_GetCharAngle(textPage, first)) > 0.9;
      const isTurned = phrase.includes("L") && isUpright && across(first) > across(last);
      if (isTurned) order.splice(lineStart + index, phrase.length, ...indices.sort((a, b) => across(a) - across(b)));
    }
  }
  return order;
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
  turnLigaturesBack(textPage, characters);
  return characters;
}
