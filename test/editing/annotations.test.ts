import { degrees, PDFDocument, PDFString, StandardFonts } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { contains, isSameBox, touches } from "../../shared/boxes.ts";
import { page, paragraphs } from "../support/documents.ts";
import { popplerPage, qpdf, qpdfJson } from "../support/judges.ts";
import { annotatingGalley, boxOfWord, isBlue, isDark, isRed, isYellow } from "./annotating.ts";

const { galley, render, open, file } = annotatingGalley();
const SCRIBBLE = [[0, 30, 20, 0, 40, 30, 60, 0, 120, 30]];
const BOX = { x: 100, y: 150, width: 120, height: 40 };

async function sheet(turn = 0, annotations: (context) => unknown[] = () => []) {
  const document = await PDFDocument.create();
  const made = document.addPage([600, 600]);
  made.setCropBox(40, 70, 500, 400);
  made.setRotation(degrees(turn));
  const font = await document.embedFont(StandardFonts.Helvetica);
  made.drawText("Marked words", { x: 60, y: 440, size: 20, font });
  made.drawText("Cropped away", { x: 60, y: 540, size: 20, font });
  for (const annotation of annotations(document.context)) made.node.addAnnot(annotation);
  return document.save();
}

function dictionaries(pdf) {
  const objects = Object.values(qpdfJson(pdf).qpdf[1]).map((object) => object.value);
  return objects.filter((value) => value?.["/Type"] === "/Annot");
}

function twoColours(width: number, height: number) {
  const half = { create: { width: width / 2, height, channels: 4, background: "red" } } as const;
  const whole = { create: { width, height, channels: 4, background: "#0000" } } as const;
  return sharp(whole).composite([{ input: half, left: 0, top: 0 }]);
}

test("every kind is a real, printable annotation with an appearance of its own", async () => {
  const document = await open(await sheet());
  const picture = file(await twoColours(40, 20).png().toBuffer(), "png");
  const kinds = [
    [{ type: "highlight", quote: "Marked" }, "/Highlight"],
    [{ type: "underline", quote: "words" }, "/Underline"],
    [{ type: "strikeout", quote: "words" }, "/StrikeOut"],
    [{ type: "note", text: "Why?" }, "/Text"],
    [{ type: "free_text", text: "Typed" }, "/FreeText"],
    [{ type: "rectangle", box: BOX }, "/Square"],
    [{ type: "ellipse", quote: "words" }, "/Circle"],
    [{ type: "line", page: 1, strokes: [[10, 300, 90, 300]] }, "/Line"],
    [{ type: "arrow", page: 1, strokes: [[10, 320, 90, 340]] }, "/Line"],
    [
      {
        type: "ink",
        page: 1,
        strokes: [
          [10, 350, 30, 370, 50, 350],
          [70, 360],
        ],
      },
      "/Ink",
    ],
    [{ type: "stamp", text: "PAID" }, "/Stamp"],
    [{ type: "image", file: picture }, "/Stamp"],
    [{ type: "signature", strokes: SCRIBBLE }, "/Ink"],
  ] as const;
  const { pdf, notes, changes } = await document.edit(...kinds.map(([operation]) => operation));
  const [marks, written, drawn] = [await document.marks(), dictionaries(pdf), await popplerPage(pdf)];
  expect(marks.map(({ type }) => type)).toEqual(kinds.map(([{ type }]) => type));
  for (const [index, { id, box, type }] of marks.entries()) {
    const dictionary = written.find((each) => each["/NM"] === `u:${id}`);
    expect(dictionary).toMatchObject({
      "/Subtype": kinds[index][1],
      "/F": 4,
      "/T": "u:Agent",
      "/P": expect.any(String),
    });
    expect(dictionary["/AP"]["/N"]).toBeDefined();
    expect(
      drawn.shareOf(box, (rgb) => Math.min(...rgb) < 200),
      type,
    ).toBeGreaterThan(0.01);
  }
  expect(changes[0]).toBe('highlighted "Marked" on page 1');
  expect(notes.join()).toContain("a picture, not a digital signature");
});

