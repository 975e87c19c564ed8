import { expect, test } from "vitest";
import { BOLD_FONT, dataUrl } from "../support/assets.ts";
import { alarms, allMargins, MM, page, paragraphs, table } from "../support/documents.ts";
import { isBlue, isRed, squareUrl } from "../support/mock-web.ts";
import { drawPage, readStructure } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

const NUMBERED = 'Page <span class="pageNumber"></span> of <span class="totalPages"></span>';
const bodyWords = ({ words }) => words.filter(({ text }) => /^(Item|Description|Clause|supplier)$/.test(text));
const widthOf = ({ left, right }) => right - left;

function expectBodyBetween(pages, above: string, below: string) {
  for (const sheet of pages) {
    expect(Math.min(...bodyWords(sheet).map(({ top }) => top))).toBeGreaterThan(sheet.word(above).bottom);
    expect(Math.max(...bodyWords(sheet).map(({ bottom }) => bottom))).toBeLessThan(sheet.word(below).top);
  }
}

test.each([
  ["in the flow", "", "", {}],
  ["with no margins", "", "", { margins: allMargins("0") }],
  ["at half scale", "", "", { scale: 0.5 }],
  ["against the document's @page", "", "@page{margin:1mm!important}@page :first{margin:0}", {}],
  ["when positioned", "position:fixed;bottom:0", "", {}],
])("a tall header and footer get their room on every page, %s", async (_name, position, css, format) => {
  const { pages, summary } = await galley.print({
    html: page(table(150), css),
    header_html: `<div style="${position}"><img src="${squareUrl("red")}" height=150><br>HEADEND</div>`,
    footer_html: `<div style="${position}">FOOTSTART<div style="height:90px"></div>${NUMBERED}</div>`,
    format,
  });
  expect(pages.length).toBeGreaterThan(1);
  expectBodyBetween(pages, "HEADEND", "FOOTSTART");
  for (const [index, { text }] of pages.entries()) expect(text).toContain(`Page ${index + 1} of ${pages.length}`);
  expect(alarms(summary)).toEqual([]);
});

test("the room is measured again when narrower paper wraps the header", async () => {
  const header_html = `${"A long line of registered details. ".repeat(12)} HEADEND`;
  const { document_id } = await galley.ok("render_pdf", {
    html: page(table(80)),
    header_html,
    footer_html: "FOOTSTART",
  });
  const { pages } = await galley.print(
    { document_id, format: { preset: "a5", margins: allMargins("30mm") } },
    "rerender_pdf",
  );
  expectBodyBetween(pages, "HEADEND", "FOOTSTART");
});

test("a band has the body's web font, size, classes and scale, and keeps its own styles to itself", async () => {
  const css = `@font-face{font-family:Own;src:url(${dataUrl("font/ttf", BOLD_FONT)})} body{font:20pt Own} .loud{color:blue}`;
  const { pages, pdf } = await galley.print({
    html: page("<p>WIDTHS</p>", css),
    header_html: '<span class="loud">WIDTHS</span>',
    footer_html: "<style>body{font-size:10pt} p{margin:0;color:red}</style><p>WIDTHS</p>",
    format: { scale: 0.8 },
  });
  const [header, body, footer] = pages[0].words.toSorted((a, b) => a.top - b.top);
  expect(widthOf(header)).toBeCloseTo(widthOf(body), 1);
  expect(widthOf(footer)).toBeCloseTo(widthOf(body) / 2, 0);
  expect(header.left).toBeCloseTo(body.left, 0);
  expect(drawPage(pdf).count(isBlue)).toBeGreaterThan(50);
  expect(drawPage(pdf).count(isRed)).toBeLessThan(drawPage(pdf).count(isBlue) / 2);
});

test.each([
  ["with no margins", "", { margins: allMargins("0") }],
  ["by the margin variables", "margin:calc(-1*var(--page-margin-top)) calc(-1*var(--page-margin-left)) 0", {}],
])("a coloured band reaches the edge %s, and hides nothing", async (_name, css, format) => {
  const { pdf } = await galley.print({
    html: page('<div style="height:300px;background:blue"></div>', "body{background:#fff}"),
    header_html: `<div style="height:120px;background:red;${css}"></div>`,
    footer_html: '<div style="height:30px;background:red"></div>',
    format,
  });
  const { colourAt, width, height, count } = drawPage(pdf);
  expect([colourAt(0, 0), colourAt(width - 2, 0)]).toEqual([
    [255, 0, 0],
    [255, 0, 0],
  ]);
  expect(colourAt(width / 2, height - (format.margins ? 2 : 21 * MM))).toEqual([255, 0, 0]);
  expect(count(isBlue)).toBeGreaterThan(100_000);
});

