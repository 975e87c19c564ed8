// Listing fields and annotations, through a real client.
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FIELD } from "../../server/pdf/marks/flags.ts";
import { listFields } from "../../server/pdf/marks/list-fields.ts";
import { BOXES, formBuilder, row, sampleForm, str } from "../support/forms.ts";
import { temporaryFolder } from "../support/galley.ts";
import { qpdf } from "../support/judges.ts";
import { sharedGalley } from "../support/shared-galley.ts";

vi.mock("node:fs/promises", { spy: true });

const root = temporaryFolder();
const galley = sharedGalley({ args: ["--root", root], showsViews: true });
let files = 0;

async function open(pdf: Uint8Array, password?: string) {
  const path = join(root, `${files++}.pdf`);
  writeFileSync(path, pdf);
  const { document_id } = await galley.ok("display_pdf", { path });
  return {
    document_id,
    marks: (pages = [1]) => galley.ok("read_marks", { document_id, pages, password }),
    edit: (...operations) => galley.ok("edit_pdf", { document_id, operations, password }),
  };
}

const byName = (fields) => Object.fromEntries(fields.map((field) => [field.name, field]));
const labelsOf = ({ fields }) => Object.fromEntries(fields.map(({ name, label }) => [name, label]));

test("lists every kind of field, and what is listed can be filled in and read back", async () => {
  const { marks, edit } = await open(await sampleForm());
  expect(byName((await marks()).fields)).toMatchObject({
    name: { type: "text", label: "Full name", value: "", required: true, widgets: [{ page: 1, box: BOXES.name }] },
    "address.city": { label: "Town or city" },
    postcode: { max_length: 5, comb: true, font_size: 10 },
    pin: { value: null, password: true },
    reference: { value: "R-1", read_only: true },
    agree: { type: "checkbox", label: "I agree", value: false },
    size: {
      type: "radio",
      options: [
        { value: "S", label: "Small" },
        { value: "L", label: "Large" },
      ],
      widgets: [{ option: "S" }, { option: "L", box: BOXES.large }],
    },
    country: { type: "dropdown", value: null, options: [{ value: "DE", label: "Germany" }, {}, { label: "日本" }] },
    fruit: { editable: true },
    toppings: { type: "list", multiple: true, value: [] },
    remarks: { multiline: true },
    reset: { type: "button", label: "Reset" },
    signed: { type: "signature" },
  });
  const values = { name: "नमस्ते", agree: true, size: "L", country: "JP", toppings: ["Ham", "Basil"], remarks: "a\nb" };
  await edit({ type: "fill", values });
  const { fields, revision } = await marks();
  expect(Object.fromEntries(fields.map(({ name, value }) => [name, value]))).toMatchObject(values);
  expect(revision).toBe(2);
});

test("gives inherited limits and all options, but only the widgets that show on the pages asked for", async () => {
  const form = await formBuilder(2);
  form.list(form.parent("code", [form.widget(row(0))], { FT: "Tx", MaxLen: 4, Q: 2 }));
  const kids = [form.tickBox(row(1, 16, 16), "A"), form.tickBox(row(1, 16, 16), "B", { AS: "B" }, 2)];
  form.list(form.parent("either", kids, { FT: "Btn", V: "B" }));
  form.field("hidden", row(2), { F: 2 });
  form.field("later", row(3), {}, 2);
  expect((await (await open(await form.save())).marks()).fields).toMatchObject([
    { name: "code", max_length: 4, align: "right" },
    { name: "either", type: "radio", value: "B", options: [{ value: "A" }, { value: "B" }], widgets: [{ page: 1 }] },
  ]);
});