test.each([0, 90, 180, 270])(
  "on a cropped page turned by %i°, things are upright and marks follow the text",
  async (turn) => {
    const document = await open(await sheet(turn));
    const picture = file(await twoColours(120, 40).png().toBuffer(), "png");
    const { pdf } = await document.edit(
      { type: "image", page: 1, box: BOX, file: picture },
      { type: "highlight", quote: "Marked" },
      { type: "underline", quote: "words", color: "blue" },
    );
    const [image, highlight, underline] = await document.marks();
    const drawn = await popplerPage(pdf);
    expect(image.box).toEqual(BOX);
    expect(drawn.shareOf({ x: 102, y: 152, width: 55, height: 36 }, isRed)).toBe(1);
    expect(drawn.shareOf({ x: 163, y: 152, width: 55, height: 36 })).toBe(0);
    expect(highlight.quote).toBe("Marked");
    expect(drawn.shareOf(highlight.box, isYellow)).toBeGreaterThan(0.5);
    expect(drawn.shareOf(highlight.box, isDark)).toBeGreaterThan(0.05);
    const { x, y, width, height } = underline.box;
    const foot = {
      0: { x, y: y + height - 5, width, height: 5 },
      90: { x, y, width: 5, height },
      180: { x, y, width, height: 5 },
      270: { x: x + width - 5, y, width: 5, height },
    }[turn];
    expect(drawn.shareOf(foot, isBlue)).toBeGreaterThan(0.15);
  },
);

describe("quotes", () => {
  test("cross lines, hyphens and a page break with its footer", async () => {
    const html = page(
      '<p>The well-known inter-<br>national <b>buyer</b></p><p style="break-before:page">pays at once.</p>',
    );
    const document = await render(html, { footer_html: 'Page <span class="pageNumber"></span>' });
    await document.edit({ type: "highlight", quote: "well-known International buyer pays" });
    const marks = await document.marks(1, 2);
    expect(marks.map(({ page, quote }) => [page, quote])).toEqual([
      [1, expect.stringMatching(/^well-known inter- ?national buyer$/)],
      [2, "pays"],
    ]);
    await document.edit({ type: "remove_annotation", id: marks[1].id });
    expect(await document.marks(1, 2)).toEqual([]);
  });

  test.each([
    ['<p dir="rtl">يدفع المشتري خلال ثلاثين يوما من تاريخ</p>', "خلال ثلاثين يوما"],
    ['<p style="writing-mode:vertical-rl">日本語の縦書きです</p>', "縦書き"],
    ['<p style="rotate:-30deg;margin:3cm;width:5cm">Some slanted words</p>', "slanted words"],
  ])("make one line of %s", async (html, quote) => {
    const { pdf } = await (await render(page(html))).edit({ type: "highlight", quote });
    expect(dictionaries(pdf).map((each) => each["/QuadPoints"].length)).toEqual([8]);
  });

  test("must be settled when they repeat, and prefer whole words", async () => {
    const document = await render(
      page('<p>Subtotal 1,100.00</p><p>Total 100.00</p><p style="break-before:page">Total</p>'),
    );
    expect(await document.refused({ type: "highlight", quote: "total" })).toContain(
      'operations.0.quote: "total" occurs 2 times, on pages 1, 2.',
    );
    expect(await document.refused({ type: "highlight", quote: "total", occurrence: 3 })).toContain("occurs 2 times");
    expect(await document.refused({ type: "highlight", quote: "Subtotal", page: 2 })).toContain("It is on page 1.");
    await document.edit(
      { type: "highlight", quote: "100.00" },
      { type: "underline", quote: "total", all: true },
      { type: "strikeout", quote: "total", occurrence: 2 },
    );
    const marks = await document.marks(1, 2);
    expect(marks.map(({ type, page }) => `${type} ${page}`)).toEqual([
      "highlight 1",
      "underline 1",
      "underline 2",
      "strikeout 2",
    ]);
    expect(touches(marks[0].box, boxOfWord(document.pages[0].word("1,100.00")))).toBe(false);
    expect(new Set(marks.map(({ id }) => id)).size).toBe(4);
  });

  test("say when there is no text, or none that shows", async () => {
    const blank = await PDFDocument.create();
    blank.addPage();
    expect(await (await open(await blank.save())).refused({ type: "highlight", quote: "Total" })).toContain("scan");
    expect(await (await open(await sheet())).refused({ type: "highlight", quote: "Cropped" })).toContain(
      "is not in the document",
    );
  });

  test("put a signature on its line, and other things clear of the text", async () => {
    const document = await render(page(`${paragraphs(2)}<p style="margin-top:2cm">Signature: ${"_".repeat(35)}</p>`));
    await document.edit(
      { type: "signature", quote: "Signature:", strokes: SCRIBBLE },
      { type: "note", quote: "buyer", occurrence: 2, text: "Who?" },
      { type: "free_text", quote: "Clause 2", text: "Check this" },
    );
    const [signature, ...others] = await document.marks();
    const { words, word } = document.pages[0];
    expect(signature.box.x).toBeGreaterThan(word("Signature:").right);
    expect(signature.box.x + signature.box.width).toBeLessThan(word("___").right);
    expect(Math.abs(signature.box.y + signature.box.height - word("___").bottom)).toBeLessThan(4);
    for (const { box } of others) expect(words.filter((each) => touches(boxOfWord(each), box))).toEqual([]);
  });

  test("see the pages as earlier operations of the call left them", async () => {
    const document = await render(page('<p>First</p><p style="break-before:page">Second</p>'));
    const { focus } = await document.edit(
      { type: "highlight", quote: "Second" },
      { type: "append", file: file(await sheet(), "pdf") },
      { type: "delete_pages", pages: [1] },
      { type: "rotate_pages", degrees: 90 },
      { type: "underline", quote: "Marked" },
    );
    const marks = await document.marks(1, 2);
    expect(marks.map(({ page, quote }) => [page, quote])).toEqual([
      [1, "Second"],
      [2, "Marked"],
    ]);
    expect(focus.page).toBe(1);
    expect(isSameBox(focus.box, marks[0].box, 0.2)).toBe(true);
  });
});

