import sharp from "sharp";
import { expect, test } from "vitest";
import { dataUrl } from "../support/assets.ts";
import { alarms, page, paragraphs, rows, table } from "../support/documents.ts";
import { isBlue } from "../support/mock-web.ts";
import { drawPage } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

const spacer = (mm: number) => `<div style="height:${mm}mm">Intro</div>`;
const BLUE_PNG = await sharp({ create: { width: 9, height: 9, channels: 3, background: "blue" } })
  .png()
  .toBuffer();
const BLUE_PAGE = '<div style="height:100vh;background:blue"></div>';
const picture = (height: string) =>
  `<img src="${dataUrl("image/png", BLUE_PNG)}" style="display:block;width:100%;height:${height}">`;
const pageWith = (pages, text: string) => pages.findIndex((sheet) => sheet.text.includes(text)) + 1;
const tallRows = Array.from(
  { length: 30 },
  (_, row) => `<tr><td>START${row}.<br>a<br>b<br>c<br>END${row}.</td><td>1</td></tr>`,
).join("");

test("rows stay whole, unless the author says otherwise", async () => {
  const { pages } = await galley.print({ html: page(`${spacer(15)}<table>${tallRows}</table>`) });
  for (let row = 0; row < 30; row++) expect(pageWith(pages, `START${row}.`)).toBe(pageWith(pages, `END${row}.`));

  const split = await galley.print({ html: page(`${spacer(15)}<table>${tallRows}</table>`, "tr{break-inside:auto}") });
  const [finding] = alarms(split.summary);
  const [, row] = /START(\d+)/.exec(finding.message);
  expect(finding).toMatchObject({ kind: "split_row", page: pageWith(split.pages, `START${row}.`) });
  expect(pageWith(split.pages, `END${row}.`)).toBe(finding.page + 1);
});

test("a head of several rows stays whole, stays with its first row and repeats", async () => {
  const head = "<thead><tr><th>UPPER</th><th>a</th></tr><tr><th>LOWER</th><th>b</th></tr></thead>";
  const { pages, summary } = await galley.print({ html: page(`${spacer(242)}<table>${head}${rows(80)}</table>`) });
  expect(pages[0].text).toBe("Intro");
  for (const { text } of pages.slice(1)) expect(text).toMatch(/^UPPER a LOWER b Item/);
  expect(alarms(summary)).toEqual([]);
});

test("a first row of header cells repeats without a thead, and looks the same", async () => {
  const css = "tr:nth-child(even){background:blue}";
  const { pages, pdf } = await galley.print({
    html: page(`<table><tr><th>Name</th><th>Sum</th></tr>${rows(80)}</table>`, css),
  });
  for (const { text } of pages) expect(text).toMatch(/^Name Sum Item/);
  const { left, top } = pages[0].word("Item");
  expect(drawPage(pdf).colourAt(left - 1, top - 1)).toEqual([0, 0, 255]);
});

test("a row taller than a page starts where it is and goes on below the repeated head", async () => {
  const body = `<table><thead><tr><th>HEAD</th><th>Sum</th></tr></thead><tr><td>${paragraphs(25)}</td><td>1</td></tr></table>`;
  const { pages, summary } = await galley.print({ html: page(spacer(50) + body) });
  expect(pages[0].text).toContain("Clause 1.");
  const [head, , ...rest] = pages[1].words.toSorted((a, b) => a.top - b.top);
  expect(Math.min(...rest.map(({ top }) => top))).toBeGreaterThan(head.bottom);
  expect(alarms(summary)).toMatchObject([{ kind: "split_row", fix: expect.stringContaining("taller than a page") }]);
});

test("rows that share a spanning cell stay together", async () => {
  const group = (name: number) =>
    `<tr><td rowspan=7>FIRST${name}.</td><td>a</td></tr>${"<tr><td>b</td></tr>".repeat(5)}<tr><td>LAST${name}.</td></tr>`;
  const { pages } = await galley.print({
    html: page(`<table>${Array.from({ length: 20 }, (_, name) => group(name)).join("")}</table>`),
  });
  expect(pages.length).toBeGreaterThan(2);
  for (let name = 0; name < 20; name++) expect(pageWith(pages, `FIRST${name}.`)).toBe(pageWith(pages, `LAST${name}.`));
});