test("labels come from captions above, lines with leaders, and the headings of tables", async () => {
  const form = await formBuilder();
  form.print("Last name", 150, 18);
  form.field("f1", row(0));
  form.print("Wages and tips . . . . . . . .", 10, 94);
  form.print("7", 138, 94);
  form.field("f2", row(2, 100));
  form.field("f3", { ...row(2, 30), x: 251 });
  for (const [column, heading] of ["Item", "Count", "Price"].entries()) {
    form.print(heading, 100 + 80 * column, 196);
    for (const line of [0, 1])
      form.field(`t${line}${column}`, { x: 100 + 80 * column, y: 200 + 20 * line, width: 78, height: 19 });
  }
  expect(labelsOf(await (await open(await form.save())).marks())).toMatchObject({
    f1: "Last name",
    f2: "Wages and tips 7",
    f3: "Wages and tips 7 (box 2)",
    t01: "Count",
    t12: "Price, row 2",
  });
});

test("boxes follow the page as it is shown, and a password opens the file", async () => {
  const turned = qpdf(await sampleForm(), ["--rotate=90", "--encrypt", "pw", "pw", "256", "--", "-"]);
  const { marks, document_id } = await open(turned, "pw");
  expect((await marks()).fields[0].widgets).toEqual([{ page: 1, box: { x: 560, y: 150, width: 20, height: 200 } }]);
  expect(await galley.refused("read_marks", { document_id, pages: [1] })).toContain("[password]");
});

test("lists annotations with the text that they mark, by ids that edits take", async () => {
  const form = await formBuilder();
  form.print("Pay within thirty days", 150, 34);
  form.field("name", row(5));
  form.annotation(row(1), { Subtype: "Link" });
  form.annotation(row(2), { Subtype: "Square", F: 2 });
  const QuadPoints = [169, 578, 220, 578, 169, 562, 220, 562];
  const comment = { Contents: str("Too long"), T: str("Accounts"), C: [1, 0, 0] };
  const mark = form.annotation(row(0), { Subtype: "StrikeOut", QuadPoints, ...comment });
  form.annotation(row(3), { Subtype: "Popup", Parent: mark });
  const { marks, edit } = await open(await form.save());
  const { annotations } = await marks();
  expect(annotations).toMatchObject([
    { type: "strikeout", page: 1, quote: "within thirty", text: "Too long", author: "Accounts", color: "#ff0000" },
  ]);
  await edit(
    { type: "remove_annotation", id: annotations[0].id },
    { type: "stamp", text: "PAID", page: 1, box: row(8) },
  );
  expect((await marks()).annotations).toMatchObject([{ type: "stamp", text: "PAID" }]);
});

test("a result stays small enough for a host", async () => {
  const form = await formBuilder(2);
  const Opt = Array.from({ length: 8000 }, (_, index) => str(`Option number ${index}`));
  form.field("huge", row(0), { FT: "Ch", Ff: FIELD.combo, Opt });
  form.field("name", row(1));
  const { marks, document_id } = await open(await form.save());
  expect(await marks()).toMatchObject({ fields: [{ name: "name" }], omitted: 1 });
  expect(await galley.refused("read_marks", { document_id, pages: [1, 2] })).toContain("one at a time");
});

test("a field answers to the end of its name, if no other does", async () => {
  const form = await formBuilder();
  const box = (name, index) => form.widget(row(index), { FT: "Tx", T: str(name) });
  form.list(form.parent("home", [box("city", 0), box("phone", 1)]));
  form.list(form.parent("work", [box("phone", 2)]));
  const { marks, edit } = await open(await form.save());
  await edit({ type: "fill", values: { city: "Oslo" } });
  expect(byName((await marks()).fields)["home.city"].value).toBe("Oslo");
  await expect(edit({ type: "fill", values: { phone: "1" } })).rejects.toThrow(/"home.phone" or "work.phone"/);
});

test("a form is read once for all its pages", async () => {
  const form = await formBuilder(2);
  form.field("first", row(0));
  form.field("second", row(0), { V: form.drawing("In a stream", 1, 1) }, 2);
  const pdf = { path: join(root, "once.pdf") };
  writeFileSync(pdf.path, await form.save());
  expect(await listFields({ pdf, pages: [1] })).toMatchObject([{ name: "first" }]);
  expect(await listFields({ pdf, pages: [2] })).toMatchObject([{ name: "second", value: "In a stream" }]);
  expect(vi.mocked(readFile).mock.calls.filter(([path]) => path === pdf.path)).toHaveLength(1);
});
