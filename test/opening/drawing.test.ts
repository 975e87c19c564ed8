import { readFileSync } from "node:fs";
import { PDFName, PDFString, rgb } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { FILL_PAGE, jpeg2000, rawPdf } from "../browser/raw-pdfs.ts";
import { bytesOf, noiseJpeg, pdfOf, useRootedGalley } from "./pdfs.ts";

const galley = useRootedGalley();

async function drawer(pdf: Uint8Array) {
  const { document_id } = await galley.open("drawn.pdf", pdf);
  return (input) => galley.ok("draw_pages", { document_id, pages: [1], width: 612, ...input });
}

async function channelsOf(picture, left: number, top: number, width: number, height: number) {
  const part = await sharp(bytesOf(picture)).extract({ left, top, width, height }).png().toBuffer();
  return (await sharp(part).stats()).channels;
}

const RED_LINE = { C: [1, 0, 0], BS: { W: 4 } };
const LETTERS = PDFString.of("/Helv 24 Tf 0 g");

test.each([
  { Subtype: "Widget", FT: "Tx", T: PDFString.of("name"), V: PDFString.of("Filled in"), DA: LETTERS },
  { Subtype: "FreeText", Contents: PDFString.of("Typed on"), DA: LETTERS, BS: { W: 0 } },
  { Subtype: "Line", L: [100, 650, 300, 680], ...RED_LINE },
  { Subtype: "Polygon", Vertices: [110, 650, 290, 650, 200, 685], ...RED_LINE },
  { Subtype: "PolyLine", Vertices: [110, 650, 290, 650, 200, 685], ...RED_LINE },
  { Subtype: "Ink", InkList: [[110, 650, 290, 680]], ...RED_LINE },
])("a $Subtype with no appearance of its own is drawn", async (entries) => {
  const pdf = await pdfOf([""], ({ context, catalog }) => {
    const mark = context.register(context.obj({ Type: "Annot", Rect: [100, 642, 300, 692], F: 4, ...entries }));
    catalog.Pages().traverse((page) => page.set(PDFName.of("Annots"), context.obj([mark])));
    if (entries.FT) catalog.set(PDFName.of("AcroForm"), context.obj({ Fields: [mark], NeedAppearances: true }));
  });
  const { pictures } = await (await drawer(pdf))({});
  const [, green] = await channelsOf(pictures[0], 104, 104, 192, 42);
  expect(green.min).toBeLessThan(100);
});

test("a scan is heavy, and its result stays within what hosts take", async () => {
  const scan = await noiseJpeg(2000, 2600);
  const draw = await drawer(
    await pdfOf(["Light", "", ""], async (document) => {
      document.getPage(1).drawImage(await document.embedJpg(scan), { width: 612, height: 792 });
      const strokes = document.context.flateStream("0 0 m 9 9 l S\n".repeat(25_000));
      document.getPage(2).node.set(PDFName.of("Contents"), document.context.register(strokes));
    }),
  );
  const all = await draw({ pages: [1, 2, 3], width: 2000 });
  expect(all.pictures.map(({ heavy }) => heavy)).toEqual([undefined, true, true]);
  expect(JSON.stringify(all).length).toBeLessThan(140_000);
  expect((await draw({ pages: [1, 2], width: 50, only_heavy: true })).pictures.map(({ page }) => page)).toEqual([2]);
});

test.each([0, 2, 5])("a JPEG 2000 image with %i levels shows in a small picture", async (levels) => {
  const draw = await drawer(rawPdf([{ content: FILL_PAGE, image: jpeg2000(1500, levels) }]));
  const [picture] = (await draw({ width: 60 })).pictures;
  expect(await sharp(bytesOf(picture)).metadata()).toMatchObject({ width: 60, height: 80 });
  expect((await channelsOf(picture, 0, 0, 60, 80))[0].mean).toBeCloseTo(128, -1);
});

test("a region is drawn at the width asked for", async () => {
  const square = { x: 100, y: 682, width: 10, height: 10, color: rgb(1, 0, 0) };
  const draw = await drawer(await pdfOf([""], (document) => document.getPage(0).drawRectangle(square)));
  const [picture] = (await draw({ width: 400, region: { x: 100, y: 100, width: 20, height: 10 } })).pictures;
  expect(await sharp(bytesOf(picture)).metadata()).toMatchObject({ width: 400, height: 200 });
  expect((await channelsOf(picture, 0, 0, 190, 200))[1].max).toBeLessThan(20);
  expect((await channelsOf(picture, 210, 0, 190, 200))[1].min).toBeGreaterThan(235);
});

test("pages that all differ in size leave room for the picture", async () => {
  const pdf = await pdfOf(["First"], (document) => {
    for (let index = 0; index < 4000; index++) document.addPage([612 + (index % 7), 792.25]);
  });
  const drawn = await (await drawer(pdf))({});
  expect(JSON.stringify(drawn).length).toBeLessThan(40_000);
  expect(drawn.page_sizes.reduce((sum, { count }) => sum + count, 0)).toBe(4001);
});

test.runIf(process.platform === "linux")("drawing a page and getting a large document read little of it", async () => {
  const pdf = await pdfOf(["First", "Last"], ({ context }) => context.register(context.stream(Buffer.alloc(40e6))));
  const { document_id } = await galley.open("large.pdf", pdf);
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync(`/proc/${galley.pid}/io`, "utf8"))[1]);
  const before = bytesRead();
  await galley.ok("draw_pages", { document_id, pages: [2], width: 600 });
  await galley.ok("get_document", { document_id });
  expect(bytesRead() - before).toBeLessThan(pdf.length / 2);
});
