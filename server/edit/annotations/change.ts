// update_annotation and remove_annotation.
import { PDFRef } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/findings.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import { quote } from "../../../shared/wording.ts";
import { type Color, parseColor } from "../colors.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { at, nameAt } from "../file/objects.ts";
import { type Point, type Rect, Sheet } from "../sheet.ts";
import { boundsOf, type Quad } from "../text/layout.ts";
import { annotationsOf, detach, type Existing, numbersAt, strokesAt, withDependants } from "./existing.ts";
import { fitted, grown, type Mark, mapping, marginOf, pointsOf, SUBTYPES, TYPE_KEY } from "./mark.ts";
import { assertBox, settleSpot, sheetOf } from "./places.ts";
import { frameOf, readMark } from "./read-mark.ts";
import { anchorTarget, findTargets, type TargetAnchor } from "./targets.ts";
import { grownToText } from "./things.ts";
import type { Workshop } from "./workshop.ts";
import { attach, drawInto, numbersFor, setEntries, setName, setText, touch } from "./write-mark.ts";

interface ChangeAnchor {
  target?: TargetAnchor | undefined;
  spot?: unknown;
  /** The page that the box was given for. */
  page?: number;
}

interface Change {
  /** In the page's own coordinates. */
  rect: Rect | undefined;
  text: string | undefined;
  color: Color | undefined;
}

function nameOf({ dict, subtype }: Existing): string {
  const known = Object.entries(SUBTYPES).find(([, name]) => name === subtype)?.[0];
  const type = nameAt(dict, TYPE_KEY) ?? "";
  return (Object.hasOwn(SUBTYPES, type) ? type : (known ?? "annotation")).replace("_", " ");
}

function boxOfRect([left, bottom, right, top]: Rect): Box {
  return { x: left, y: bottom, width: right - left, height: top - bottom };
}

/** Moves what the annotation already shows. A viewer scales the appearance to the new rectangle. */
function moveAsItIs({ dict, rect: from, subtype }: Existing, to: Rect): void {
  const [old, room] = [boxOfRect(from), boxOfRect(to)];
  const box = subtype === "Stamp" ? fitted(old, room) : room;
  const move = (numbers: number[]): number[] => numbersFor(pointsOf(numbers).map(mapping(old, box)));
  for (const key of ["QuadPoints", "L", "Vertices", "CL"].filter((name) => at(dict, name))) {
    setEntries(dict, { [key]: move(numbersAt(dict, key)) });
  }
  const strokes = strokesAt(dict);
  if (strokes.length > 0) setEntries(dict, { InkList: strokes.map((stroke) => move(stroke)) });
  setEntries(dict, { Rect: move(from) });
}

function movedTo(mark: Mark, box: Box): Mark {
  if (mark.type === "note") return { ...mark, box: { ...mark.box, x: box.x, y: box.y } };
  if ("box" in mark) return { ...mark, box };
  if ("quads" in mark) {
    const move = mapping(boundsOf(mark.quads.flat()), box);
    return { ...mark, quads: mark.quads.map((quad) => quad.map(move) as Quad) };
  }
  const margin = marginOf(mark);
  const room = grown(box, -Math.min(margin, box.width / 2), -Math.min(margin, box.height / 2));
  const drawn = boundsOf(mark.strokes.flat());
  const move = mapping(drawn, mark.type === "signature" ? fitted(drawn, room) : room);
  return { ...mark, strokes: mark.strokes.map((stroke): Point[] => stroke.map(move)) };
}

