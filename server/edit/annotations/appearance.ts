// Draws a mark, so that every viewer shows the same thing.
import type { PDFRef } from "@cantoo/pdf-lib";
import { bottomOf, rightOf } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { Desk, Lettering } from "../desk.ts";
import type { Point, Sheet } from "../sheet.ts";
import { type Quad, quadOf } from "../text/layout.ts";
import { arrowHeadLength, boxOf, grown, type Mark, type MarkOf, mapping } from "./mark.ts";

/** How far along a side a curve's handles lie, for it to be a quarter of a circle. */
const KAPPA = 0.5523;
/** Shares of the font's height, from its top. */
const LINE_DEPTH = { underline: 0.9, strikeout: 0.56, squiggly: 0.9 };
export const FREE_TEXT_PADDING: Point = [2, 1];

interface Drawing {
  /** In the shown page's coordinates, which run down. */
  content: string;
  /** Drawn last, upright in its box. */
  inset?: { ref: PDFRef; box: Box; isPicture?: boolean };
}

function op(operator: string, ...operands: (number | number[])[]): string {
  return `${operands
    .flat()
    .map((value) => Number(value.toFixed(3)))
    .join(" ")} ${operator}\n`;
}

function path(points: Point[]): string {
  // A lone point is a dot, which a line's round cap draws.
  return (points.length === 1 ? [...points, ...points] : points)
    .map((point, index) => op(index ? "l" : "m", point))
    .join("");
}

