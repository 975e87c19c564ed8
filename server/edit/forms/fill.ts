// Puts values in a form's fields.
import { type PDFDict, type PDFDocument, PDFHexString, PDFNumber, PDFString } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { FieldValue, Place } from "../../../shared/operations.ts";
import { plural, quote } from "../../../shared/wording.ts";
import { FIELD } from "../../pdf/marks/flags.ts";
import type { Workshop } from "../annotations/workshop.ts";
import type { Applied, Desk } from "../desk.ts";
import { at, dictAt, drop, ensureDict, listAt, put, rawAt } from "../file/objects.ts";
import { Sheet } from "../sheet.ts";
import { drawField, drawUntouched } from "./appearance.ts";
import { buttonsOf, OFF } from "./buttons.ts";
import { type Field, holderOf, isVisible, listedFields, readFields } from "./form.ts";
import { findField } from "./names.ts";
import { type Entry, entryFor } from "./values.ts";

function store(field: Field, entry: Entry): void {
  // A widget's own copy would hide the field's value, and rich text would show in place of it.
  for (const dict of [...field.owners, ...field.widgets.map((widget) => widget.dict)]) drop(dict, "V", "RV", "I");
  if ("state" in entry) {
    for (const { widget, state } of buttonsOf(field)) {
      put(widget.dict, { AS: state === entry.state ? state : OFF });
    }
    for (const owner of field.owners) put(owner, { V: entry.state });
    return;
  }
  const texts = entry.texts.map((text) => PDFHexString.fromText(text));
  // With no value at all, some viewers show the default, /DV.
  const value = texts.length > 1 ? texts : (texts[0] ?? PDFString.of(""));
  const indexes = entry.indexes.length > 0 ? entry.indexes.map((index) => PDFNumber.of(index)) : undefined;
  for (const owner of field.owners) put(owner, { V: value, I: indexes });
}

/** Readers that go by the form's list must find the fields too, and a font for whoever types in them next. */
function enlist({ catalog, context }: PDFDocument, fields: Field[]): void {
  const formerly = dictAt(catalog, "AcroForm");
  const listed = listedFields(formerly);
  const acroForm = ensureDict(catalog, "AcroForm");
  const widgets = fields.flatMap((field) => field.widgets);
  const tops = new Set(widgets.map(({ lineage }) => lineage.at(formerly ? -2 : -1) as PDFDict));
  const unlisted = new Set<unknown>([...tops].filter((top) => !listed.has(top)));
  if (unlisted.size > 0) {
    const refs = context.enumerateIndirectObjects().flatMap(([ref, object]) => (unlisted.has(object) ? [ref] : []));
    put(acroForm, { Fields: [...listAt(acroForm, "Fields"), ...refs] });
  }
  if (widgets.every((widget) => holderOf(widget, "DA"))) return;
  put(acroForm, { DA: PDFString.of("/Helv 0 Tf 0 g") });
  const fonts = ensureDict(ensureDict(acroForm, "DR"), "Font");
  const helvetica = { Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding" };
  if (!at(fonts, "Helv")) put(fonts, { Helv: context.register(context.obj(helvetica)) });
}

/** Acrobat prefers a form's XFA copy, which has the old values. */
function dropXfa({ document: { catalog }, notes }: Desk): void {
  const acroForm = dictAt(catalog, "AcroForm");
  if (!rawAt(acroForm, "XFA")) return;
  drop(acroForm, "XFA");
  drop(catalog, "NeedsRendering");
  notes.push(
    "The form's XFA copy was removed, so that Acrobat shows the new values. Any sums and checks in it went with it.",
  );
}

function noteCalculated({ notes }: Desk, untouched: Field[]): void {
  const names = untouched
    .filter(({ widgets }) => widgets[0].lineage.some((dict) => at(dictAt(dict, "AA"), "C")))
    .map(({ name }) => quote(name, 100));
  if (names.length === 0) return;
  notes.push(
    `Scripts in a PDF never run, so ${plural(names.length, "calculated field")} did not change: ${names.slice(0, 5).join(", ")}${names.length > 5 ? " and more" : ""}. Fill in those that should.`,
  );
}

function placeOf(document: PDFDocument, fields: Field[]): Place | undefined {
  const widget = fields.flatMap(({ widgets }) => widgets).find(({ page, dict }) => page && isVisible(dict));
  if (!widget?.page) return undefined;
  return { page: widget.page, box: new Sheet(document.getPage(widget.page - 1)).shownBox(widget.rect) };
}

export async function fill(shop: Workshop, values: Record<string, FieldValue>): Promise<Applied> {
  const fields = readFields(shop.document);
  const entries = new Map<Field, Entry>();
  for (const [name, value] of Object.entries(values)) {
    const field = findField(fields, name);
    entries.set(field, await entryFor(shop, field, value));
  }
  const filled = [...entries.keys()];
  const [first] = filled;
  if (!first) throw invalid("values: it is empty. Give at least one field's name and value.");

  for (const [field, entry] of entries) {
    store(field, entry);
    drawField(shop, field, false);
  }
  const untouched = [...fields.values()].filter((field) => !entries.has(field));
  drawUntouched(shop, untouched);
  enlist(shop.document, filled);
  dropXfa(shop);
  noteCalculated(shop, untouched);
  const verb = Object.values(values).every((value) => value === null) ? "cleared" : "filled";
  const what =
    filled.length === 1 ? `the field ${quote(first.name.split(".").at(-1) ?? "")}` : `${filled.length} fields`;
  const isSecret = filled.some(({ type, flags }) => type === "text" && flags & FIELD.password);
  return { description: `${verb} ${what}`, place: placeOf(shop.document, filled), isSecret };
}
