// Filling and flattening, as qpdf, poppler and PDFium see the result.
import { degrees, PDFName, PDFString } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { drawPages } from "../../server/pdf/draw.ts";
import { FIELD } from "../../server/pdf/marks/flags.ts";
import { BOXES, formBuilder, PAGE, row, sampleForm, str } from "../support/forms.ts";
import { popplerPage, popplerText, qpdfJson } from "../support/judges.ts";
import { everythingIn, useEditing } from "../support/payslips.ts";

const edit = useEditing();
const sample = await sampleForm();

const fill = (pdf, values, options = {}) => edit(pdf, [{ type: "fill", values }], options);
const flatten = (pdf, annotations = false) => edit(pdf, [{ type: "flatten", annotations }]);
const plain = (value) => (Array.isArray(value) ? value.map(plain) : (value?.replace(/^[ub]:/, "") ?? null));
const valuesOf = (pdf) =>
  Object.fromEntries(qpdfJson(pdf).acroform.fields.map(({ fullname, value }) => [fullname, plain(value)]));
const statesOf = (pdf) => qpdfJson(pdf).acroform.fields.map(({ annotation }) => annotation.appearancestate);
const within = ({ x, y, width, height }, by = 3) => ({
  x: x + by,
  y: y + by,
  width: width - 2 * by,
  height: height - 2 * by,
});
const isDark = (rgb) => Math.max(...rgb) < 200;
const set = (dict, key, value) => dict.set(PDFName.of(key), dict.context.obj(value));

/** Blurred a little, because poppler smooths the edges of an annotation that it has to turn. */
async function expectSamePicture(before, after, page = 1) {
  const [a, b] = await Promise.all(
    [before, after].map(async (pdf) =>
      sharp((await popplerPage(pdf, page)).png)
        .blur(1.5)
        .raw()
        .toBuffer(),
    ),
  );
  expect(a.some((value) => value < 200)).toBe(true);
  expect(a.filter((value, index) => Math.abs(value - b[index]) > 40).length).toBe(0);
}

const EVERYTHING = {
  name: "山田 太郎",
  "address.city": "Київ",
  postcode: 10115,
  pin: "secret",
  agree: true,
  size: "L",
  country: "France",
  fruit: "Quince",
  toppings: ["Basil", "Ham"],
  remarks: "First line\nمرحبا",
};

