// From a mark to an annotation's dictionary.
import { type PDFDict, PDFHexString, type PDFPage, type PDFRef, PDFString } from "@cantoo/pdf-lib";
import type { Desk } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { drop, listAt, put } from "../file/objects.ts";
import type { Point, Sheet } from "../sheet.ts";
import { appearanceOf } from "./appearance.ts";
import { OWN_KEY } from "./ids.ts";
import { boxOf, type Mark, SUBTYPES, TYPE_KEY } from "./mark.ts";

const PRINT_FLAG = 4;
const AUTHORS = { agent: "Agent", person: "User" };

type Entries = Record<string, Parameters<PDFDict["context"]["obj"]>[0][number]>;

export function setEntries(dict: PDFDict, entries: Entries): void {
  for (const [key, value] of dict.context.obj(entries).entries()) dict.set(key, value);
}

export function numbersFor(points: Point[]): number[] {
  return points.flat().map((value) => Math.round(value * 1000) / 1000);
}

/** What a viewer needs to edit the annotation, or to draw it anew. */
function entriesOf(sheet: Sheet, mark: Mark): Entries {
  const own = (points: Point[]): number[] => numbersFor(points.map((point) => sheet.pointOf(point)));
  const C = mark.color;
  if ("quads" in mark) return { C, QuadPoints: own(mark.quads.flat()) };
  if ("strokes" in mark) {
    const BS = { W: mark.lineWidth };
    if (mark.type === "ink" || mark.type === "signature") return { C, BS, InkList: mark.strokes.map(own) };
    const head = mark.type === "arrow" ? { LE: ["None", "OpenArrow"], IT: "LineArrow" } : {};
    return { C, BS, L: own(mark.strokes.flat()), ...head };
  }
  switch (mark.type) {
    case "rectangle":
    case "ellipse":
      return { C, BS: { W: mark.lineWidth }, ...(mark.fill && { IC: mark.fill }) };
    case "free_text":
      return {
        DA: PDFString.of(`/Helv ${Number(mark.fontSize.toFixed(2))} Tf ${C.join(" ")} rg`),
        BS: { W: mark.border ?? 0 },
        Rotate: (Math.round((Math.atan2(sheet.upright[1], sheet.upright[0]) * 180) / Math.PI) + 360) % 360,
      };
    case "note":
      return { C, Name: "Comment" };
    default:
      return { Name: "Custom", ...(mark.type === "stamp" && { C }) };
  }
}

export function setText(dict: PDFDict, text: string): void {
  setEntries(dict, { Contents: PDFHexString.fromText(text) });
  // Viewers show the rich text in place of the plain.
  drop(dict, "RC");
}

export function touch(dict: PDFDict, { at }: Edit): void {
  setEntries(dict, { M: PDFString.fromDate(new Date(at)) });
}

export function setName(dict: PDFDict, name: string): void {
  setEntries(dict, { NM: PDFString.of(name), [OWN_KEY]: true });
}

export function drawInto(desk: Desk, sheet: Sheet, dict: PDFDict, mark: Mark): void {
  setEntries(dict, {
    ...entriesOf(sheet, mark),
    Rect: sheet.rectOf(boxOf(mark)),
    AP: { N: appearanceOf(desk, sheet, mark) },
  });
  drop(dict, "AS", "RD", "BE", "DS");
}

/** The list is copied, since pages may share one. */
export function attach(page: PDFPage, ref: PDFRef): void {
  put(page.node, { Annots: [...listAt(page.node, "Annots"), ref] });
}

export function addMark(desk: Desk, edit: Edit, sheet: Sheet, mark: Mark, name = edit.id): void {
  const { context } = desk.document;
  const dict = context.obj({
    Type: "Annot",
    Subtype: SUBTYPES[mark.type],
    [TYPE_KEY]: edit.operation.type,
    P: sheet.page.ref,
    F: PRINT_FLAG,
    T: PDFString.of(AUTHORS[edit.author]),
    CreationDate: PDFString.fromDate(new Date(edit.at)),
  });
  setName(dict, name);
  touch(dict, edit);
  if (mark.text) setText(dict, mark.text);
  drawInto(desk, sheet, dict, mark);
  attach(sheet.page, context.register(dict));
}
