import { gapBetween } from "../../shared/boxes.ts";
import { pdfium, scratch, scratchDouble } from "./pdfium.ts";
import { characterAt, characterBox } from "./read-page.ts";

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
