import { gapBetween, isSameBox } from "../../shared/boxes.ts";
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

/** Turning a right-to-left line round also turns the letters of each ligature, which share one glyph's box. */
function turnLigaturesBack(textPage: number, characters: string[]): void {
  const isTurned = (index: number): boolean => RIGHT_TO_LEFT.test(characters[index] ?? "");
  for (let start = 0, end = 1; start < characters.length; start = end++) {
    if (!isTurned(start)) continue;
    const glyph = characterBox(textPage, start, 0);
    while (isTurned(end) && isSameBox(glyph, characterBox(textPage, end, 0), 0)) end++;
    const letters = characters.slice(start, end);
    if (letters.length > 1 && !SPELLED_LIGATURES.has(letters.join(""))) {
      characters.splice(start, letters.length, ...letters.reverse());
    }
  }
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
