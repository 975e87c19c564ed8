// Makes a form's fields, and annotations, part of their pages.
import { PDFDict, PDFName, type PDFObject, type PDFPage, PDFRef, PDFStream } from "@cantoo/pdf-lib";
import { plural } from "../../../shared/wording.ts";
import { ANNOTATION } from "../../pdf/marks/flags.ts";
import type { Applied, Desk } from "../desk.ts";
import { asDict, at, dictAt, drop, erase, isDangling, listAt, nameAt, numberAt, put, rawAt } from "../file/objects.ts";
import { pruneStructure } from "../file/structure.ts";
import { drawOver } from "../pages/draw-over.ts";
import { type Matrix, type Rect, Sheet } from "../sheet.ts";
import { drawUntouched } from "./appearance.ts";
import { isVisible, listedFields, numbersAt, readFields, rectAt, textOf } from "./form.ts";
import { Drawing, op } from "./paint.ts";
import { sketch } from "./sketch.ts";

/** Not among them: files and sounds, which would be lost, and redactions, which would only look applied. */
const MARKUPS = new Set(
  "Text FreeText Line Square Circle Polygon PolyLine Highlight Underline Squiggly StrikeOut Caret Stamp Ink Watermark".split(
    " ",
  ),
);
const NOT_COMMENTS = ["Link", "Popup", "Widget"];
const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

interface Tally {
  widgets: number;
  annotations: number;
  /** Those whose text showed only in a pop-up. */
  comments: number;
  left: number;
}

function appearanceOf(annotation: PDFDict): PDFRef | undefined {
  const { context } = annotation;
  const normal = rawAt(dictAt(annotation, "AP"), "N");
  const states = context.lookup(normal);
  const state = at(annotation, "AS");
  const shownOf = (all: PDFDict): PDFObject | undefined => {
    if (state instanceof PDFName) return all.get(state);
    return all.keys().length === 1 ? all.values()[0] : rawAt(all, "Off");
  };
  const form = states instanceof PDFDict ? shownOf(states) : normal;
  return form instanceof PDFRef && context.lookup(form) instanceof PDFStream ? form : undefined;
}

/** Fits the form's box, once its own matrix has turned it, to the annotation's (ISO 32000, 12.5.5). */
function fitting(form: PDFDict, [left, bottom, right, top]: Rect): Matrix | undefined {
  const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = numbersAt(form, "Matrix");
  const [x1, y1, x2, y2] = rectAt(form, "BBox");
  const xs = [x1, x2].flatMap((x) => [y1, y2].map((y) => a * x + c * y + e));
  const ys = [x1, x2].flatMap((x) => [y1, y2].map((y) => b * x + d * y + f));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [across, up] = [(right - left) / (Math.max(...xs) - x), (top - bottom) / (Math.max(...ys) - y)];
  return Number.isFinite(across * up) ? [across, 0, 0, up, left - x * across, bottom - y * up] : undefined;
}

function placeAppearance(drawing: Drawing, annotation: PDFDict, ref: PDFRef, fonts: PDFObject | undefined): void {
  const { context } = annotation;
  const form = asDict(context, ref) as PDFDict;
  const matrix = fitting(form, rectAt(annotation, "Rect"));
  if (!matrix) return;
  // Viewers blend an appearance with the page even if it is a group. As page content, a group could hide the page.
  put(form, { Type: "XObject", Subtype: "Form", Group: undefined, Resources: rawAt(form, "Resources") ?? fonts });
  const blending = nameAt(annotation, "BM");
  if (blending) drawing.add(drawing.name("ExtGState", context.obj({ BM: blending })), "gs");
  drawing.place(ref, matrix);
}

function burn(desk: Desk, drawing: Drawing, sheet: Sheet, annotation: PDFDict): void {
  const layer = rawAt(annotation, "OC");
  const isLayered = layer instanceof PDFRef || layer instanceof PDFDict;
  drawing.add(isLayered ? `/OC ${drawing.name("Properties", layer)} BDC q` : "q");
  if ((numberAt(annotation, "F") ?? 0) & ANNOTATION.noRotate) {
    const [[cos, sin], [left, , , top]] = [sheet.upright, rectAt(annotation, "Rect")];
    drawing.add(op("cm", cos, sin, -sin, cos, left - left * cos + top * sin, top - left * sin - top * cos));
  }
  const form = appearanceOf(annotation);
  if (form) placeAppearance(drawing, annotation, form, rawAt(dictAt(desk.document.catalog, "AcroForm"), "DR"));
  else if (!at(dictAt(annotation, "AP"), "N")) {
    const sketched = sketch(desk, annotation, wholeOf(sheet));
    if (sketched) drawing.place(sketched, IDENTITY);
  }
  drawing.add(isLayered ? "Q EMC" : "Q");
}