function between([x1, y1]: Point, [x2, y2]: Point, share: number): Point {
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

function distance([x1, y1]: Point, [x2, y2]: Point): number {
  return Math.hypot(x2 - x1, y2 - y1);
}

function rounded(box: Box, across: number, down = across): string {
  const [left, top, right, bottom] = [box.x, box.y, rightOf(box), bottomOf(box)];
  const corner = (from: Point, tip: Point, to: Point): string =>
    op("l", from) + op("c", between(from, tip, KAPPA), between(to, tip, KAPPA), to);
  return [
    op("m", left + across, top),
    corner([right - across, top], [right, top], [right, top + down]),
    corner([right, bottom - down], [right, bottom], [right - across, bottom]),
    corner([left + across, bottom], [left, bottom], [left, bottom - down]),
    corner([left, top + down], [left, top], [left + across, top]),
    "h\n",
  ].join("");
}

function outline([topLeft, topRight, bottomLeft, bottomRight]: Quad): string {
  return `${path([topLeft, topRight, bottomRight, bottomLeft])}h\n`;
}

function ruled(type: keyof typeof LINE_DEPTH, [topLeft, topRight, bottomLeft, bottomRight]: Quad): string {
  const height = distance(topLeft, bottomLeft);
  const at = (share: number, depth: number): Point =>
    between(between(topLeft, bottomLeft, depth), between(topRight, bottomRight, depth), share);
  const steps = type === "squiggly" ? Math.ceil(distance(topLeft, topRight) / Math.max(1, height / 6)) || 1 : 1;
  const wave = (step: number): number => (type === "squiggly" ? (step % 2) * 0.1 - 0.05 : 0);
  const points = Array.from({ length: steps + 1 }, (_, step) => at(step / steps, LINE_DEPTH[type] + wave(step)));
  return `${op("w", Math.min(3, Math.max(0.6, height / 14)))}${path(points)}S\n`;
}

function arrowHead(stroke: Point[], lineWidth: number): string {
  const tip = stroke.at(-1);
  const tail = tip && stroke.findLast((point) => distance(point, tip) > 0);
  if (!tip || !tail) return "";
  const [x, y] = between(tip, tail, Math.min(1, arrowHeadLength(lineWidth) / distance(tip, tail)));
  const [across, down] = [(tip[1] - y) * 0.45, (x - tip[0]) * 0.45];
  return path([[x + across, y + down], tip, [x - across, y - down]]);
}

function noteIcon(box: Box): string {
  const place = mapping({ x: 0, y: 0, width: 20, height: 20 }, box);
  const rule = (y: number, end: number): string => path([place([5, y]), place([end, y])]);
  const frame = rounded(grown(box, -0.5), Math.min(box.width, box.height) / 6);
  return `0.25 G 0.8 w\n${frame}B\n1.1 w 1 J\n${rule(6, 15)}${rule(10, 15)}${rule(14, 11)}S\n`;
}

export function freeTextLettering({ text = "", box, fontSize, color }: MarkOf<"free_text">): Lettering {
  const { width, height } = grown(box, -FREE_TEXT_PADDING[0], -FREE_TEXT_PADDING[1]);
  return { text, width, height, font: "sans-serif", size: fontSize, color, align: "start", wraps: true };
}

/** The shares of a stamp's height that its letters, and the room on each side of them, take. */
export const STAMP = { letters: 0.55, side: 0.3 };

export function stampLettering({ text = "", box, color }: MarkOf<"stamp">): Lettering {
  const width = box.width - 2 * STAMP.side * Math.min(box.height, box.width / 2);
  const size = box.height * STAMP.letters;
  return {
    text,
    width,
    height: box.height,
    font: "sans-serif",
    isBold: true,
    size,
    shrinks: true,
    color,
    align: "center",
  };
}

function lettered(desk: Desk, box: Box, lettering: Lettering): NonNullable<Drawing["inset"]> {
  // Rounded, so that a mark which only moved asks for the very same lettering.
  const [width, height, size] = [lettering.width, lettering.height, lettering.size].map(
    (value) => Math.round(value * 100) / 100,
  ) as [number, number, number];
  const ref = desk.letter({ ...lettering, width, height, size });
  return { ref, box: grown(box, (width - box.width) / 2, (height - box.height) / 2) };
}

function drawingOf(desk: Desk, mark: Mark): Drawing {
  switch (mark.type) {
    case "highlight":
      return { content: `${mark.quads.map(outline).join("")}f\n` };
    case "underline":
    case "strikeout":
    case "squiggly": {
      const { type } = mark;
      return { content: mark.quads.map((quad) => ruled(type, quad)).join("") };
    }
    case "line":
    case "arrow":
    case "ink":
    case "signature": {
      const heads = mark.type === "arrow" ? mark.strokes.map((stroke) => arrowHead(stroke, mark.lineWidth)) : [];
      return { content: `1 J 1 j ${op("w", mark.lineWidth)}${[...mark.strokes.map(path), ...heads].join("")}S\n` };
    }
    case "rectangle":
    case "ellipse": {
      const box = grown(mark.box, -Math.min(mark.lineWidth, mark.box.width, mark.box.height) / 2);
      const shape = mark.type === "ellipse" ? rounded(box, box.width / 2, box.height / 2) : outline(quadOf(box));
      return { content: `${op("w", mark.lineWidth)}${mark.fill ? `${op("rg", mark.fill)}${shape}B` : `${shape}S`}\n` };
    }
    case "note":
      return { content: noteIcon(mark.box) };
    case "free_text": {
      const { box, fill, border } = mark;
      const ground = fill ? `${op("rg", fill)}${outline(quadOf(box))}f\n` : "";
      const frame = border ? `${op("w", border)}${outline(quadOf(grown(box, -border / 2)))}S\n` : "";
      return { content: ground + frame, inset: lettered(desk, box, freeTextLettering({ ...mark, type: "free_text" })) };
    }
    case "stamp": {
      const side = Math.min(mark.box.width, mark.box.height);
      const content = `${op("w", side / 16)}${rounded(grown(mark.box, -side / 32), side / 7)}S\n`;
      return { content, inset: lettered(desk, mark.box, stampLettering({ ...mark, type: "stamp" })) };
    }
    default:
      return { content: "", inset: { ref: mark.picture, box: mark.box, isPicture: true } };
  }
}

export function appearanceOf(desk: Desk, sheet: Sheet, mark: Mark): PDFRef {
  const { context } = desk.document;
  const box = boxOf(mark);
  const { content, inset } = drawingOf(desk, mark);
  const parts = [`/State gs\nq\n${op("cm", 1, 0, 0, -1, -box.x, bottomOf(box))}`];
  parts.push(op("rg", mark.color), op("RG", mark.color), content, "Q\n");
  if (inset) {
    const [across, up] = inset.isPicture ? [inset.box.width, inset.box.height] : [1, 1];
    parts.push(op("cm", across, 0, 0, up, inset.box.x - box.x, bottomOf(box) - bottomOf(inset.box)), "/Inset Do\n");
  }
  // A photographed signature's white paper must not hide the line under it.
  const multiplies = mark.type === "highlight" || mark.type === "signature_image";
  const { opacity = 1 } = mark;
  const form = context.flateStream(parts.join(""), {
    Type: "XObject",
    Subtype: "Form",
    BBox: [0, 0, box.width, box.height],
    Matrix: sheet.upright,
    Resources: {
      ExtGState: { State: { BM: multiplies ? "Multiply" : "Normal", CA: opacity, ca: opacity } },
      ...(inset && { XObject: { Inset: inset.ref } }),
    },
  });
  return context.register(form);
}
