import { boxBetween, intersection } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Paint, Shape, TextStyle } from "./content.ts";
import { heap, pdfium, scratch, scratchFloat, scratchInt } from "./pdfium.ts";

const TEXT = 1;
const PATH = 2;
const IMAGE = 3;
const GROUP = 5;
const RECTANGLE_SEGMENTS = 5;

type Matrix = readonly [number, number, number, number, number, number];

/** What a group passes on to the objects in it. */
interface Surroundings {
  matrix: Matrix;
  alpha: number;
  clip: Box | undefined;
}

/** A few glyphs that are painted in one go. */
export interface TextObject {
  handle: number;
  style: TextStyle;
  box: Box;
  baseline: number;
}

export interface PageObjects {
  shapes: Shape[];
  texts: TextObject[];
}

function matrixOf(object: number, [a, b, c, d, e, f]: Matrix): Matrix {
  pdfium.FPDFPageObj_GetMatrix(object, scratch);
  const [g, h, i, j, k, l] = heap.HEAPF32.subarray(scratch / 4, scratch / 4 + 6) as unknown as Matrix;
  return [g * a + h * c, g * b + h * d, i * a + j * c, i * b + j * d, k * a + l * c + e, k * b + l * d + f];
}

function transformed([a, b, c, d, e, f]: Matrix, left: number, bottom: number, right: number, top: number): Box {
  const xs = [a * left + c * bottom, a * right + c * bottom, a * left + c * top, a * right + c * top];
  const ys = [b * left + d * bottom, b * right + d * bottom, b * left + d * top, b * right + d * top];
  return boxBetween(Math.min(...xs) + e, Math.min(...ys) + f, Math.max(...xs) + e, Math.max(...ys) + f);
}

/** PDFium leaves out a clip that cuts nothing, so most objects have none. */
function clipOf(object: number, around: Surroundings): Box | undefined {
  const clipPath = pdfium.FPDFPageObj_GetClipPath(object);
  let { clip } = around;
  for (let path = pdfium.FPDFClipPath_CountPaths(clipPath) - 1; path >= 0; path--) {
    let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let index = pdfium.FPDFClipPath_CountPathSegments(clipPath, path) - 1; index >= 0; index--) {
      pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clipPath, path, index), scratch, scratch + 4);
      const [x, y] = [scratchFloat(0), scratchFloat(1)];
      [left, bottom, right, top] = [Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y)];
    }
    const bounds = transformed(around.matrix, left, bottom, right, top);
    clip = clip ? intersection(clip, bounds) : bounds;
  }
  return clip;
}

function paintOf(object: number, around: Surroundings, order: number): Paint {
  pdfium.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  const colour = [scratchInt(0), scratchInt(1), scratchInt(2)] as const;
  const alpha = (around.alpha * scratchInt(3)) / 255;
  return { colour, alpha, order, clip: clipOf(object, around) };
}

function boundsOf(object: number, around: Surroundings): Box {
  pdfium.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  return transformed(around.matrix, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
}

function textOf(handle: number, around: Surroundings, paint: Paint): TextObject {
  const [a, b, c, d, , baseline] = matrixOf(handle, around.matrix);
  const zoom = Math.sqrt(Math.abs(a * d - b * c));
  pdfium.FPDFTextObj_GetFontSize(handle, scratch);
  const style = { ...paint, size: scratchFloat(0) * zoom, zoom, isUpright: a > 0 && Math.abs(b) < 0.02 * a };
  return { handle, style, baseline, box: boundsOf(handle, around) };
}

function shapeOf(object: number, type: number, around: Surroundings, paint: Paint): Shape {
  const box = boundsOf(object, around);
  if (type === PATH) {
    pdfium.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
    if (scratchInt(0) === 0) return { ...paint, kind: "stroke", box };
    return { ...paint, kind: pdfium.FPDFPath_CountSegments(object) === RECTANGLE_SEGMENTS ? "rectangle" : "path", box };
  }
  if (type !== IMAGE) return { ...paint, kind: "image", box };
  pdfium.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4);
  return { ...paint, kind: "image", box, pixels: { width: scratchInt(0), height: scratchInt(1) } };
}

/** Everything that the page paints, in order, with groups flattened and y running down. */
export function readObjects(page: number): PageObjects {
  const found: PageObjects = { shapes: [], texts: [] };
  let order = 0;
  const visit = (object: number, around: Surroundings): void => {
    const type = pdfium.FPDFPageObj_GetType(object);
    const paint = paintOf(object, around, order++);
    if (type === TEXT) found.texts.push(textOf(object, around, paint));
    else if (type !== GROUP) found.shapes.push(shapeOf(object, type, around, paint));
    else {
      const inside = { matrix: matrixOf(object, around.matrix), alpha: paint.alpha, clip: paint.clip };
      const count = pdfium.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) visit(pdfium.FPDFFormObj_GetObject(object, index), inside);
    }
  };
  const sheet: Surroundings = { matrix: [1, 0, 0, -1, 0, pdfium.FPDF_GetPageHeightF(page)], alpha: 1, clip: undefined };
  const count = pdfium.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) visit(pdfium.FPDFPage_GetObject(page, index), sheet);
  return found;
}