function wholeOf(sheet: Sheet): Rect {
  const { x, y, width, height } = sheet.page.getMediaBox();
  return [x, y, x + width, y + height];
}

/** A stamp or caret without an appearance is drawn by each viewer in its own way, so it stays as it is. */
function canFlatten(annotation: PDFDict): boolean {
  const subtype = nameAt(annotation, "Subtype") ?? "";
  return MARKUPS.has(subtype) && (at(annotation, "AP") !== undefined || !["Stamp", "Caret"].includes(subtype));
}

function flattenPage(desk: Desk, page: PDFPage, withAnnotations: boolean, tally: Tally): Set<PDFObject> {
  const { context } = desk.document;
  const [sheet, drawing] = [new Sheet(page), new Drawing(context)];
  const gone = new Set<PDFObject>();
  let isDrawnOn = false;
  for (const item of listAt(page.node, "Annots")) {
    const annotation = asDict(context, item);
    const subtype = nameAt(annotation, "Subtype") ?? "";
    if (!annotation) continue;
    if (subtype !== "Widget" && !(withAnnotations && canFlatten(annotation))) {
      if (withAnnotations && !NOT_COMMENTS.includes(subtype)) tally.left++;
      continue;
    }
    gone.add(item);
    tally[subtype === "Widget" ? "widgets" : "annotations"]++;
    if (!isVisible(annotation)) continue;
    if (!["Widget", "FreeText", "Stamp"].includes(subtype) && textOf(at(annotation, "Contents"))) tally.comments++;
    burn(desk, drawing, sheet, annotation);
    isDrawnOn = true;
  }
  if (isDrawnOn) drawOver(page, drawing.finish(wholeOf(sheet)));
  return gone;
}

function removeAnnotations({ node }: PDFPage, gone: Set<PDFObject>): void {
  const { context } = node;
  const kept = listAt(node, "Annots").filter((item) => {
    const annotation = asDict(context, item);
    if (isDangling(context, rawAt(annotation, "IRT"))) drop(annotation, "IRT", "RT");
    if (annotation && !gone.has(item) && !isDangling(context, rawAt(annotation, "Parent"))) return true;
    erase(context, item);
    return false;
  });
  put(node, { Annots: kept.length > 0 ? kept : undefined });
}

function removeForm({ document: { catalog, context } }: Desk, fields: Set<unknown>): void {
  for (const [ref, object] of context.enumerateIndirectObjects()) if (fields.has(object)) erase(context, ref);
  erase(context, rawAt(catalog, "AcroForm"));
  drop(catalog, "AcroForm", "NeedsRendering", "Perms");
}

export function flatten(desk: Desk, withAnnotations: boolean): Applied {
  const { document, notes } = desk;
  const fields = [...readFields(document).values()];
  drawUntouched(desk, fields);
  const members = new Set([
    ...listedFields(dictAt(document.catalog, "AcroForm")).keys(),
    ...fields.flatMap(({ widgets }) => widgets.flatMap(({ lineage }) => lineage)),
  ]);
  const tally: Tally = { widgets: 0, annotations: 0, comments: 0, left: 0 };
  const burnt = document.getPages().map((page) => ({ page, gone: flattenPage(desk, page, withAnnotations, tally) }));
  for (const { gone } of burnt) for (const item of gone) erase(document.context, item);
  for (const { page, gone } of burnt) if (gone.size > 0) removeAnnotations(page, gone);
  removeForm(desk, members);
  pruneStructure(document);

  if (tally.comments > 0) {
    notes.push(
      `Flattening keeps only what shows on the page, so it took out the text of ${plural(tally.comments, "comment")}.`,
    );
  }
  if (tally.left > 0) {
    notes.push(
      `Left as they are: ${plural(tally.left, "annotation")} that cannot become part of a page, such as an attached file or a redaction mark.`,
    );
  }
  const parts = [
    ...(tally.widgets > 0 ? ["the form"] : []),
    ...(tally.annotations > 0 ? [plural(tally.annotations, "annotation")] : []),
  ];
  if (parts.length === 0 && !withAnnotations) {
    notes.push("This PDF has no form to flatten. To flatten its annotations, give annotations: true.");
  }
  return { description: parts.length > 0 ? `flattened ${parts.join(" and ")}` : "found nothing to flatten" };
}
