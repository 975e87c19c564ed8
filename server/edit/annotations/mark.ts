// An annotation as Galley draws it, in places on the page as it is shown.
import type { PDFRef } from "@cantoo/pdf-lib";
import type { Box } from "../../../shared/findings.ts";
import type { Color } from "../colors.ts";
import type { Point } from "../sheet.ts";
import { boundsOf, type Quad } from "../text/layout.ts";

export const MARKUP_TYPES = ["highlight", "underline", "strikeout", "squiggly"] as const;

interface Common {
  color: Color;
  text?: string | undefined;
  opacity?: number | undefined;
}

export type Mark = Common &
  (
    | { type: (typeof MARKUP_TYPES)[number]; quads: Quad[] }
    | { type: "line" | "arrow" | "ink" | "signature"; strokes: Point[][]; lineWidth: number }
    | { type: "rectangle" | "ellipse"; box: Box; lineWidth: number; fill: Color | undefined }
    | { type: "free_text"; box: Box; fontSize: number; fill?: Color | undefined; border?: number }
    | { type: "note" | "stamp"; box: Box }
    | { type: "image" | "signature_image"; box: Box; picture: PDFRef }
  );

export type MarkOf<Type extends Mark["type"]> = Mark & { type: Type };

/** The operation's type, where the PDF's own subtype does not tell it. */
export const TYPE_KEY = "GalleyType";

export const SUBTYPES: Record<Mark["type"], string> = {
  highlight: "Highlight",
  underline: "Underline",
  strikeout: "StrikeOut",
  squiggly: "Squiggly",
  note: "Text",
  free_text: "FreeText",
  rectangle: "Square",
  ellipse: "Circle",
  line: "Line",
  arrow: "Line",
  ink: "Ink",
  signature: "Ink",
  stamp: "Stamp",
  image: "Stamp",
  signature_image: "Stamp",
};

export function grown({ x, y, width, height }: Box, across: number, down = across): Box {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

export function arrowHeadLength(lineWidth: number): number {
  return 6 + 3 * lineWidth;
}

/** The room that its ink needs around its strokes. */
export function marginOf(mark: Mark): number {
  if (!("strokes" in mark)) return 0;
  return mark.type === "arrow" ? arrowHeadLength(mark.lineWidth) / 2 + mark.lineWidth : mark.lineWidth;
}

export function boxOf(mark: Mark): Box {
  if ("box" in mark) return mark.box;
  return grown(boundsOf("quads" in mark ? mark.quads.flat() : mark.strokes.flat()), marginOf(mark));
}

/** Where a point of one box lies in another. A box with no extent maps to the middle. */
export function mapping(from: Box, to: Box): (point: Point) => Point {
  const share = (offset: number, extent: number): number => (extent > 0.01 ? offset / extent : 0.5);
  return ([x, y]) => [
    to.x + share(x - from.x, from.width) * to.width,
    to.y + share(y - from.y, from.height) * to.height,
  ];
}

/** The largest box of that shape, in the middle of the room. */
export function fitted(shape: Pick<Box, "width" | "height">, room: Box): Box {
  const [across, down] = [Math.max(shape.width, 0.001), Math.max(shape.height, 0.001)];
  const scale = Math.min(room.width / across, room.height / down);
  return grown(room, (across * scale - room.width) / 2, (down * scale - room.height) / 2);
}

export function pointsOf(numbers: number[]): Point[] {
  return numbers.flatMap((x, index): Point[] => (index % 2 === 0 ? [[x, numbers[index + 1] ?? 0]] : []));
}
