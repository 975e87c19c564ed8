import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { SCRIPT_SAMPLES } from "../../server/print/font-coverage.ts";
import { dataUrl, photo } from "../support/assets.ts";
import { alarms, MM, page } from "../support/documents.ts";
import { CLI } from "../support/galley.ts";
import { isBlue, isRed } from "../support/mock-web.ts";
import { drawPage, readStructure } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

test.each([
  ["body", { html: page("x", "body{background:blue}") }],
  ["html", { html: page("x", "html{background:blue}") }],
  ["a gradient", { html: page("x", "body{background:linear-gradient(blue,#0000fe)}") }],
  ["the format", { html: page("x", "body{background:red}"), format: { background_color: "blue" }, footer_html: "y" }],
])("a background from %s fills the sheet", async (_name, input) => {
  const { count, width, height } = drawPage((await galley.print(input)).pdf);
  expect(count(isBlue) / (width * height)).toBeGreaterThan(0.99);
});

test("the format's fonts, colours and alignment beat the body's own", async () => {
  const html = page("<div>MMMM<br>iiii</div>", "body{font:8pt/1 serif;color:blue;text-align:left}");
  const format = {
    font_family: "monospace",
    font_size: "30pt",
    line_height: 2,
    color: "red",
    text_align: "right",
    vertical_align: "bottom",
  };
  const { pages, pdf, summary } = await galley.print({ html, format });
  const [wide, narrow] = pages[0].words;
  expect(pages).toHaveLength(1);
  expect(summary.format).toMatchObject(format);
  expect(narrow.bottom - wide.bottom).toBeCloseTo(60, 0);
  expect(narrow.right - narrow.left).toBeGreaterThan(60);
  expect((pages[0].width - wide.right) / MM).toBeCloseTo(15, -0.5);
  expect(narrow.bottom).toBeGreaterThan(pages[0].height - 30 * MM);
  expect(drawPage(pdf).count(isRed)).toBeGreaterThan(300);

  const centred = await galley.print({ html, format: { horizontal_align: "center", vertical_align: "center" } });
  const { left, right, bottom } = centred.pages[0].word("MMMM");
  expect(Math.hypot((left + right - 596) / 2, bottom - 421)).toBeLessThan(4);
});

test("a format value is one CSS value and nothing more", async () => {
  const format = { color: "red } body { display: none" };
  expect(await galley.refused("render_pdf", { html: "x", format })).toMatch(/^format.color: .* is not valid CSS/);
  expect(await galley.refused("render_pdf", { html: "x", format: { font_size: "12" } })).toMatch(
    /^format.font_size: .*unit/,
  );
});

test("a watermark is text on every page, and no fault", async () => {
  const { pages, summary } = await galley.print({
    html: page('<p style="margin-top:120mm;break-after:page">One</p>Two'),
    watermark: "<b>DRAFT",
  });
  expect(pages).toHaveLength(2);
  for (const { text } of pages) expect(text.replaceAll(" ", "")).toContain("<b>DRAFT");
  expect(alarms(summary)).toEqual([]);
});

test("the title and language are the call's, else the document's", async () => {
  const html = '<html lang="de-CH"><title>Rechnung</title><h1>Kopf</h1>';
  const read = async (input) => readStructure((await galley.print(input)).pdf);
  expect(await read({ html })).toMatchObject({ title: "Rechnung", language: "de-CH" });
  expect(await read({ html, title: "Facture", language: "fr", footer_html: "x" })).toMatchObject({
    title: "Facture",
    language: "fr",
  });
  expect(await read({ markdown: "Text", filename: "Notes" })).toMatchObject({ title: "Notes", language: undefined });
});

test.each([
  ["its language", { html: '<html lang="ar"><p>المجموع 32.569 دينار</p>' }],
  ["the call's language", { html: "<p>32.569</p>", language: "he" }],
  ["its letters", { markdown: "המחיר הוא 32.569 שקלים" }],
])("a document runs right to left by %s, and amounts keep their order", async (_name, input) => {
  const [sheet] = (await galley.print(input)).pages;
  expect(sheet.word("32.569").left).toBeGreaterThan(sheet.width / 2);
});

test("the author's direction wins", async () => {
  const [sheet] = (await galley.print({ html: '<html lang="ar" dir="ltr"><p>32.569</p>' })).pages;
  expect(sheet.word("32.569").left).toBeLessThan(sheet.width / 2);
});

const setupReport = spawnSync(process.execPath, [CLI, "setup"], { encoding: "utf8" }).stdout;

test.each(Object.entries(SCRIPT_SAMPLES))(
  "%s prints small and whole, or both setup and a finding say that it cannot",
  async (script, sample) => {
    const { summary, text } = await galley.print({ html: `<p>${sample}</p>` });
    const isLacking = new RegExp(`none for [^;]*${script}`).test(setupReport);
    expect(summary.findings.map(({ kind }) => kind)).toEqual(isLacking ? ["missing_glyph"] : []);
    if (!isLacking) expect(text).toContain([...sample][0]);
    expect(summary.size_bytes).toBeLessThan(100_000);
  },
);

test.each([
  [
    "a large JPEG",
    async () =>
      `<img style="width:50mm" src="${dataUrl("image/jpeg", await photo(3000, 2000).jpeg({ quality: 95 }).toBuffer())}">`,
  ],
  [
    "a large PNG",
    async () => `<img style="width:50mm" src="${dataUrl("image/png", await photo(1500, 1000).png().toBuffer())}">`,
  ],
  [
    "a PNG with transparency",
    async () =>
      `<img style="width:50mm" src="${dataUrl("image/png", await photo(1500, 1000).ensureAlpha(0.99).png().toBuffer())}">`,
  ],
  [
    "a cropped background",
    async () =>
      `<div style="width:50mm;height:34mm;background:url(${dataUrl("image/jpeg", await photo(3000, 1000).jpeg().toBuffer())}) center/cover"></div>`,
  ],
])("%s takes no more room than its printed size needs", async (_name, makeHtml) => {
  const { pdf } = await galley.print({ html: await makeHtml() });
  expect(pdf.length).toBeLessThan(150_000);
  expect(drawPage(pdf).count(isRed)).toBeGreaterThan(12_000);
});