test.each([
  [
    { type: "rectangle", box: { ...BOX, x: 450 } },
    "operations.1.box: it is not wholly on the page, which is 500 by 400",
  ],
  [{ type: "rectangle", box: { ...BOX, width: -5 } }, "operations.1.box"],
  [{ type: "rectangle" }, "operations.1.box"],
  [{ type: "stamp", text: "A", page: 2 }, "operations.1.page: there is no page 2"],
  [{ type: "stamp", text: "A", color: "blurple" }, "operations.1.color"],
  [{ type: "ink", page: 1, strokes: [[1, 2, 3]] }, "operations.1.strokes.0"],
  [{ type: "line", page: 1, strokes: [[1, 2, 3, 4, 5, 6]] }, "operations.1.strokes"],
  [{ type: "signature" }, "operations.1.file"],
  [{ type: "image", file: "data:image/png;base64,AAAA" }, "not an image"],
  [{ type: "remove_annotation", id: "obj1" }, "operations.1.id"],
])("%j is refused, and nothing of its call is kept", async (operation, message) => {
  const document = await open(await sheet());
  expect(await document.refused({ type: "highlight", quote: "Marked" }, operation)).toContain(message);
  expect(await document.marks()).toEqual([]);
});

describe("images", () => {
  test.each(["png", "webp", "svg"])("%s keeps its shape and its transparency", async (format) => {
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="1" height="1" fill="red"/></svg>';
    const bytes = format === "svg" ? svg : await twoColours(200, 100).toFormat(format).toBuffer();
    const document = await open(await sheet());
    const box = { x: 100, y: 100, width: 200, height: 200 };
    const { pdf } = await document.edit(
      { type: "rectangle", box, fill: "blue" },
      { type: "image", box, file: file(bytes, format) },
    );
    expect((await document.marks())[1].box).toEqual({ x: 100, y: 150, width: 200, height: 100 });
    const drawn = await popplerPage(pdf);
    expect([isRed(drawn.at(197, 200)), isBlue(drawn.at(203, 200))]).toEqual([true, true]);
  });

  test("a photograph is turned as its camera says, and scaled down", async () => {
    const flat = await twoColours(6000, 3000).png().toBuffer();
    const photo = await sharp(flat).flatten({ background: "blue" }).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const document = await open(await sheet());
    const box = { x: 100, y: 100, width: 100, height: 200 };
    const { pdf } = await document.edit({ type: "image", box, file: file(photo, "jpg") });
    const drawn = await popplerPage(pdf);
    expect([isRed(drawn.at(150, 150)), isBlue(drawn.at(150, 250))]).toEqual([true, true]);
    expect(pdf.toString("latin1")).toMatch(/\/Height 833\b/);
  });

  test("one with too many pixels is refused", async () => {
    const huge = file('<svg xmlns="http://www.w3.org/2000/svg" width="20000" height="20000"/>', "svg");
    expect(await (await open(await sheet())).refused({ type: "image", file: huge })).toContain("megapixels");
  });
});