describe("fill", () => {
  test("every kind of field holds its value and shows it", async () => {
    const { pdf, focus, edits } = await fill(sample, EVERYTHING);
    expect(valuesOf(pdf)).toMatchObject({
      ...EVERYTHING,
      postcode: "10115",
      agree: "/Agreed",
      size: "/L",
      country: "FR",
      toppings: ["Ham", "Basil"],
    });
    const text = popplerText(pdf);
    for (const shown of ["山田", "Київ", "France", "Quince", "First line", "••••••", "R-1", "Reset"]) {
      expect(text).toContain(shown);
    }
    expect(text).not.toContain("secret");
    const { shareOf } = await popplerPage(pdf);
    expect(["agree", "small", "large"].map((name) => shareOf(within(BOXES[name], 5)))).toEqual([1, 0, 1]);
    for (let cell = 0; cell < 5; cell++) {
      expect(shareOf(within({ ...BOXES.postcode, x: 150 + 20 * cell, width: 20 }, 5), isDark)).toBeGreaterThan(0);
    }
    expect(everythingIn(pdf)).toMatch(/\/I \[\s+0\s+2\s+\]/);
    expect(focus).toEqual({ page: 1, box: BOXES.name });
    expect(edits[0].description).toBe("filled 10 fields");
  });

  test("PDFium draws a value in another script", async () => {
    const { pdf } = await fill(sample, EVERYTHING);
    const [picture] = await drawPages({ pdf, pages: [1], width: PAGE.width, encoding: "png" });
    const { x: left, y: top, width, height } = within(BOXES.name);
    const pixels = await sharp(Buffer.from(picture.base64, "base64"))
      .extract({ left, top, width, height })
      .greyscale()
      .raw()
      .toBuffer();
    expect(pixels.filter((value) => value < 160).length).toBeGreaterThan(30);
  });

  test("null clears every kind", async () => {
    const cleared = Object.fromEntries(Object.keys(EVERYTHING).map((name) => [name, null]));
    const { pdf } = await fill((await fill(sample, EVERYTHING)).pdf, cleared);
    expect(valuesOf(pdf)).toMatchObject({ name: "", agree: "/Off", size: "/Off", country: "", toppings: "" });
    expect(popplerText(pdf)).not.toMatch(/山田|France|First line/);
    expect(statesOf(pdf).filter(Boolean)).toEqual(["/Off", "/Off", "/Off"]);
  });

  test.each([
    [
      { agree: "Yes", size: "small", country: "jp" },
      { agree: "/Agreed", size: "/S", country: "JP" },
    ],
    [
      { agree: "agreed", size: "Large", fruit: "pear" },
      { agree: "/Agreed", size: "/L", fruit: "Pear" },
    ],
    [
      { agree: "no", toppings: "Olives", name: "A\nB" },
      { agree: "/Off", toppings: "Olives", name: "A B" },
    ],
  ])("takes %j", async (values, stored) => {
    expect(valuesOf((await fill(sample, values)).pdf)).toMatchObject(stored);
  });

  test.each([
    [{ nmae: "x", city: "x" }, /no field "nmae".*read_pdf/],
    [{ citty: "x" }, /Did you mean "address.city"/],
    [{ reference: "x" }, /"reference" is read-only/],
    [{ postcode: "101150" }, /at most 5 characters, and the value has 6/],
    [{ country: "Spain" }, /no option "Spain".*"DE \(Germany\)"/],
    [{ size: true }, /"S \(Small\)", "L \(Large\)"/],
    [{ country: ["DE", "FR"] }, /one value/],
    [{ agree: "maybe" }, /true or false/],
    [{ name: true }, /takes text/],
    [{ reset: "x" }, /push button/],
    [{ signed: "Jo" }, /signature operation/],
    [{ name: "long ".repeat(100) }, /"name" does not fit/],
    [{}, /empty/],
  ])("refuses %j", async (values, message) => {
    await expect(fill(sample, values)).rejects.toThrow(message);
  });

  test("in a replay, a fill with one bad value changes nothing and is reported", async () => {
    const { pdf, lost } = await fill(sample, { name: "Ada", gone: "x" }, { isReplay: true });
    expect(lost).toEqual([{ id: "e0", reason: expect.stringContaining('"gone"') }]);
    expect(valuesOf(pdf).name).toBeNull();
  });

  test("a long value shrinks and stays whole", async () => {
    const name = "Wolfeschlegelsteinhausenbergerdorff Senior, of Philadelphia, the last";
    const { pdf } = await fill(sample, { name });
    expect(popplerText(pdf)).toContain(name);
  });

  test("alignment, colours, border and rotation are the widget's own", async () => {
    const form = await formBuilder();
    const tall = { x: 20, y: 200, width: 24, height: 200 };
    form.field("right", row(0), { Q: 2, DA: PDFString.of("/Helv 0 Tf 1 0 0 rg") });
    form.field("framed", row(1), { Q: 1, MK: { BG: [1, 1, 0], BC: [0, 0, 1] }, BS: { W: 2 } });
    form.field("turned", tall, { MK: { R: 90 } });
    const { pdf } = await fill(await form.save(), { right: "HHH", framed: "HHH", turned: "HHHHHH" });
    const { shareOf, at } = await popplerPage(pdf);
    expect(shareOf({ ...row(0), width: 160 })).toBe(0);
    expect(shareOf(row(0), ([red, green]) => red > 240 && green < 100)).toBeGreaterThan(0);
    expect([at(150, 60), at(160, 60)]).toEqual([
      [0, 0, 255],
      [255, 255, 0],
    ]);
    expect(shareOf({ ...within(row(1)), x: 240, width: 20 }, isDark)).toBeGreaterThan(0);
    expect([shareOf({ ...tall, height: 140 }) > 0, shareOf({ ...tall, y: 360, height: 10 }) > 0]).toEqual([
      false,
      true,
    ]);
  });

  test("finds fields with several widgets, twins, and those that the form does not list", async () => {
    const form = await formBuilder(2);
    form.list(
      form.parent("both", [form.widget(row(0), { V: str("stale") }), form.widget(row(0), {}, 2)], { FT: "Tx" }),
    );
    form.field("twin", row(1));
    form.field("twin", row(1), {}, 2);
    form.widget(row(2), { FT: "Tx", T: str("stray") });
    form.field("rich", row(3), { Ff: 1 << 25, RV: str("<p>old</p>") });
    form.acroForm.delete(PDFName.of("DA"));
    const { pdf } = await fill(await form.save(), { both: "Alpha", twin: "Bravo", stray: "Charlie", rich: "Delta" });
    expect(popplerText(pdf).match(/\w+/g)).toEqual(["Alpha", "Bravo", "Charlie", "Delta", "Alpha", "Bravo"]);
    expect(valuesOf(pdf)).toEqual({ both: "Alpha", twin: "Bravo", stray: "Charlie", rich: "Delta" });
    expect(everythingIn(pdf)).not.toContain("/RV");
  });

  test("buttons go by /Opt, by any on-state, and get the drawings that they lack", async () => {
    const form = await formBuilder();
    const box = (index) => row(index, 16, 16);
    const kids = [form.tickBox(box(0), "0"), form.tickBox(box(1), "1")];
    form.list(form.parent("answer", kids, { FT: "Btn", Ff: FIELD.radio, Opt: [str("Yes"), str("No")] }));
    form.list(form.parent("pair", [form.tickBox(box(2), "A"), form.tickBox(box(3), "M#C3#A4rz")], { FT: "Btn" }));
    form.field("bare", box(4), { FT: "Btn" });
    form.list(form.tickBox(box(5), "No", { FT: "Btn", T: str("negative") }));
    const blank = await form.save();
    const { pdf } = await fill(blank, { answer: false, pair: "März", bare: true });
    const { shareOf } = await popplerPage(pdf);
    expect([0, 1, 2, 3, 4].map((index) => shareOf(within(box(index), 4)) > 0)).toEqual([
      false,
      true,
      false,
      true,
      true,
    ]);
    expect(valuesOf(pdf)).toMatchObject({ answer: "/1", bare: "/Yes" });
    await expect(fill(blank, { negative: "No" })).rejects.toThrow("Give true to tick it");
  });

  test("a list shows every chosen option, however far down", async () => {
    const form = await formBuilder();
    const Opt = Array.from({ length: 50 }, (_, index) => str(`Item${index}`));
    for (const [index, name] of ["one", "two"].entries()) {
      form.field(name, row(2 * index, 200, 40), { FT: "Ch", Ff: FIELD.multiple, Opt });
    }
    const { pdf } = await fill(await form.save(), { one: "Item30", two: ["Item2", "Item49"] });
    expect(popplerText(pdf).match(/\w+/g)).toEqual(["Item28", "Item29", "Item30", "Item2", "Item49"]);
  });

  test("a form that left its drawing to viewers is drawn whole, and an old overlong value is no obstacle", async () => {
    const form = await formBuilder();
    set(form.acroForm, "NeedAppearances", true);
    form.field("new", row(0));
    form.field("undrawn", row(1), { V: str("Kept") });
    form.field("stale", row(2), { V: str("Fresh"), AP: { N: form.drawing("", 200, 20) } });
    form.field("overlong", row(3), { V: str("x".repeat(500)) });
    const { pdf } = await fill(await form.save(), { new: "Ελένη" });
    expect(popplerText(pdf)).toMatch(/Ελένη\s+Kept\s+Fresh/);
    expect(qpdfJson(pdf).acroform.needappearances).toBe(false);
  });

  test("says what was not recalculated, and drops a hybrid form's XFA copy", async () => {
    const form = await formBuilder();
    set(form.acroForm, "XFA", form.drawing("<xdp>stale</xdp>", 1, 1));
    form.field("price", row(0));
    form.field("total", row(1), { AA: { C: { S: "JavaScript", JS: str("event.value = 1") } } });
    const { pdf, notes } = await fill(await form.save(), { price: "5" });
    expect(notes.join()).toMatch(/XFA copy was removed.*1 calculated field did not change: "total"/);
    expect(everythingIn(pdf)).not.toContain("stale");
  });

  test("a form that is only XFA, or none, is refused", async () => {
    const form = await formBuilder();
    await expect(fill(await form.save(), { a: "b" })).rejects.toThrow("free_text");
    set(form.acroForm, "XFA", form.drawing("<xdp/>", 1, 1));
    await expect(fill(await form.save(), { a: "b" })).rejects.toThrow("XFA form");
    await expect(flatten(await form.save())).rejects.toThrow("XFA form");
  });
});

