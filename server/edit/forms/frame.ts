// What a widget's entries say of its look: its size, background, border and type.
import type { PDFDict } from "@cantoo/pdf-lib";
import type { Lettering } from "../desk.ts";
import { at, dictAt, nameAt, numberAt } from "../file/objects.ts";
import type { Matrix, Rect } from "../sheet.ts";
import { holderOf, numbersAt, textOf, type Widget } from "./form.ts";
import { colorOp, Drawing, inset, op, oval, polyline, rectangle } from "./paint.ts";

export interface Frame {
  /** With the background and the border drawn. */
  drawing: Drawing;
  /** Of the widget turned upright. */
  box: Rect;
  matrix: Matrix;
  /** How far the border reaches in. */
  edge: number;
}

/** A `size` of 0 leaves it to whoever sets the text. */
export type Type = Pick<Lettering, "font" | "isBold" | "size" | "color">;

export function lineWidthOf(annotation: PDFDict): number {
  return numberAt(dictAt(annotation, "BS"), "W") ?? numbersAt(annotation, "Border")[2] ?? 1;
}

export function dashOf(annotation: PDFDict): string | undefined {
  const border = dictAt(annotation, "BS");
  const dashes = numbersAt(border, "D").filter((length) => length > 0);
  return nameAt(border, "S") === "D" ? `[${op("]", ...(dashes.length > 0 ? dashes : [3]))} 0 d` : undefined;
}

function bevel(box: Rect, line: number, isInset: boolean): string {
  const [left, bottom, right, top] = inset(box, 1.5 * line);
  const [upper, lower] = isInset ? [0.5, 0.75] : [1, 0.5];
  const side = (grey: number, ...corner: number[]): string =>
    `${op("G", grey)} ${polyline([left, bottom, ...corner, right, top])} S`;
  return `${side(upper, left, top)} ${side(lower, right, bottom)}`;
}

export function frameOf({ dict, rect }: Widget, { isRound = false, cells = 0 } = {}): Frame {
  const look = dictAt(dict, "MK");
  const turns = Math.round((numberAt(look, "R") ?? 0) / 90) & 3;
  const [cos = 1, sin = 0] = [[1, 0, -1, 0][turns], [0, 1, 0, -1][turns]];
  const [across, up] = [rect[2] - rect[0], rect[3] - rect[1]];
  const [width, height] = turns % 2 === 0 ? [across, up] : [up, across];
  const box: Rect = [0, 0, width, height];
  const matrix: Matrix = [cos, sin, -sin, cos, turns === 1 || turns === 2 ? across : 0, turns >= 2 ? up : 0];
  const drawing = new Drawing(dict.context);
  const shape = isRound ? oval : rectangle;
  const [fill, stroke] = [colorOp(numbersAt(look, "BG"), "fill"), colorOp(numbersAt(look, "BC"), "stroke")];
  if (fill) drawing.add("q", fill, shape(box), "f Q");
  const line = stroke ? lineWidthOf(dict) : 0;
  const style = nameAt(dictAt(dict, "BS"), "S");
  const isRaised = !isRound && (style === "B" || style === "I");
  if (line > 0) {
    const outline = style === "U" ? polyline([0, line / 2, width, line / 2]) : shape(inset(box, line / 2));
    drawing.add("q", stroke, op("w", line), dashOf(dict), outline);
    for (let cell = 1; cell < cells && cells < width; cell++) {
      drawing.add(polyline([(cell * width) / cells, 0, (cell * width) / cells, height]));
    }
    drawing.add("S", isRaised ? bevel(box, line, style === "I") : undefined, "Q");
  }
  return { drawing, box, matrix, edge: Math.min(isRaised ? 2 * line : line, width / 4, height / 4) };
}

function colorIn(words: string[]): Type["color"] {
  const end = words.findLastIndex((word) => ["g", "rg", "k"].includes(word));
  const count = { g: 1, rg: 3, k: 4 }[words[end] ?? ""] ?? 0;
  const [first = 0, second = first, third = first, black = 0] = words
    .slice(Math.max(0, end - count), Math.max(0, end))
    .map((word) => Number(word) || 0);
  const lit = (ink: number): number => (1 - ink) * (1 - black);
  return count === 4 ? [lit(first), lit(second), lit(third)] : [first, second, third];
}

/** From the default appearance, /DA. */
export function typeOf(widget: Widget): Type {
  const words = textOf(at(holderOf(widget, "DA"), "DA"))
    .replaceAll("/", " /")
    .split(/\s+/);
  const [name = "", size] = words.includes("Tf") ? words.slice(Math.max(0, words.lastIndexOf("Tf") - 2)) : [];
  const font = dictAt(dictAt(dictAt(widget.lineage.at(-1), "DR"), "Font"), name.slice(1));
  const face = nameAt(font, "BaseFont") ?? name;
  const isSerif = /^\/Ti|Times|(?<!Sans.?)Serif|Georgia|Garamond|Minion|Mincho|Song|Ming/i.test(face);
  return {
    font: /Cour|^\/Co[BO]|Mono|Consol/i.test(face) ? "monospace" : isSerif ? "serif" : "sans-serif",
    isBold: /Bold|^\/(?:He|Ti|Co)B/i.test(face),
    size: Math.abs(Number(size)) || 0,
    color: colorIn(words),
  };
}
