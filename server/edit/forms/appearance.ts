// Draws widgets with the values that their fields hold.
import { PDFDict, type PDFRef, PDFStream } from "@cantoo/pdf-lib";
import { FIELD } from "../../pdf/marks/flags.ts";
import type { Desk, Lettering } from "../desk.ts";
import { at, dictAt, put } from "../file/objects.ts";
import type { Rect } from "../sheet.ts";
import { type Button, buttonsOf, isOn, OFF } from "./buttons.ts";
import { choicesOf, type Field, inheritedNumber, isVisible, storedTexts, textOf, type Widget } from "./form.ts";
import { type Frame, frameOf, typeOf } from "./frame.ts";
import { nameOf } from "./names.ts";
import { colorOp, inset, op, oval, polyline, rectangle } from "./paint.ts";

/** In points. */
const PADDING = 2;
const AUTO_SIZE = { line: 14, lines: 11 };
const SMALLEST_ROW = 7;
const LINE_HEIGHT = 1.2;
const SELECTED = [0.6, 0.75, 0.85];

/** In a square from 0 to 1, by the ZapfDingbats character that a widget asks for. */
const TICK = `0.13 w ${polyline([0.15, 0.5, 0.4, 0.22, 0.86, 0.82])} S`;
const DOT = `${oval([0.22, 0.22, 0.78, 0.78])} f`;
const MARKS: Record<string, string> = {
  4: TICK,
  l: DOT,
  8: `0.12 w ${polyline([0.18, 0.18, 0.82, 0.82])} ${polyline([0.18, 0.82, 0.82, 0.18])} S`,
  n: `${rectangle([0.22, 0.22, 0.78, 0.78])} f`,
  u: `${polyline([0.5, 0.12, 0.88, 0.5, 0.5, 0.88, 0.12, 0.5])} f`,
  H: `${polyline([0.5, 0.92, 0.75, 0.14, 0.09, 0.62, 0.91, 0.62, 0.25, 0.14])} f`,
};

interface Job {
  desk: Desk;
  field: Field;
  widget: Widget;
  /** The value was in the file already, so it is no reason to refuse an edit. */
  isIncidental: boolean;
}

function write(job: Job, frame: Frame, area: Rect, lettering: Pick<Lettering, "text"> & Partial<Lettering>): void {
  const { desk, field, widget, isIncidental } = job;
  const [left, bottom, right, top] = area;
  if (!lettering.text.trim() || right <= left || top <= bottom) return;
  const type = typeOf(widget);
  const height = top - bottom;
  const auto = lettering.wraps ? AUTO_SIZE.lines : Math.min(AUTO_SIZE.line, height / LINE_HEIGHT);
  const form = desk.letter({
    ...type,
    size: type.size || auto,
    width: right - left,
    height,
    shrinks: true,
    align: (["start", "center", "right"] as const)[inheritedNumber(widget, "Q")] ?? "start",
    label: nameOf(field),
    isIncidental: isIncidental || !isVisible(widget.dict),
    ...lettering,
  });
  frame.drawing.place(form, [1, 0, 0, 1, left, bottom]);
}

function textArea({ box, edge }: Frame, wraps = false): Rect {
  const [left, bottom, right, top] = inset(box, edge);
  const padding = Math.min(PADDING, (right - left) / 12);
  return [left + padding, bottom, right - padding, wraps ? top - Math.min(1, (top - bottom) / 20) : top];
}

function drawList(job: Job, frame: Frame): void {
  const chosen = storedTexts(job.widget);
  const rows = choicesOf(job.widget).map(({ value, label }) => ({ label, isChosen: chosen.includes(value) }));
  const [left, bottom, right, top] = textArea(frame);
  const [first, last] = [rows.findIndex((row) => row.isChosen), rows.findLastIndex((row) => row.isChosen)];
  // Every chosen option shows. Where the list would have to scroll for that, the others give way.
  const isSpread = (last - first + 1) * SMALLEST_ROW > top - bottom;
  const needed = isSpread ? rows.filter((row) => row.isChosen).length : last - first + 1;
  const usual = (typeOf(job.widget).size || AUTO_SIZE.lines) * LINE_HEIGHT;
  const height = Math.min(usual, (top - bottom) / Math.max(1, needed));
  const room = Math.floor((top - bottom) / height + 0.001);
  const start = Math.max(0, last + 1 - room);
  const shown = isSpread ? rows.filter((row) => row.isChosen) : rows.slice(start, start + room);
  for (const owner of job.field.owners) put(owner, { TI: (isSpread ? first : start) || undefined });
  for (const [index, { label, isChosen }] of shown.entries()) {
    const [low, high] = [top - (index + 1) * height, top - index * height];
    const band = rectangle([frame.edge, low, frame.box[2] - frame.edge, high]);
    if (isChosen) frame.drawing.add("q", colorOp(SELECTED, "fill"), band, "f Q");
    const row = { ...job, isIncidental: job.isIncidental || !isChosen };
    write(row, frame, [left, low, right, high], { text: label, size: height / LINE_HEIGHT });
  }
}