test("a table's totals print once, at its end, and a wrapper's foot still repeats", async () => {
  const totals = table(80).replace("</table>", "<tfoot><tr><td>TOTAL</td><td>3240.00</td></tr></tfoot></table>");
  const { pages } = await galley.print({
    html: page(`<table><tr><td>${totals}</td></tr><tfoot><tr><td>LEGAL 1</td></tr></tfoot></table>`),
  });
  expect(pages.map(({ text }) => text.includes("TOTAL"))).toEqual([...pages.slice(1).map(() => false), true]);
  for (const { text } of pages) expect(text).toContain("LEGAL");
});

test.each([236, 240, 244, 248])("a heading %imm down the page stays with its text", async (mm) => {
  const { pages } = await galley.print({ html: page(`${spacer(mm)}<h2>HEADING</h2>${paragraphs(2)}`) });
  expect(pageWith(pages, "HEADING")).toBe(pageWith(pages, "Clause 1."));
});

test.each([
  ["100% height", "<h1>Text</h1>", "html,body{height:100%}"],
  ["100vh with a border", "<main>Text</main>", "main{height:100vh;border:2px solid;box-sizing:border-box}"],
  ["100vh and padding", "<main>Text</main>", "main{min-height:100vh;padding:10px;background:#eee}"],
  ["a last page break", '<div style="break-after:page">Text</div><br>', ""],
  [
    "a background and a fixed footer",
    '<p style="height:270mm">Text</p><footer>Footer</footer>',
    "html{background:#eee}footer{position:fixed;bottom:0;border-top:1px solid}",
  ],
])("%s adds no page", async (_name, body, css) => {
  const { pages, summary } = await galley.print({ html: `<style>${css}</style>${body}`, watermark: "DRAFT" });
  expect(pages).toHaveLength(1);
  expect(summary.findings).toEqual([]);
});

test("full height fits between a header and a footer", async () => {
  const html = page("<main>Text</main>", "main{height:100vh;background:blue}");
  expect((await galley.ok("render_pdf", { html, header_html: "Head", footer_html: "Foot" })).notes).toEqual([]);
});

test("an empty last page is dropped, the result says so, and the page count is right", async () => {
  const sheets = '<div style="height:257mm;overflow:hidden">Sheet</div>'.repeat(8);
  const css = '@page{@bottom-center{content:counter(page) " of " counter(pages)}}';
  const { pages, summary } = await galley.print({ html: page(`${sheets}<p>&nbsp;</p>`, css), header_html: "" });
  expect(pages).toHaveLength(8);
  expect(pages[7].text).toContain("8 of 8");
  expect(summary.notes).toEqual(["An empty last page was left out."]);
});

test.each([
  ["a copy of the first", "Same", "Same"],
  ["a drawing", "Text", '<svg width=40 height=40><circle cx=20 cy=20 r=20 fill="blue"/></svg>'],
  ["a picture, as the first is", picture("30mm"), picture("30mm")],
  ["a picture that fills it, as the first is", picture("100vh"), picture("100vh")],
  ["all of one colour, as the first is", BLUE_PAGE, BLUE_PAGE],
  ["a block of colour", "Text", '<div style="height:100mm;background:blue"></div>'],
])("a last page that is %s is kept", async (_name, first, last) => {
  const { pdf, pages, summary } = await galley.print({
    html: page(`<div>${first}</div><div style="break-before:page">${last}</div>`),
  });
  expect(pages).toHaveLength(2);
  expect(summary.findings).toEqual([]);
  expect(pages[1].text === "Same" || drawPage(pdf, 2).count(isBlue) > 300).toBe(true);
});

test("a page with no doctype has the same defaults, and its tables keep the body's font", async () => {
  const body = `<div>Item</div>${table(90)}`;
  const [standard, bare] = await Promise.all(
    [page(body), page(body).replace("<!doctype html>", "")].map((html) => galley.print({ html, footer_html: "Foot" })),
  );
  expect(bare.pages.map(({ text }) => text)).toEqual(standard.pages.map(({ text }) => text));
  expect(bare.summary.findings).toEqual(standard.summary.findings);
});