describe("flatten", () => {
  test("looks the same and leaves no form, also in the call that fills", async () => {
    const { pdf: filled } = await fill(sample, EVERYTHING);
    const { pdf } = await edit(sample, [{ type: "fill", values: EVERYTHING }, { type: "flatten" }]);
    await expectSamePicture(filled, pdf);
    expect(everythingIn(pdf)).not.toMatch(/\/AcroForm|\/Widget|\/Annots|\/FT/);
    expect(popplerText(pdf)).toContain("Київ");
  });

  test.each([0, 90, 180, 270])("keeps odd appearances in place on a careless page turned by %i", async (angle) => {
    const form = await formBuilder();
    const [page] = form.pages;
    const corner = "1 0 0 rg 10 10 20 10 re f 0 0 1 rg 30 20 20 10 re f";
    const odd = () => form.drawing(corner, 0, 0, { BBox: [10, 10, 50, 30], Matrix: [0, 2, -2, 0, 7, 9] });
    form.field("odd", row(0, 40, 80), { AP: { N: odd() } });
    form.field("hidden", row(4), { F: 2, AP: { N: odd() } });
    form.annotation(row(8, 40, 80), { Subtype: "Stamp", F: 4 | 16, AP: { N: odd() } });
    const Resources = { ExtGState: { G: { BM: "Multiply" } } };
    const Group = { S: "Transparency", I: true };
    const N = form.drawing("/G gs 1 1 0 rg 0 0 200 20 re f", 200, 20, { Resources, Group });
    form.annotation(row(14), { Subtype: "Highlight", QuadPoints: [150, 160, 350, 160, 150, 140, 350, 140], AP: { N } });
    const content = "0 0 1 rg 160 100 30 100 re f 2 0 0 2 5 5 cm q 0 0 9 9 re W n q";
    set(page.node, "Contents", form.drawing(content, 1, 1));
    page.setRotation(degrees(angle));
    // Off the pixel grid, where rounding cannot move an edge.
    page.setCropBox(10.3, 10.3, 380, 580);
    const before = await form.save();
    const { pdf } = await flatten(before, true);
    await expectSamePicture(before, pdf);
    expect(everythingIn(pdf)).not.toContain("/Annots");
  });

  test("keeps links and attached files, and comments unless asked", async () => {
    const form = await formBuilder();
    form.field("name", row(0), { V: str("Undrawn") });
    form.annotation(row(1), { Subtype: "Link", A: { S: "URI", URI: PDFString.of("https://example.com") } });
    form.annotation(row(2, 20), { Subtype: "FileAttachment" });
    const square = form.annotation(row(3), { Subtype: "Square", IC: [0, 1, 0], Contents: str("Why?") });
    form.annotation(row(5), { Subtype: "Popup", Parent: square });
    const kinds = (pdf) => everythingIn(pdf).match(/(?<=\/Subtype \/)(?:Link|FileAttachment|Square|Popup|Widget)/g);
    const { pdf: formless } = await flatten(await form.save());
    expect(new Set(kinds(formless))).toEqual(new Set(["Link", "FileAttachment", "Square", "Popup"]));
    expect(popplerText(formless)).toContain("Undrawn");
    const { pdf, notes } = await flatten(formless, true);
    expect(new Set(kinds(pdf))).toEqual(new Set(["Link", "FileAttachment"]));
    expect((await popplerPage(pdf)).at(200, 120)).toEqual([0, 255, 0]);
    expect(notes.join()).toMatch(/text of 1 comment.*1 annotation that cannot/);
  });

  test("takes the widgets out of the structure tree", async () => {
    const form = await formBuilder();
    const { context, catalog } = form.document;
    const widget = form.field("name", row(0), { StructParent: 0 });
    const element = context.register(context.obj({ S: "Form", K: { Type: "OBJR", Obj: widget } }));
    set(catalog, "StructTreeRoot", { K: [element], ParentTree: { Nums: [0, element] } });
    expect(everythingIn((await flatten(await form.save())).pdf)).not.toMatch(/OBJR|\bnull\b/);
  });
});
