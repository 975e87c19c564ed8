// Lists the form fields that show on some pages. They are read as `fill` reads them, so that the two agree.
import { type PDFDocument, PDFRawStream } from "@cantoo/pdf-lib";
import { roundBox } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { FormField } from "../../../shared/marks.ts";
import { at, dictAt, dictsAt, nameAt } from "../../edit/file/objects.ts";
import { readFile } from "../../edit/file/read-file.ts";
import { buttonsOf, isOn } from "../../edit/forms/buttons.ts";
import {
  choicesOf,
  type Field,
  holderOf,
  inheritedNumber,
  isVisible,
  readFields,
  storedTexts,
  textOf,
  type Widget,
} from "../../edit/forms/form.ts";
import { typeOf } from "../../edit/forms/frame.ts";
import { Sheet } from "../../edit/sheet.ts";
import { FIELD } from "./flags.ts";
import { labelFor, type Phrase, shortLabel } from "./labels.ts";

/** About what a parsed object takes in memory. */
const OBJECT_BYTES = 500;

interface Placed {
  page: number;
  box: Box;
  /** The words printed beside it. */
  beside(isTickBox: boolean): string | undefined;
}

type Places = Map<Widget, Placed>;
type Content = Pick<FormField, "value"> & Partial<FormField>;

function textContent({ flags, widgets: [widget] }: Field): Content {
  const maxLength = Math.floor(inheritedNumber(widget, "MaxLen"));
  const align = ([undefined, "center", "right"] as const)[inheritedNumber(widget, "Q")];
  const { size } = typeOf(widget);
  const isPassword = (flags & FIELD.password) !== 0;
  return {
    value: isPassword ? null : (storedTexts(widget)[0] ?? "").replace(/\r\n?/g, "\n"),
    ...(isPassword && { password: true }),
    ...((flags & FIELD.multiline) !== 0 && { multiline: true }),
    ...(maxLength > 0 && { max_length: maxLength, ...((flags & FIELD.comb) !== 0 && { comb: true }) }),
    ...(align && { align }),
    ...(size > 0 && { font_size: size }),
  };
}

function optionOf(value: string, label: string | undefined): { value: string; label?: string } {
  return { value, ...(label && label !== value && { label }) };
}

function choiceContent({ type, flags, widgets: [widget] }: Field): Content {
  const chosen = storedTexts(widget).filter(Boolean);
  const isMultiple = type === "list" && (flags & FIELD.multiple) !== 0;
  return {
    value: isMultiple ? chosen : (chosen[0] ?? null),
    options: choicesOf(widget).map(({ value, label }) => optionOf(value, label)),
    ...(isMultiple && { multiple: true }),
    ...(type === "dropdown" && (flags & FIELD.editable) !== 0 && { editable: true }),
  };
}

function buttonContent(field: Field, places: Places): Content {
  const buttons = buttonsOf(field);
  // Tick boxes of one name that stand for different values exclude each other, as radio buttons do.
  const isRadio = field.type === "radio" || new Set(buttons.map(({ state }) => state)).size > 1;
  if (!isRadio) return { value: buttons.some(isOn) };
  const labels = new Map<string, string | undefined>();
  for (const { widget, value } of buttons) labels.set(value, labels.get(value) ?? places.get(widget)?.beside(true));
  return {
    type: "radio",
    value: buttons.find(isOn)?.value ?? null,
    options: [...labels].map(([value, label]) => optionOf(value, label)),
    widgets: buttons.flatMap(({ widget, value }) => {
      const placed = places.get(widget);
      return placed ? [{ page: placed.page, box: roundBox(placed.box), option: value }] : [];
    }),
  };
}

function contentOf(field: Field, places: Places): Content {
  if (field.type === "text") return textContent(field);
  if (field.type === "dropdown" || field.type === "list") return choiceContent(field);
  return field.type === "checkbox" || field.type === "radio" ? buttonContent(field, places) : { value: null };
}

function labelOf({ type, widgets: [widget] }: Field, first: Placed, content: Content): string | undefined {
  const tooltip = shortLabel(textOf(at(holderOf(widget, "TU"), "TU")));
  if (tooltip) return tooltip;
  if (type === "button") return shortLabel(textOf(at(dictAt(widget.dict, "MK"), "CA")));
  if (content.type !== "radio") return first.beside(type === "checkbox");
  const question = first.beside(false);
  return question === first.beside(true) ? undefined : question;
}

function describe(field: Field, places: Places): FormField[] {
  const { name, type, flags } = field;
  const shown = field.widgets.flatMap((widget) => places.get(widget) ?? []);
  if (!name || !shown[0]) return [];
  const content = contentOf(field, places);
  const label = labelOf(field, shown[0], content);
  return [
    {
      name,
      type,
      ...(label && { label }),
      ...content,
      ...((flags & FIELD.readOnly) !== 0 && { read_only: true }),
      ...((flags & FIELD.required) !== 0 && { required: true }),
      widgets: content.widgets ?? shown.map(({ page, box }) => ({ page, box: roundBox(box) })),
    },
  ];
}

/** The file without its images and attachments, which are most of a large one, and holding on to none of `bytes`. */
export async function readForm(
  bytes: Uint8Array,
  password: string | undefined,
): Promise<{ form: PDFDocument; size: number }> {
  const { document: form } = await readFile(bytes, password);
  let size = 0;
  for (const [, object] of form.context.enumerateIndirectObjects()) {
    size += OBJECT_BYTES;
    if (!(object instanceof PDFRawStream)) continue;
    const isBulk = nameAt(object.dict, "Subtype") === "Image" || nameAt(object.dict, "Type") === "EmbeddedFile";
    object.contents = new Uint8Array(isBulk ? [] : object.contents);
    size += object.contents.length;
  }
  return { form, size };
}

/** `printed` has the pages to list, each with its words. */
export function fieldsOf(document: PDFDocument, printed: Map<number, Phrase[]>): FormField[] {
  const fields = [...readFields(document).values()];
  const owners = new Map(fields.flatMap((field) => field.widgets.map((widget) => [widget.dict, { field, widget }])));
  const places: Places = new Map();
  // In the order of the pages' own lists, which is how a person tabs through them.
  const shown = new Set<Field>();
  for (const [page, phrases] of printed) {
    const sheet = new Sheet(document.getPage(page - 1));
    const here = dictsAt(sheet.page.node, "Annots")
      .filter(isVisible)
      .flatMap((dict) => owners.get(dict) ?? []);
    const boxes = here.map(({ widget }) => sheet.shownBox(widget.rect));
    for (const [index, { field, widget }] of here.entries()) {
      const box = boxes[index] as Box;
      places.set(widget, { page, box, beside: (isTickBox) => labelFor(box, isTickBox, phrases, boxes) });
      shown.add(field);
    }
  }
  return [...shown].flatMap((field) => describe(field, places));
}
