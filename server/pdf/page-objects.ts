import { intersection } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Paint, Shape, TextStyle } from "./content.ts";
import { heap, pdfium, scratch, scratchFloat, scratchInt } from "./pdfium.ts";

const TEXT = 1;
const PATH = 2;
const IMAGE = 3;
const GROUP = 5;
const RECTANGLE_SEGMENTS = 5;

type Matrix = Record<"a" | "b" | "c" | "d" | "e" | "f", number>;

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

function matrixOf(object: number, { matrix: m }: Surroundings): Matrix {
  pdfium.FPDFPageObj_GetMatrix(object, scratch);
  const x = (index: number): number => scratchFloat(index) * m.a + scratchFloat(index + 1) * m.c;
  const y = (index: number): number => scratchFloat(index) * m.b + scratchFloat(index + 1) * m.d;
  return { a: x(0), b: y(0), c: x(2), d: y(2), e: x(4) + m.e, f: y(4) + m.f };
}

function transformed({ a, b, c, d, e, f }: Matrix, left: number, bottom: number, right: number, top: number): Box {
  return {
    x: Math.min(a * left, a * right) + Math.min(c * bottom, c * top) + e,
    y: Math.min(b * left, b * right) + Math.min(d * bottom, d * top) + f,
    width: Math.abs(a * (right - left)) + Math.abs(c * (top - bottom)),
    height: Math.abs(b * (right - left)) + Math.abs(d * (top - bottom)),
  };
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
  // An image that is painted before any colour is set has none.
  const hasColour = pdfium.FPDFPageObj_GetFillColor(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  if (!hasColour) heap.HEAPU32.set([0, 0, 0, 255], scratch / 4);
  const colour = [scratchInt(0), scratchInt(1), scratchInt(2)] as const;
  const alpha = (around.alpha * scratchInt(3)) / 255;
  return { colour, alpha, order, clip: clipOf(object, around) };
}

function boundsOf(object: number, around: Surroundings): Box {
  pdfium.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
  return transformed(around.matrix, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
}

function textOf(handle: number, around: Surroundings, { colour, alpha, order, clip }: Paint): TextObject {
  const { a, b, c, d, f: baseline } = matrixOf(handle, around);
  const zoom = Math.sqrt(Math.abs(a * d - b * c));
  pdfium.FPDFTextObj_GetFontSize(handle, scratch);
  const style = {
    colour,
    alpha,
    order,
    clip,
    size: scratchFloat(0) * zoom,
    zoom,
    isUpright: a > 0 && Math.abs(b) < 0.02 * a,
  };
  return { handle, style, baseline, box: boundsOf(handle, around) };
}

function kindOf(object: number, type: number): Shape["kind"] {
  if (type !== PATH) return "image";
  pdfium.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
  if (scratchInt(0) === 0) return "stroke";
  return pdfium.FPDFPath_CountSegments(object) === RECTANGLE_SEGMENTS ? "rectangle" : "path";
}

function shapeOf(object: number, type: number, around: Surroundings, { colour, alpha, order, clip }: Paint): Shape {
  const shape: Shape = { colour, alpha, order, clip, kind: kindOf(object, type), box: boundsOf(object, around) };
  if (type === IMAGE) {
    pdfium.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4);
    shape.pixels = { width: scratchInt(0), height: scratchInt(1) };
    shape.bytes = pdfium.FPDFImageObj_GetImageDataRaw(object, 0, 0);
  }
  return shape;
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
      const inside = { matrix: matrixOf(object, around), alpha: paint.alpha, clip: paint.clip };
      const count = pdfium.FPDFFormObj_CountObjects(object);
      for (let index = 0; index < count; index++) visit(pdfium.FPDFFormObj_GetObject(object, index), inside);
    }
  };
  const sheet: Surroundings = {
    matrix: { a: 1, b: 0, c: 0, d: -1, e: 0, f: pdfium.FPDF_GetPageHeightF(page) },
    alpha: 1,
    clip: undefined,
  };
  const count = pdfium.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) visit(pdfium.FPDFPage_GetObject(page, index), sheet);
  return found;
}
