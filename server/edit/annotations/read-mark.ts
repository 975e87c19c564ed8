// From an annotation's dictionary to the mark that draws it anew.
import type { PDFDict } from "@cantoo/pdf-lib";
import type { Color } from "../colors.ts";
import { dictAt, listAt, nameAt, numberAt, textAt } from "../file/objects.ts";
import { type Point, Sheet } from "../sheet.ts";
import { type Quad, quadOf } from "../text/layout.ts";
import { type Existing, numbersAt, strokesAt } from "./existing.ts";
import { MARKUP_TYPES, type Mark, pointsOf, SUBTYPES, TYPE_KEY } from "./mark.ts";

function colorOf(parts: number[]): Color | undefined {
  const [first = 0, second = 0, third = 0, black = 0] = parts;
  if (parts.length === 1) return [first, first, first];
  if (parts.length === 3) return [first, second, third];
  return parts.length === 4 ? ([first, second, third].map((ink) => (1 - ink) * (1 - black)) as Color) : undefined;
}

function lineWidthOf(dict: PDFDict): number {
  return numberAt(dictAt(dict, "BS"), "W") ?? numbersAt(dict, "Border")[2] ?? 1;
}

/** The page, turned so that the annotation is upright: the page may have been turned since it was made. */
export function frameOf({ dict, page }: Existing): Sheet {
  const normal = dictAt(dictAt(dict, "AP"), "N");
  if (!normal) return new Sheet(page);
  const [cos = 1, sin = 0] = numbersAt(normal, "Matrix");
  return new Sheet(page, numberAt(dict, "Rotate") ?? (Math.atan2(sin, cos) * 180) / Math.PI);
}

/** Undefined for what Galley cannot draw, such as a picture or another program's stamp. */
export function readMark({ dict, subtype, rect }: Existing, sheet: Sheet): Mark | undefined {
  const numbers = (key: string): number[] => numbersAt(dict, key);
  const shown = (own: number[]): Point[] => pointsOf(own).map((point) => sheet.shownPoint(point));
  const ownType = nameAt(dict, TYPE_KEY) ?? "";
  const [box, lineWidth] = [sheet.shownBox(rect), lineWidthOf(dict)];
  const common = {
    color: colorOf(numbers("C")) ?? ([0, 0, 0] as Color),
    text: textAt(dict, "Contents") ?? "",
    opacity: numberAt(dict, "CA"),
  };
  const markup = MARKUP_TYPES.find((type) => SUBTYPES[type] === subtype);
  if (markup) {
    const corners = shown(numbers("QuadPoints"));
    const quads = Array.from({ length: corners.length >> 2 }, (_, at) => corners.slice(4 * at, 4 * at + 4) as Quad);
    return { ...common, type: markup, quads: quads.length > 0 ? quads : [quadOf(box)] };
  }
  switch (subtype) {
    case "Text":
      return { ...common, type: "note", box };
    case "Square":
    case "Circle":
      return {
        ...common,
        type: subtype === "Circle" ? "ellipse" : "rectangle",
        box,
        lineWidth,
        fill: colorOf(numbers("IC")),
      };
    case "Ink": {
      const strokes = strokesAt(dict).map((stroke) => shown(stroke));
      const type = ownType === "signature" ? ownType : "ink";
      return strokes.flat().length > 0 ? { ...common, type, strokes, lineWidth } : undefined;
    }
    case "Line": {
      const [start = "/None", end = "/None"] = listAt(dict, "LE").map(String);
      const points = shown(numbers("L"));
      const heads = [start, end].filter((ending) => ending !== "/None");
      if (points.length !== 2 || heads.length > 1 || heads.some((head) => !head.endsWith("Arrow"))) return undefined;
      return {
        ...common,
        type: heads[0] ? "arrow" : "line",
        strokes: [start === "/None" ? points : points.reverse()],
        lineWidth,
      };
    }
    case "FreeText": {
      if (numbers("CL").length > 0) return undefined;
      const style = (textAt(dict, "DA") ?? "").slice(0, 200);
      const ink = /((?:[\d.]+\s+){3})rg|([\d.]+\s+)g\b/.exec(style);
      const color = colorOf(
        (ink?.[1] ?? ink?.[2] ?? "0")
          .trim()
          .split(/\s+/)
          .map((part) => Number(part) || 0),
      ) ?? [0, 0, 0];
      const fontSize = Number(/([\d.]+)\s+Tf/.exec(style)?.[1]) || 12;
      return { ...common, type: "free_text", box, color, fontSize, fill: colorOf(numbers("C")), border: lineWidth };
    }
    default:
      return ownType === "stamp" ? { ...common, type: "stamp", box } : undefined;
  }
}
