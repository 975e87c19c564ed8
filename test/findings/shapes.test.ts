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
  ["braces and brackets in prose", "GET /users/{id} gives {a, b}; see [Smith 2020]. Deductions: None"],
])("%s is clean", async (_name, body) => {
  expect(alarms(await galley.ok("render_pdf", { html: page(body) }))).toEqual([]);
});

test.each([
  ["clipped", `${paragraphs(1)}<div style="position:absolute;top:-40px">Reference 114</div>`],
  ["missing_asset", '<div style="height:90px;background:url(file:///logo.png)">Logo</div>'],
  ["overlap", '<div style="width:70px;float:left;white-space:nowrap">Description of the goods</div><div>Qty</div>'],
])("%s is found in %s", async (kind, body) => {
  expect(alarms(await galley.ok("render_pdf", { html: page(body) }))).toMatchObject([{ kind, page: 1 }]);
});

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
