// A page's text and where it shows, whatever the page's rotation and crop.
import { bottomOf, boxBetween, gapBetween, rightOf, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { charactersOf, readingOrder } from "./characters.ts";
import { heap, pdfium, scratch, scratchDouble, scratchFloat } from "./pdfium.ts";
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

export interface LoadedText extends PageText {
  /** PDFium's handle, and its index for each of the characters. */
  textPage: number;
  order: number[];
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

/** A crop hides text without removing it, as when one sheet is cut into two pages. */
function withoutCropped(page: number, textPage: number, characters: string[]): string[] {
  if (!pdfium.FPDF_GetPageBoundingBox(page, scratch)) return characters;
  const [left, top, right, bottom] = [scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3)];
  let isHidden = false;
  return characters.map((character, index) => {
    if (character.trim()) {
      pdfium.FPDFText_GetCharBox(textPage, index, scratch, scratch + 8, scratch + 16, scratch + 24);
      isHidden =
        scratchDouble(0) > right || scratchDouble(1) < left || scratchDouble(2) > top || scratchDouble(3) < bottom;
    }
    return isHidden && character !== "\n" ? "" : character;
  });
}

export function withPageText<Result>(page: number, use: (text: LoadedText) => Result): Result {
  return withTextPage(page, (textPage) => {
    const painted = withoutCropped(page, textPage, charactersOf(textPage));
    const order = readingOrder(textPage, painted);
    const characters = order.map((index) => painted[index] ?? "");
    const boxesOf = ({ start, end }: Span): Box[] => {
      const lines: Box[] = [];
      let mayJoin = false;
      for (let index = start; index < end; index++) {
        if (characters[index] === "\n") mayJoin = false;
        if (!characters[index]?.trim() || !pdfium.FPDFText_GetLooseCharBox(textPage, order[index] ?? 0, scratch))
          continue;
        const box = shownBox(page, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
        const line = lines.at(-1);
        if (line && mayJoin && isOnLine(line, box)) lines[lines.length - 1] = union(line, box);
        else lines.push(box);
        mayJoin = true;
      }
      return lines;
    };
    return use({ characters, textPage, order, boxesOf });
  });
}
