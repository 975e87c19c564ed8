// Documents whose own CSS or markup could make Galley hide, move or drop something.
import { expect, test } from "vitest";
import { alarms, MM, page, paragraphs } from "../support/documents.ts";
import { isBlue, isRed } from "../support/mock-web.ts";
import { drawPage } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

const RED_BLOCK = '<div id="only" style="border:50px solid red">Body</div>';

test.each([
  ["a background colour in the format", "", { background_color: "#ffd" }],
  ["an important background on everything", "*{background:#fff!important}", {}],
  ["a dark colour scheme", ":root{color-scheme:dark}", {}],
  ["all but one element hidden", "body *{visibility:hidden}#only{visibility:visible}", {}],
  ["all but one element removed", "body>:not(#only){display:none!important}", {}],
  ["a zoomed root", "html{zoom:1.3}", {}],
  ["a zoomed body", "body{zoom:.7}", {}],
])("the body shows, and the footer is in its place, with %s", async (_name, css, format) => {
  const { pdf, pages, summary } = await galley.print({ html: page(RED_BLOCK, css), footer_html: "FOOT", format });
  expect(drawPage(pdf).count(isRed)).toBeGreaterThan(20_000);
  expect(pages[0].height - pages[0].word("FOOT").bottom).toBeCloseTo(20 * MM, -1.2);
  expect(alarms(summary)).toEqual([]);
});

test("a header that is a whole document keeps what its html and body tags say", async () => {
  const { pdf, pages } = await galley.print({
    html: page("Body"),
    header_html: '<html dir="rtl"><style>body.a{padding:20px}</style><body class="a" style="background:blue">HEAD',
  });
  expect(drawPage(pdf).count(isBlue)).toBeGreaterThan(20_000);
  expect(pages[0].word("HEAD").left).toBeGreaterThan(450);
});

test.each([
  ["direction:rtl", 0.7],
  ["direction:rtl", 1.3],
  ["writing-mode:vertical-rl", 0.7],
])("text with %s starts at the right margin at scale %d", async (css, scale) => {
  const { pages } = await galley.print({ html: page("<div>START</div>", `html{${css}}`), format: { scale } });
  const right = Math.max(...pages[0].words.map((word) => word.right));
  expect(pages[0].width - right).toBeCloseTo(15 * MM, -1.1);
});

test.each([{}, { scale: 0.7 }])(
  "a gradient runs once from the top of the sheet to its foot, with %j",
  async (format) => {
    const { pdf } = await galley.print({ html: page("x", "body{background:linear-gradient(red,blue)}"), format });
    const { colourAt, height } = drawPage(pdf);
    for (const share of [0.005, 0.25, 0.5, 0.75, 0.99])
      expect(colourAt(5, share * height)[2] / 255).toBeCloseTo(share, 1);
  },
);

test.each([
  ["a bar", '<div style="break-before:page;height:40px;background:#000"></div>'],
  ["a box to sign in", '<div style="break-before:page;height:50px;border:1px solid"></div>'],
  [
    "words that a fixed element has too",
    '<div style="position:fixed;inset:0;padding-top:99px">Terms apply</div><p style="break-before:page">Terms',
  ],
])("a last page with only %s is kept", async (_name, last) => {
  expect(await galley.ok("render_pdf", { html: page(`First${last}`) })).toMatchObject({ page_count: 2 });
});

test("a wrapper table's foot repeats even when it has a figure", async () => {
  const rows = `<tr><td>${paragraphs(2)}</td></tr>`.repeat(12);
  const { pages } = await galley.print({ html: page(`<table>${rows}<tfoot><tr><td>12 High Street</table>`) });
  expect(pages.map(({ text }) => text.includes("12 High Street"))).toEqual([true, true, true]);
});

test("a bold line stays with the text that it introduces", async () => {
  const body = `<div style="height:calc(100vh - 2lh)">Start</div><div><b>Payment terms</b></div>${paragraphs(1)}`;
  const { pages } = await galley.print({ html: page(body) });
  expect(pages[1].text).toMatch(/^Payment terms Clause 1/);
});

test("the contents take no column of a grid", async () => {
  const html = page(
    "<aside><h2>Side</h2></aside><main><h2>One</h2>MAIN</main>",
    "body{display:grid;grid-template-columns:200px 1fr}",
  );
  const { pages } = await galley.print({ html, toc: true });
  expect(pages[0].word("MAIN").left).toBeGreaterThan(15 * MM + 149);
});

test("a form's controls may have the names of its properties", async () => {
  const controls = ["id", "children", "closest", "matches", "innerText"].map((name) => `<input name="${name}">`);
  const html = page(`<h2>Title</h2><form style="width:900px">${controls.join("")}${paragraphs(30)}</form>`);
  const [finding] = alarms(await galley.ok("render_pdf", { html }));
  expect(finding).toMatchObject({ kind: "shrunk", message: expect.stringContaining('"form"') });
});