test("the first and last pages can differ, and a bare cover keeps its own margins", async () => {
  const { pages } = await galley.print({
    html: page(`<div style="break-after:page">COVER</div>${table(50)}`, "@page :first{margin:0}"),
    header_html: '<p data-pages="not-first">RUNNING</p>',
    footer_html: '<p data-pages="not-first not-last">OVERLEAF</p><p data-pages="last" style="height:150px">TOTALS</p>',
  });
  expect(pages.map(({ text }) => text.match(/RUNNING|OVERLEAF|TOTALS/g)?.join() ?? "")).toEqual([
    "",
    "RUNNING,OVERLEAF",
    "RUNNING,TOTALS",
  ]);
  expect(pages[0].word("COVER").top).toBeLessThan(5);
});

test.each([10, 36, 38, 40])("a tall last footer never covers %i rows, and costs other pages nothing", async (rows) => {
  const footer_html = '<div data-pages="last" style="height:200px">TOTALS</div>';
  const { pages, text } = await galley.print({ html: page(table(rows)), footer_html });
  const last = pages.at(-1);
  expect(text.match(/TOTALS/g)).toHaveLength(1);
  expect(pages).toHaveLength(rows === 10 ? 1 : 2);
  for (const word of bodyWords(last)) expect(word.bottom).toBeLessThan(last.word("TOTALS").top);
  if (rows > 10) expect(bodyWords(pages[0]).length).toBeGreaterThan(30);
});

test("a footer can follow the content, at the gap asked for, and its links work", async () => {
  const { pages, pdf } = await galley.print({
    html: page(`${paragraphs(16)}<div>END</div>`),
    footer_html: '<a href="https://example.com/pay">PAY</a>',
    format: { footer_position: "after-content", component_gap: "20mm" },
  });
  expect(pages[0].word("PAY").bottom).toBeGreaterThan(pages[0].height - 23 * MM);
  expect((pages[1].word("PAY").top - pages[1].word("END").bottom) / MM).toBeCloseTo(21, -0.5);
  expect((await readStructure(pdf)).links).toEqual([["https://example.com/pay"], ["https://example.com/pay"]]);
});

test("pages of another size get the bands at their own edges, and margin boxes print once", async () => {
  const css = '@page{@top-right{content:"BOX"}} @page wide{size:A4 landscape} .wide{page:wide}';
  const { pages } = await galley.print({
    html: page('Tall<div class="wide">Wide</div>', css),
    footer_html: '<div style="text-align:right">FOOT</div>',
  });
  expect(pages.map(({ width }) => width > 800)).toEqual([false, true]);
  for (const { word, width, height, text } of pages) {
    expect((width - word("FOOT").right) / MM).toBeCloseTo(15, -0.3);
    expect((height - word("FOOT").bottom) / MM).toBeCloseTo(21, -0.5);
    expect(text.match(/BOX/g)).toHaveLength(1);
  }
});

test("a band that cannot work is named, and its faults are found", async () => {
  const tall = '<div style="height:260mm"></div>';
  expect(await galley.refused("render_pdf", { html: "x", header_html: tall })).toMatch(
    /^header_html: it is 265mm tall.*shorter/,
  );
  expect(await galley.refused("render_pdf", { html: "x", header_html: "x", footer_html: tall })).toMatch(
    /^footer_html: /,
  );

  const footer_html =
    '<style>@font-face{font-family:F;src:url(https://fonts.example/f.woff)} b{font-family:F}</style><img src="logo.png"><b>{{page}}</b>';
  const { summary, text } = await galley.print({ html: "Body", footer_html });
  expect(text).toContain("{{page}}");
  expect(summary.findings.map(({ kind }) => kind).sort()).toEqual(["missing_asset", "missing_asset", "placeholder"]);
  expect(summary.findings[0].box.y).toBeGreaterThan(700);
  expect((await galley.print({ document_id: summary.document_id, footer_html: null })).text).toBe("Body");
});
