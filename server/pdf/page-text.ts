// A page's text and where it shows, whatever the page's rotation and crop.
import { bottomOf, boxBetween, gapBetween, rightOf, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { charactersOf } from "./characters.ts";
import { heap, pdfium, scratch, scratchFloat } from "./pdfium.ts";
import { withTextPage } from "./read-page.ts";

/** PDFium converts to whole pixels, so it is asked at this many to the point. */
const PRECISION = 100;

/** Characters from `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface PageText {
  characters: string[];
  /** One box for each line that the span touches, as tall as the font. */
  boxesOf(span: Span): Box[];
}

/** A rectangle in the page's own coordinates, as points from the top left of the page as it is shown. */
export function shownBox(page: number, left: number, top: number, right: number, bottom: number): Box {
  const [width, height] = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
  const shown = (x: number, y: number): [number, number] => {
    pdfium.FPDF_PageToDevice(page, 0, 0, width * PRECISION, height * PRECISION, 0, x, y, scratch, scratch + 4);
    return [(heap.HEAP32[scratch / 4] ?? 0) / PRECISION, (heap.HEAP32[scratch / 4 + 1] ?? 0) / PRECISION];
  };
  const [[x1, y1], [x2, y2]] = [shown(left, top), shown(right, bottom)];
  return boxBetween(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
}

function isOnLine(line: Box, next: Box): boolean {
  const across = Math.min(bottomOf(line), bottomOf(next)) - Math.max(line.y, next.y);
  const along = Math.min(rightOf(line), rightOf(next)) - Math.max(line.x, next.x);
  const isLevel = across > Math.max(line.height, next.height) / 2;
  const isPlumb = along > Math.max(line.width, next.width) * 0.8;
  return (isLevel || isPlumb) && gapBetween(line, next) < 1.5 * Math.max(next.width, next.height);
}

export function withPageText<Result>(page: number, use: (text: PageText) => Result): Result {
  return withTextPage(page, (textPage) => {
    const characters = charactersOf(textPage);
    const boxesOf = ({ start, end }: Span): Box[] => {
      const lines: Box[] = [];
      let mayJoin = false;
      for (let index = start; index < end; index++) {
        if (characters[index] === "\n") mayJoin = false;
        if (!characters[index]?.trim() || !pdfium.FPDFText_GetLooseCharBox(textPage, index, scratch)) continue;
        const box = shownBox(page, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
        const line = lines.at(-1);
        if (line && mayJoin && isOnLine(line, box)) lines[lines.length - 1] = union(line, box);
        else lines.push(box);
        mayJoin = true;
      }
      return lines;
    };
    return use({ characters, boxesOf });
  });
}

/** Case, accents, ligatures and white space do not count, so a match may cross lines. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\s|\u00ad|[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .toLowerCase();
}

export function findSpans(characters: string[], search: string): Span[] {
  const needle = fold(search);
  const folded = characters.map(fold);
  const haystack = folded.join("");
  if (!needle || !haystack.includes(needle)) return [];
  const indexAt = folded.flatMap((text, index) => Array.from({ length: text.length }, () => index));
  const spans: Span[] = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + needle.length)) {
    spans.push({ start: indexAt[at] ?? 0, end: (indexAt[at + needle.length - 1] ?? 0) + 1 });
  }
  return spans;
}