function cellsOf({ field, widget }: Job): number {
  const isComb = field.type === "text" && (field.flags & (FIELD.comb | FIELD.multiline)) === FIELD.comb;
  return isComb ? inheritedNumber(widget, "MaxLen") : 0;
}

function drawValue(job: Job, frame: Frame): void {
  const { field, widget } = job;
  const [value = ""] = storedTexts(widget);
  if (field.type === "list") drawList(job, frame);
  else if (field.type === "button") {
    write(job, frame, textArea(frame), { text: textOf(at(dictAt(widget.dict, "MK"), "CA")), align: "center" });
  } else if (field.type === "dropdown") {
    const text = choicesOf(widget).find((choice) => choice.value === value)?.label ?? value;
    write(job, frame, textArea(frame), { text });
  } else if (field.type === "text") {
    const text = field.flags & FIELD.password ? "•".repeat([...value].length) : value;
    const [cells, wraps] = [cellsOf(job), (field.flags & FIELD.multiline) !== 0];
    const [, , width, height] = frame.box;
    if (cells > 0) write(job, frame, [0, frame.edge, width, height - frame.edge], { text, cells });
    else write(job, frame, textArea(frame, wraps), { text, wraps });
  }
}

function drawWidget(job: Job): void {
  const frame = frameOf(job.widget, { cells: cellsOf(job) });
  // Viewers replace what is between these marks when someone types in the field.
  frame.drawing.add("/Tx BMC");
  drawValue(job, frame);
  frame.drawing.add("EMC");
  const { dict } = job.widget;
  put(dict, { AP: dict.context.obj({ N: frame.drawing.finish(frame.box, frame.matrix) }), AS: undefined });
}

function drawState({ type }: Field, widget: Widget, isTicked: boolean): PDFRef {
  const mark = MARKS[textOf(at(dictAt(widget.dict, "MK"), "CA")).charAt(0)] ?? (type === "radio" ? DOT : TICK);
  const { drawing, box, matrix, edge } = frameOf(widget, { isRound: type === "radio" && mark === DOT });
  const [, , width, height] = box;
  const side = Math.min(width, height) - 2 * edge;
  const { color } = typeOf(widget);
  const placing = op("cm", side, 0, 0, side, (width - side) / 2, (height - side) / 2);
  if (isTicked) drawing.add(placing, colorOp(color, "fill"), colorOp(color, "stroke"), mark);
  return drawing.finish(box, matrix);
}

/** The form's own drawings of a button stay. Only those that it lacks are made. */
function completeButton(field: Field, button: Button): void {
  const { widget, state } = button;
  const { context } = widget.dict;
  const drawn = at(dictAt(widget.dict, "AP"), "N");
  put(widget.dict, { AS: isOn(button) ? state : OFF });
  const states = drawn instanceof PDFDict ? drawn.clone() : context.obj({});
  const lacking = [state, OFF].filter((name) => !(states.lookup(name) instanceof PDFStream));
  if (lacking.length === 0) return;
  for (const name of lacking) states.set(name, drawState(field, widget, name !== OFF));
  put(widget.dict, { AP: context.obj({ N: states }) });
}

/** `which` are the widgets to draw anew. */
export function drawField(desk: Desk, field: Field, isIncidental: boolean, which: Widget[] = field.widgets): void {
  if (field.type === "checkbox" || field.type === "radio") {
    for (const button of buttonsOf(field)) if (which.includes(button.widget)) completeButton(field, button);
    return;
  }
  for (const widget of which) if (widget.page) drawWidget({ desk, field, widget, isIncidental });
}

/**
 * Draws what the file leaves to viewers, and then tells them to use the drawings.
 * Left to themselves, they would draw every field again in a font that may lack its script.
 */
export function drawUntouched(desk: Desk, fields: Field[]): void {
  const acroForm = dictAt(desk.document.catalog, "AcroForm");
  const areStale = String(at(acroForm, "NeedAppearances")) === "true";
  for (const field of fields) {
    const showsValue = field.type !== "button" && field.type !== "signature";
    const undrawn = field.widgets.filter(({ dict }) => !at(dictAt(dict, "AP"), "N"));
    drawField(desk, field, true, areStale && showsValue ? field.widgets : undrawn);
  }
  put(acroForm, { NeedAppearances: undefined });
}
