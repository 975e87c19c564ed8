import { expect, test } from "vitest";
import { alarms, allMargins, page, paragraphs, table } from "../support/documents.ts";
import { readStructure } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

const titles = Array.from({ length: 45 }, (_, index) => `Part ${index + 1}x`);
const sections = titles
  .map(
    (title, index) =>
      `<h${index % 3 ? 3 : 2} id="${index % 2 ? "é same" : ""}">${title}</h${index % 3 ? 3 : 2}>${paragraphs(2)}`,
  )
  .join("");
const lastPageWith = (pages, text: string) => pages.findLastIndex((sheet) => sheet.text.includes(text)) + 1;

test("a table of contents has true page numbers, links and bookmarks, also after an adjustment", async () => {
  const first = await galley.print({ html: page(`<h1>Contract</h1>${sections}`), toc: true, footer_html: "Foot" });
  const adjusted = await galley.print({ document_id: first.id, format: { preset: "a5" } }, "rerender_pdf");
  for (const { pages, text, pdf, summary } of [first, adjusted]) {
    const truth = titles.map((title) => lastPageWith(pages, title));
    expect(text).toMatch(/^Contract Contents/);
    expect(titles.map((title) => Number(new RegExp(`${title} (\\d+)`).exec(text)[1]))).toEqual(truth);
    const { links, bookmarks } = await readStructure(pdf);
    expect(links.flat()).toEqual(truth);
    expect(bookmarks).toHaveLength(15);
    expect(bookmarks.flatMap((top) => [top, ...top.children]).map(({ page }) => page)).toEqual(truth);
    expect(alarms(summary)).toEqual([]);
  }
});

test("Markdown places the contents at [TOC], and a heading stays text in it", async () => {
  const { text } = await galley.print({ markdown: "# Title\n\nIntro\n\n[TOC]\n\n## A &lt;b&gt; tag\n\nText" });
  expect(text).toBe("Title Intro A <b> tag 1 A <b> tag Text");
});

test("target-counter() prints the page that a link leads to", async () => {
  const css = 'a::after{content:" on page " target-counter(attr(href), page)}';
  const { text, summary } = await galley.print({
    html: page('<a href="#%C3%A9">See</a><p id="é" style="break-before:page">Here</p>', css),
  });
  expect(text).toBe("See on page 2 Here");
  expect(summary.findings).toEqual([]);
});

test("bookmarks come on request alone", async () => {
  const html = page('<h1>One</h1><h1 style="break-before:page">Два</h1>');
  const read = async (input) => (await readStructure((await galley.print({ html, ...input })).pdf)).bookmarks;
  expect(await read({})).toEqual([]);
  expect(await read({ bookmarks: true })).toMatchObject([
    { title: "One", page: 1 },
    { title: "Два", page: 2 },
  ]);
});

test("a nearly empty last page is offered a fit, which tightens the margins first", async () => {
  const { document_id, page_count, findings } = await galley.ok("render_pdf", { html: page(table(40)) });
  expect(page_count).toBe(2);
  expect(findings).toMatchObject([
    { kind: "stranded", severity: "info", page: 2, adjustment: { label: "Fit on 1 page" } },
  ]);
  const { summary, text } = await galley.print({ document_id, format: findings[0].adjustment.format }, "rerender_pdf");
  expect(summary).toMatchObject({ page_count: 1, findings: [], format: { scale: 1, fit_pages: 1 } });
  expect(Number.parseFloat(summary.format.margins.top)).toBeLessThan(20);
  expect(text).toContain("Item 40");
});

test("fit_pages scales no further than it must, and keeps margins that were set", async () => {
  const input = { html: page(table(100)), header_html: "Head", format: { fit_pages: 2, margins: allMargins("25mm") } };
  const { page_count, format } = await galley.ok("render_pdf", input);
  expect({ page_count, margins: format.margins }).toEqual({ page_count: 2, margins: allMargins("25mm") });
  const looser = await galley.ok("render_pdf", {
    ...input,
    format: { margins: format.margins, scale: format.scale + 0.02 },
  });
  expect(looser.page_count).toBe(3);
});

test("fit_pages says when nothing readable fits, and leaves the format alone", async () => {
  const summary = await galley.ok("render_pdf", { html: page(table(140)), format: { fit_pages: 1 } });
  expect(summary.notes).toEqual([expect.stringMatching(/^No readable format fits 1 page: the tightest takes 3/)]);
  expect(summary).toMatchObject({ page_count: 4, format: { scale: 1, margins: { top: "20mm" } } });
});