describe("changing annotations", () => {
  test.each([
    { type: "rectangle", box: BOX },
    { type: "stamp", box: BOX, text: "PAID" },
    { type: "free_text", box: BOX, text: "Typed words" },
    { type: "arrow", page: 1, strokes: [[100, 150, 220, 190]] },
    { type: "signature", box: BOX, strokes: SCRIBBLE },
  ])("a $type moves, grows and takes a colour", async (operation) => {
    const document = await open(await sheet(90));
    await document.edit(operation);
    const [{ id }] = await document.marks();
    const box = { x: 50, y: 300, width: 240, height: 80 };
    const { pdf } = await document.edit({ type: "update_annotation", id, box, color: "#00f" });
    const [[mark], drawn] = [await document.marks(), await popplerPage(pdf)];
    expect(mark.id).toBe(id);
    expect(contains(box, mark.box, 0.2) && mark.box.width > 200).toBe(true);
    expect(drawn.shareOf(box, isBlue)).toBeGreaterThan(0.003);
    expect(drawn.shareOf(BOX)).toBe(0);
  });

  test("another program's keep their ids, and go with their popups and replies", async () => {
    const made = await sheet(0, (context) => {
      const annotation = (Subtype, entries) => ({
        Type: "Annot",
        Subtype,
        Rect: [100, 100, 160, 140],
        NM: PDFString.of("same"),
        ...entries,
      });
      const [note, popup] = [context.nextRef(), context.nextRef()];
      context.assign(note, context.obj(annotation("Text", { Contents: PDFString.of("Secret"), Popup: popup })));
      context.assign(popup, context.obj(annotation("Popup", { Parent: note })));
      const reply = context.register(
        context.obj(annotation("Text", { IRT: note, Contents: PDFString.of("Secret too") })),
      );
      const square = context.register(context.obj(annotation("Square", { C: [0, 0, 1] })));
      return [note, popup, reply, square, context.obj(annotation("Circle", { C: [0, 0, 1] }))];
    });
    const document = await open(made);
    const [note, , square, circle] = await document.marks();
    await document.edit(
      { type: "remove_annotation", id: note.id },
      { type: "update_annotation", id: circle.id, box: { ...BOX, y: 250 } },
    );
    const { pdf } = await document.edit({
      type: "update_annotation",
      id: square.id,
      box: BOX,
      color: "red",
      text: "Seen",
    });
    expect(await document.marks()).toMatchObject([
      { id: square.id, box: BOX, text: "Seen", color: "#ff0000" },
      { id: circle.id, box: { ...BOX, y: 250 } },
    ]);
    expect(dictionaries(pdf).map((each) => each["/Subtype"])).toEqual(["/Square"]);
    expect(qpdf(pdf, ["--qdf", "--object-streams=disable", "-"]).toString()).not.toContain("Secret");
    expect((await popplerPage(pdf)).shareOf(BOX, isRed)).toBeGreaterThan(0.03);
  });
});

test("what is recorded of an edit to a protected file has none of its text", async () => {
  const locked = qpdf(await sheet(), ["--encrypt", "sesame", "sesame", "256", "--", "-"]);
  const { document_id } = await open(locked);
  const operations = [
    { type: "watermark", text: "Hush" },
    { type: "highlight", quote: "Marked" },
    { type: "note", text: "Hush" },
  ];
  const result = await galley.ok("edit_pdf", { document_id, password: "sesame", operations });
  expect(result.changes[1]).toBe('highlighted "…" on page 1');
  expect(JSON.stringify(await galley.ok("get_document", { document_id }))).not.toMatch(/Marked|Hush|sesame/);
});
