// Builds PDF forms from their dictionaries, so that a test can make the odd ones too.
import {
  type PDFDict,
  PDFDocument,
  PDFHexString,
  PDFName,
  type PDFRef,
  PDFString,
  StandardFonts,
} from "@cantoo/pdf-lib";
import { FIELD } from "../../server/pdf/marks/flags.ts";
import type { Box } from "../../shared/findings.ts";

type Entries = Record<string, unknown>;

export const PAGE = { width: 400, height: 600 };
export const str = (text: string) => PDFHexString.fromText(text);
/** The box of the field in a row, from 0. Its caption is printed to its left. */
export const row = (index: number, width = 200, height = 20): Box => ({ x: 150, y: 20 + 30 * index, width, height });

export async function formBuilder(pageCount = 1) {
  const document = await PDFDocument.create({ updateMetadata: false });
  const { context } = document;
  const font = await document.embedFont(StandardFonts.Helvetica);
  const pages = Array.from({ length: pageCount }, () => document.addPage([PAGE.width, PAGE.height]));
  const fields = context.obj([]);
  const acroForm = context.obj({
    Fields: fields,
    DA: PDFString.of("/Helv 10 Tf 0 g"),
    DR: { Font: { Helv: font.ref } },
  });
  document.catalog.set(PDFName.of("AcroForm"), context.register(acroForm));
  const add = (entries: Entries) => context.register(context.obj(entries as never));
  const pageOf = (number: number) => document.getPage(number - 1);
  const dict = (ref: PDFRef) => context.lookup(ref) as PDFDict;
  const rect = ({ x, y, width, height }: Box) => [x, PAGE.height - y - height, x + width, PAGE.height - y];

  const drawing = (content: string, width: number, height: number, entries: Entries = {}) =>
    context.register(context.stream(content, { Subtype: "Form", BBox: [0, 0, width, height], ...entries }));

  const annotation = (box: Box, entries: Entries, page = 1) => {
    const ref = add({ Type: "Annot", Rect: rect(box), F: 4, P: pageOf(page).ref, ...entries });
    pageOf(page).node.addAnnot(ref);
    return ref;
  };

  /** On a page, but not yet in the form's list. */
  const widget = (box: Box, entries: Entries = {}, page = 1) =>
    annotation(box, { Subtype: "Widget", ...entries }, page);

  /** An outline, with a black square in it when it is on. */
  const tickBox = (box: Box, on: string, entries: Entries = {}, page = 1) => {
    const outline = `0.5 0.5 ${box.width - 1} ${box.height - 1} re S`;
    const N = {
      [on]: drawing(`${outline} 4 4 ${box.width - 8} ${box.height - 8} re f`, box.width, box.height),
      Off: drawing(outline, box.width, box.height),
    };
    return widget(box, { AS: "Off", AP: { N }, ...entries }, page);
  };

  const parent = (name: string, kids: PDFRef[], entries: Entries = {}) => {
    const ref = add({ T: str(name), Kids: kids, ...entries });
    for (const kid of kids) dict(kid).set(PDFName.of("Parent"), ref);
    return ref;
  };

  const list = (ref: PDFRef) => {
    fields.push(ref);
    return ref;
  };

  const print = (text: string, x: number, baseline: number, page = 1) =>
    pageOf(page).drawText(text, { x, y: PAGE.height - baseline, size: 10, font });

  /** A field that is its own widget. */
  const field = (name: string, box: Box, entries: Entries = {}, page = 1) =>
    list(widget(box, { FT: "Tx", T: str(name), ...entries }, page));

  const save = () => document.save({ updateFieldAppearances: false });
  return {
    document,
    pages,
    acroForm,
    dict,
    rect,
    drawing,
    annotation,
    widget,
    tickBox,
    parent,
    list,
    print,
    field,
    save,
  };
}

/** Where the fields of `sampleForm` are. */
export const BOXES = {
  name: row(0),
  "address.city": row(1),
  postcode: row(2, 100),
  pin: row(3),
  reference: row(4),
  agree: row(5, 16, 16),
  small: row(6, 16, 16),
  large: { ...row(6, 16, 16), x: 250 },
  country: row(7),
  fruit: row(8),
  toppings: row(9, 200, 50),
  remarks: row(11, 200, 50),
  reset: row(13),
  signed: row(14),
};

/** One field of each kind on one page. The radio group of `small` and `large` is named `size`. */
export async function sampleForm() {
  const { field, widget, tickBox, parent, list, print, save } = await formBuilder();
  const MK = { BC: [0.5], BG: [1] };
  const captions = {
    name: "Full name:",
    "address.city": "City",
    postcode: "Postcode",
    pin: "PIN",
    reference: "Reference",
    country: "Country",
    fruit: "Fruit",
    toppings: "Toppings",
    remarks: "Remarks",
    signed: "Signature",
  };
  for (const [name, text] of Object.entries(captions)) print(text, 80, BOXES[name as "name"].y + 14);
  for (const [name, text] of Object.entries({ agree: "I agree", small: "Small", large: "Large" })) {
    print(text, BOXES[name as "name"].x + 22, BOXES[name as "name"].y + 12);
  }
  field("name", BOXES.name, { MK, Ff: FIELD.required });
  list(
    parent("address", [widget(BOXES["address.city"], { MK, T: str("city"), TU: str("Town or city") })], { FT: "Tx" }),
  );
  field("postcode", BOXES.postcode, { MK, Ff: FIELD.comb, MaxLen: 5 });
  field("pin", BOXES.pin, { MK, Ff: FIELD.password, V: str("4711") });
  field("reference", BOXES.reference, { MK, Ff: FIELD.readOnly, V: str("R-1") });
  list(tickBox(BOXES.agree, "Agreed", { FT: "Btn", T: str("agree") }));
  list(parent("size", [tickBox(BOXES.small, "S"), tickBox(BOXES.large, "L")], { FT: "Btn", Ff: FIELD.radio }));
  const countries = Object.entries({ DE: "Germany", FR: "France", JP: "日本" }).map((pair) => pair.map(str));
  field("country", BOXES.country, { MK, FT: "Ch", Ff: FIELD.combo, Opt: countries });
  field("fruit", BOXES.fruit, { MK, FT: "Ch", Ff: FIELD.combo | FIELD.editable, Opt: ["Apple", "Pear"].map(str) });
  field("toppings", BOXES.toppings, { MK, FT: "Ch", Ff: FIELD.multiple, Opt: ["Ham", "Olives", "Basil"].map(str) });
  field("remarks", BOXES.remarks, { MK, Ff: FIELD.multiline });
  field("reset", BOXES.reset, { MK: { ...MK, CA: str("Reset") }, FT: "Btn", Ff: FIELD.pushButton });
  field("signed", BOXES.signed, { MK, FT: "Sig" });
  return save();
}