/** Checks a change, and gives what makes it. */
async function prepare(shop: Workshop, target: Existing, { rect, text, color }: Change): Promise<() => void> {
  const frame = frameOf(target);
  const old = readMark(target, frame);
  const showsText = target.subtype === "FreeText" || old?.type === "stamp";
  if (text?.trim() === "" && showsText) throw invalid("text: it cannot be empty. remove_annotation takes it away.");
  const [from, to] = [boxOfRect(target.rect), boxOfRect(rect ?? target.rect)];
  const isResized = Math.abs(from.width - to.width) + Math.abs(from.height - to.height) > 0.5;
  // Another program's drawing is kept for as long as it can be.
  const isOwn = at(target.dict, TYPE_KEY) !== undefined;
  const mustRedraw = color !== undefined || (showsText && text !== undefined);
  if (!old && mustRedraw) {
    throw invalid(
      `${color ? "color" : "text"}: this ${nameOf(target)} cannot be drawn anew. Move it, or remove it and add another.`,
    );
  }
  if (!old || !(mustRedraw || (isResized && (isOwn || showsText)))) return () => rect && moveAsItIs(target, rect);

  const changed = { ...old, color: color ?? old.color, text: text ?? old.text };
  const moved = rect ? movedTo(changed, frame.shownBox(rect)) : changed;
  const mark = moved.type === "free_text" ? await grownToText(shop, frame, { ...moved, type: "free_text" }) : moved;
  return () => {
    drawInto(shop, frame, target.dict, mark);
    if (showsText) setText(target.dict, mark.text ?? "");
  };
}

function moveToPage(all: Existing[], target: Existing, { page }: Sheet): void {
  for (const moved of withDependants(all, [target])) {
    detach(moved);
    setEntries(moved.dict, { P: page.ref });
    attach(page, moved.entry instanceof PDFRef ? moved.entry : page.doc.context.register(moved.dict));
  }
}

export async function updateAnnotation(shop: Workshop, edit: Edit<OperationOf<"update_annotation">>): Promise<Applied> {
  const { id, box, text, color: colorName } = edit.operation;
  if (!box && text === undefined && !colorName) throw invalid("give a box, a text or a color to change.");
  const color = colorName ? parseColor(colorName) : undefined;
  const known = (edit.anchor ?? {}) as ChangeAnchor;
  const all = annotationsOf(shop.document);
  const targets = await findTargets(shop, all, id, known.target);
  const [first] = targets;
  if (box && targets.length > 1) throw invalid("box: this annotation lies in several places, so it cannot be moved.");
  if (box && !known.spot) assertBox(new Sheet(first.page), box);
  const spot = box && (await settleSpot(shop, { page: known.page ?? first.pageNumber, box }, known.spot));
  const page = spot?.page ?? first.pageNumber;
  const sheet = sheetOf(shop, page);
  const anchor = {
    target: await anchorTarget(shop, all, id, first),
    spot: spot?.anchor,
    ...(spot?.anchor ? { page } : {}),
  };

  const steps: (() => void)[] = [];
  for (const target of targets) {
    const onPage = spot ? { ...target, page: sheet.page } : target;
    steps.push(await prepare(shop, onPage, { rect: spot && sheet.rectOf(spot.box), text, color }));
  }
  for (const step of steps) step();
  for (const { dict, entry, id: own } of targets) {
    if (text !== undefined) setText(dict, text);
    touch(dict, edit);
    // Without an object number it is known by its place, which may just have changed.
    if (!(entry instanceof PDFRef)) setName(dict, own);
  }
  if (page !== first.pageNumber) moveToPage(all, first, sheet);
  const verbs = [box && "moved", color && "recoloured", text !== undefined && "reworded"].filter(Boolean).join(" and ");
  return {
    description: `${verbs} the ${nameOf(first)} on page ${page}${text ? ` to ${quote(text)}` : ""}`,
    place: { page, box: sheet.shownBox(numbersAt(first.dict, "Rect") as Rect) },
    anchor,
  };
}

export async function removeAnnotation(shop: Workshop, edit: Edit<OperationOf<"remove_annotation">>): Promise<Applied> {
  const { id } = edit.operation;
  const all = annotationsOf(shop.document);
  const targets = await findTargets(shop, all, id, (edit.anchor as ChangeAnchor | undefined)?.target);
  const [first] = targets;
  const anchor: ChangeAnchor = { target: await anchorTarget(shop, all, id, first) };
  const description = `removed the ${nameOf(first)} on page ${first.pageNumber}`;
  for (const gone of withDependants(all, targets)) detach(gone);
  return { description, place: { page: first.pageNumber, box: new Sheet(first.page).shownBox(first.rect) }, anchor };
}
