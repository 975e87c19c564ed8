// A document's form as viewers find it: from its list of fields, and from the widgets on its pages.
import {
  PDFArray,
  type PDFDict,
  type PDFDocument,
  PDFHexString,
  PDFNumber,
  type PDFObject,
  PDFStream,
} from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { FormField } from "../../../shared/marks.ts";
import { FIELD, isShown } from "../../pdf/marks/flags.ts";
import { asBuffer, at, decoded, dictAt, dictsAt, isString, listAt, nameAt, numberAt, rawAt } from "../file/objects.ts";
import type { Rect } from "../sheet.ts";

export interface Widget {
  dict: PDFDict;
  /** The widget, then the fields above it, then the form: where its entries are looked for. */
  lineage: PDFDict[];
  /** Undefined if it is on no page. */
  page: number | undefined;
  rect: Rect;
}

export interface Field {
  name: string;
  type: FormField["type"];
  flags: number;
  /** The dictionaries that bear its name. Some writers make one for each widget. */
  owners: Set<PDFDict>;
  widgets: [Widget, ...Widget[]];
}

export interface Choice {
  value: string;
  label: string;
}

export function numbersAt(holder: PDFDict | undefined, key: string): number[] {
  return listAt(holder, key).map((item) => {
    const value = holder?.context.lookup(item);
    return value instanceof PDFNumber ? value.asNumber() : 0;
  });
}

export function rectAt(holder: PDFDict, key: string): Rect {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbersAt(holder, key);
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

export function isVisible(annotation: PDFDict): boolean {
  const [left, bottom, right, top] = rectAt(annotation, "Rect");
  return right > left && top > bottom && isShown(numberAt(annotation, "F") ?? 0);
}

/** In any of a text string's three encodings. */
export function textOfBytes(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  if (buffer.toString("hex", 0, 3) === "efbbbf") return buffer.toString("utf8", 3);
  return PDFHexString.fromBytes(bytes).decodeText().replace(/\0+$/, "").toWellFormed();
}

/** Long values are kept in streams. */
export function textOf(object: PDFObject | undefined): string {
  if (object instanceof PDFStream) return textOfBytes(decoded(object));
  return isString(object) ? textOfBytes(object.asBytes()) : "";
}

/** The nearest dictionary that has an entry which the widget inherits. */
export function holderOf({ lineage }: Widget, key: string): PDFDict | undefined {
  return lineage.find((dict) => at(dict, key) !== undefined);
}

export function inheritedNumber(widget: Widget, key: string): number {
  return numberAt(holderOf(widget, key), key) ?? 0;
}

export function choicesOf(widget: Widget): Choice[] {
  const { context } = widget.dict;
  return listAt(holderOf(widget, "Opt"), "Opt").map((item) => {
    const option = context.lookup(item);
    const [value = "", label = value] = (option instanceof PDFArray ? option.asArray() : [option]).map((part) =>
      textOf(context.lookup(part)),
    );
    return { value, label };
  });
}

/** The texts in a text or choice field's /V. */
export function storedTexts(widget: Widget): string[] {
  return listAt(holderOf(widget, "V"), "V").map((item) => textOf(widget.dict.context.lookup(item)));
}

function typeOf(kind: string | undefined, flags: number): Field["type"] | undefined {
  if (kind === "Tx") return "text";
  if (kind === "Sig") return "signature";
  if (kind === "Ch") return flags & FIELD.combo ? "dropdown" : "list";
  if (kind !== "Btn") return undefined;
  if (flags & FIELD.radio) return "radio";
  return flags & FIELD.pushButton ? "button" : "checkbox";
}

/** Every dictionary that the form's list leads to, with the one that it was found under. */
export function listedFields(acroForm: PDFDict | undefined): Map<PDFDict, PDFDict | undefined> {
  const parents = new Map<PDFDict, PDFDict | undefined>(dictsAt(acroForm, "Fields").map((dict) => [dict, undefined]));
  for (const parent of parents.keys()) {
    for (const kid of dictsAt(parent, "Kids")) if (!parents.has(kid)) parents.set(kid, parent);
  }
  return parents;
}

function pagesOfWidgets(document: PDFDocument): Map<PDFDict, number> {
  return new Map(
    document.getPages().flatMap(({ node }, index) =>
      dictsAt(node, "Annots")
        .filter((dict) => nameAt(dict, "Subtype") === "Widget")
        .map((dict) => [dict, index + 1] as const),
    ),
  );
}

/** By their full names. Refuses a form that exists only as XFA. */
export function readFields(document: PDFDocument): Map<string, Field> {
  const acroForm = dictAt(document.catalog, "AcroForm");
  const parents = listedFields(acroForm);
  const pages = pagesOfWidgets(document);
  if (pages.size === 0 && rawAt(acroForm, "XFA") && (parents.size === 0 || at(document.catalog, "NeedsRendering"))) {
    throw invalid(
      "This is an XFA form: its fields are not in the PDF's pages, and only Adobe's readers show them. Fill it in one of those, or ask its publisher for a standard PDF form.",
    );
  }
  const leaves = [...parents.keys()].filter((dict) => listAt(dict, "Kids").length === 0);
  const fields = new Map<string, Field>();
  for (const dict of new Set([...leaves, ...pages.keys()])) {
    const line = new Set([dict]);
    for (const member of line) {
      const parent = dictAt(member, "Parent") ?? parents.get(member);
      if (parent) line.add(parent);
    }
    const named = [...line].filter((member) => textOf(at(member, "T")));
    const name = named
      .map((member) => textOf(at(member, "T")))
      .reverse()
      .join(".");
    const lineage = acroForm ? [...line, acroForm] : [...line];
    const widget: Widget = { dict, lineage, page: pages.get(dict), rect: rectAt(dict, "Rect") };
    const flags = inheritedNumber(widget, "Ff");
    const type = typeOf(nameAt(holderOf(widget, "FT"), "FT"), flags);
    if (!type) continue;
    const known = fields.get(name);
    known?.widgets.push(widget);
    known?.owners.add(named[0] ?? dict);
    if (!known) fields.set(name, { name, type, flags, owners: new Set([named[0] ?? dict]), widgets: [widget] });
  }
  return fields;
}
