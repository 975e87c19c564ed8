// Where characters lie in a page's own coordinates, which stay the same when the page is turned.
import type { LoadedText } from "../../pdf/page-text.ts";
import { pdfium, scratch, scratchDouble, scratchFloat } from "../../pdf/pdfium.ts";
import type { Point } from "../sheet.ts";

export interface Glyph {
  centre: Point;
  /** The unit vector along its baseline. */
  along: Point;
  width: number;
  /** That of its font. */
  height: number;
}

/** In ems. Some fonts, mostly of mathematics, claim a height of several lines. */
const USUAL_HEIGHT = 1.15;
const MOST_HEIGHT = 1.7;
const CENTRE_ABOVE_BASELINE = 0.33;
const FULL_WIDTH = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\uff01-\uff60]/u;

function glyphAt(textPage: number, index: number): Glyph | undefined {
  if (!pdfium.FPDFText_GetMatrix(textPage, index, scratch)) return undefined;
  const [a, b, c, d] = [scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3)];
  const fontSize = pdfium.FPDFText_GetFontSize(textPage, index);
  const length = Math.hypot(a, b) * Math.sign(fontSize) || 1;
  const [cos, sin] = [a / length, b / length];
  const em = Math.abs((fontSize * (a * d - b * c)) / length);
  if (!pdfium.FPDFText_GetLooseCharBox(textPage, index, scratch)) return undefined;
  const [left, top, right, bottom] = [scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3)];
  const [across, up] = [Math.abs(right - left), Math.abs(top - bottom)];
  const centre: Point = [(left + right) / 2, (top + bottom) / 2];
  const along: Point = [cos, sin];
  if (Math.abs(cos * sin) > 0.05) {
    // PDFium gives only the upright box around a slanted glyph.
    const height = em * USUAL_HEIGHT;
    return { centre, along, height, width: Math.max(0, (across + up) / (Math.abs(cos) + Math.abs(sin)) - height) };
  }
  const [width, height] = Math.abs(cos) > 0.5 ? [across, up] : [up, across];
  // A Type 3 font's size says nothing of its glyphs.
  if (height <= em * MOST_HEIGHT || em < 2) return { centre, along, width, height };
  pdfium.FPDFText_GetCharOrigin(textPage, index, scratch, scratch + 8);
  const rise = (centre[1] - scratchDouble(1)) * cos - (centre[0] - scratchDouble(0)) * sin;
  const excess = rise - em * CENTRE_ABOVE_BASELINE;
  return { centre: [centre[0] + excess * sin, centre[1] - excess * cos], along, width, height: em * USUAL_HEIGHT };
}

function isAbove({ centre, along: [cos, sin], width }: Glyph, next: Glyph): boolean {
  const [x, y] = [next.centre[0] - centre[0], next.centre[1] - centre[1]];
  const down = x * sin - y * cos;
  return Math.abs(x * cos + y * sin) < width * 0.2 && down > width * 0.5 && down < width * 1.2;
}

/** In vertical writing the glyphs stand upright while their line runs down. */
function turnColumns(glyphs: (Glyph | undefined)[], characters: string[]): void {
  const wide = glyphs.flatMap((glyph, index) => (glyph && FULL_WIDTH.test(characters[index] ?? "") ? glyph : []));
  const stacked = wide.flatMap((glyph, index) => {
    const next = wide[index + 1];
    return next && isAbove(glyph, next) ? [glyph, next] : [];
  });
  for (const glyph of new Set(stacked)) {
    Object.assign(glyph, { along: [glyph.along[1], -glyph.along[0]], width: glyph.height, height: glyph.width });
  }
}

export function glyphsOf({ textPage, characters, order }: LoadedText): (Glyph | undefined)[] {
  const glyphs = characters.map((character, index) =>
    character.trim() ? glyphAt(textPage, order[index] ?? 0) : undefined,
  );
  turnColumns(glyphs, characters);
  return glyphs;
}
