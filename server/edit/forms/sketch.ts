// Draws annotations that have no appearance, as viewers do from their entries.
import { PDFArray, type PDFDict, PDFNumber, type PDFRef } from "@cantoo/pdf-lib";
import type { Desk } from "../desk.ts";
import { at, listAt, nameAt, numberAt } from "../file/objects.ts";
import type { Rect } from "../sheet.ts";
import { numbersAt, rectAt, textOf } from "./form.ts";
import { dashOf, lineWidthOf, typeOf } from "./frame.ts";
import { colorOp, Drawing, inset, op, oval, polyline, rectangle } from "./paint.ts";

function markedLines(annotation: PDFDict, rect: Rect): Rect[] {
  const points = numbersAt(annotation, "QuadPoints");
  const lines = Array.from({ length: points.length >> 3 }, (_, index): Rect => {
    const quad = points.slice(8 * index, 8 * index + 8);
    const [xs, ys] = [quad.filter((_, at) => at % 2 === 0), quad.filter((_, at) => at % 2 === 1)];
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  });
  return lines.length > 0 ? lines : [rect];
}

function strokesOf(annotation: PDFDict): number[][] {
  return listAt(annotation, "InkList").map((item) => {
    const stroke = annotation.context.lookup(item);
    const points = stroke instanceof PDFArray ? stroke.asArray() : [];
    return points.map((point) => (point instanceof PDFNumber ? point.asNumber() : 0));
  });
}

function operatorsFor(annotation: PDFDict, rect: Rect): string | undefined {
  const color = numbersAt(annotation, "C");
  const inside = colorOp(numbersAt(annotation, "IC"), "fill");
  const line = lineWidthOf(annotation);
  const closed = (path: string): string =>
    `${inside ?? ""} ${path} ${line > 0 ? (inside ? "b" : "s") : inside ? "f" : "n"}`;
  const rules = (rise: number): string =>
    markedLines(annotation, rect)
      .map(([left, bottom, right, top]) => {
        const y = bottom + Math.max(0.5, (top - bottom) * rise);
        return `1 w ${polyline([left, y, right, y])} S`;
      })
      .join(" ");
  switch (nameAt(annotation, "Subtype")) {
    case "Highlight":
      return `${colorOp(color, "fill") ?? "1 1 0 rg"} ${markedLines(annotation, rect).map(rectangle).join(" ")} f`;
    case "Underline":
    case "Squiggly":
      return rules(0);
    case "StrikeOut":
      return rules(0.5);
    case "Square":
      return closed(rectangle(inset(rect, line / 2)));
    case "Circle":
      return closed(oval(inset(rect, line / 2)));
    case "Polygon":
      return closed(polyline(numbersAt(annotation, "Vertices")));
    case "PolyLine":
      return `${polyline(numbersAt(annotation, "Vertices"))} S`;
    case "Line":
      return `${polyline(numbersAt(annotation, "L"))} S`;
    case "Ink":
      return `${strokesOf(annotation).map(polyline).join(" ")} S`;
    case "Text": {
      const lines = [6, 10, 14].map((y) => polyline([4, y, 16, y])).join(" ");
      const paper = `${colorOp(color, "fill") ?? "1 0.9 0.3 rg"} 0.3 G 1 w 0.5 0.5 19 19 re B`;
      return `${op("cm", 1, 0, 0, 1, rect[0], rect[3] - 20)} ${paper} ${lines} S`;
    }
    case "FreeText":
      return color.length > 0 ? `${colorOp(color, "fill") ?? ""} ${rectangle(rect)} f` : "";
    default:
      return undefined;
  }
}

/** A form in the page's own coordinates, or undefined for a kind that has no look of its own. */
export function sketch(desk: Desk, annotation: PDFDict, page: Rect): PDFRef | undefined {
  const rect = rectAt(annotation, "Rect");
  const operators = operatorsFor(annotation, rect);
  if (operators === undefined) return undefined;
  const { context } = annotation;
  const [subtype, opacity] = [nameAt(annotation, "Subtype"), numberAt(annotation, "CA") ?? 1];
  const drawing = new Drawing(context);
  const state = context.obj({ CA: opacity, ca: opacity, BM: subtype === "Highlight" ? "Multiply" : "Normal" });
  drawing.add(drawing.name("ExtGState", state), "gs", colorOp(numbersAt(annotation, "C"), "stroke"));
  drawing.add(op("w", lineWidthOf(annotation)), dashOf(annotation), operators);
  const [left, bottom, right, top] = inset(rect, 2);
  if (subtype === "FreeText" && right > left && top > bottom) {
    const type = typeOf({ dict: annotation, lineage: [annotation], page: undefined, rect });
    const text = desk.letter({
      ...type,
      text: textOf(at(annotation, "Contents")),
      size: type.size || 10,
      width: right - left,
      height: top - bottom,
      align: "start",
      wraps: true,
      shrinks: true,
      isIncidental: true,
    });
    drawing.place(text, [1, 0, 0, 1, left, bottom]);
  }
  return drawing.finish(page);
}
