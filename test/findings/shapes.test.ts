import { expect, test } from "vitest";
import { alarms, page, paragraphs } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

test.each([
  [
    "a tiled watermark that runs off the page",
    `<div style="position:fixed;inset:0;overflow:hidden;color:#0001;font-size:22pt;word-spacing:60px;line-height:4">${'<span style="display:inline-block;rotate:-30deg">SPECIMEN</span> '.repeat(60)}</div>${paragraphs(3)}`,
  ],
  [
    "a chart label with a halo",
    '<svg><text y=30 stroke="#fff" stroke-width=4 paint-order=stroke>Dip here</text></svg>',
  ],
  ["a page that is one fixed box", `<div style="position:fixed;inset:0">${paragraphs(2)}</div>`],
  [
    "a logo of raised and lowered letters",
    '<p style="font-family:serif">Set in L<span style="position:relative;font-size:.75em;top:-.3em;margin:0 -.15em 0 -.5em">A</span>T<span style="position:relative;top:.22em;margin:0 -.12em 0 -.17em">E</span>X today',
  ],
  ["a skip link", `<a href="#main" style="position:absolute;top:-40px">Skip to content</a>${paragraphs(1)}`],
  [
    "text hidden for screen readers",
    `<span style="position:absolute;clip-path:inset(50%)">Menu</span>${paragraphs(1)}`,
  ],
  ["small print with tight leading", `<div style="line-height:.85">${paragraphs(2)}</div>`],
  [
    "a headline whose lines touch",
    '<h1 style="font-size:30pt;line-height:.68">THE ANNUAL REPORT OF THE<br>EXAMPLE TRADING COMPANY</h1>',
  ],
  ["a hidden icon", `<i class="material-icons" hidden>print</i>${paragraphs(1)}`],
  [
    "columns that run over a page",
    `<div style="display:flex;gap:1em;border-top:1px solid">${`<div>${paragraphs(8)}</div>`.repeat(3)}</div>`,
  ],
  ["braces and brackets in prose", "GET /users/{id} gives {a, b}; see [Smith 2020]. Deductions: None"],
])("%s is clean", async (_name, body) => {
  expect(alarms(await galley.ok("render_pdf", { html: page(body) }))).toEqual([]);
});

test.each([
  ["clipped", `${paragraphs(1)}<div style="position:absolute;top:-40px">Reference 114</div>`],
  ["overlap", `<div style="line-height:.66">${paragraphs(1)}</div>`],
  ["overlap", '<div style="height:.64em">The supplier delivers the goods</div><b>Plan two</b>'],
  ["missing_glyph", '<p><span class="material-symbols-outlined">check_circle</span> Approved</p>'],
  ["missing_asset", '<div style="height:90px;background:url(file:///logo.png)">Logo</div>'],
  ["overlap", '<div style="width:70px;float:left;white-space:nowrap">Description of the goods</div><div>Qty</div>'],
])("%s is found in %s", async (kind, body) => {
  expect(alarms(await galley.ok("render_pdf", { html: page(body) }))).toMatchObject([{ kind, page: 1 }]);
});

test.each(["display:flex", "display:grid;grid-template-columns:1fr 1fr 1fr"])(
  "a split row with %s is found, and its fix works",
  async (layout) => {
    const row = `<div class="row"><div>Visit</div><div>${"Checked<br>".repeat(16)}</div><div>40.00</div></div>`;
    const render = (css: string) =>
      galley.ok("render_pdf", {
        html: page(row.repeat(5), `.row{${layout};border-bottom:1px solid;line-height:24px;${css}}`),
      });
    expect(alarms(await render(""))).toMatchObject([{ kind: "split_row", page: 1 }]);
    expect(alarms(await render("break-inside:avoid"))).toEqual([]);
  },
);

test("the fix for sheets that overrun their pages works", async () => {
  const sheets = (size: string) =>
    page("<div>One</div><div>Two</div>", `div{${size};background:#eef;break-after:page}`);
  const [finding] = alarms(await galley.ok("render_pdf", { html: sheets("height:297mm") }));
  expect(finding).toMatchObject({ kind: "blank_page", page: 2, fix: expect.stringContaining("height: 100vh") });
  expect(await galley.ok("render_pdf", { html: sheets("height:100vh") })).toMatchObject({
    page_count: 2,
    findings: [],
  });
});
