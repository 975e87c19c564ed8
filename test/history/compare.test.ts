import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { comparePdfs } from "../../server/compare/compare-pdfs.ts";
import { contains } from "../../shared/boxes.ts";
import { allMargins, page, paragraphs, table } from "../support/documents.ts";
import { type Galley, startGalley, textOf } from "../support/galley.ts";
import { opened, prose, sheets } from "./samples.ts";

let galley: Galley;
beforeAll(async () => {
  galley = await startGalley();
});
afterAll(() => galley.close());

const FOOTER =
  '<div style="font-size:9pt">1 Market Street · Page <span class="pageNumber"></span> of <span class="totalPages"></span></div>';

function compare(id: string, from = 1, to = 2, rest = {}) {
  return galley.ok("compare_revisions", { document_id: id, from, to, ...rest });
}

async function revised(first, second) {
  const { document_id: id } = await galley.ok("render_pdf", first);
  await galley.ok("render_pdf", { document_id: id, ...second });
  return { id, ...(await compare(id)) };
}

async function edited(pdf: Uint8Array, ...operations) {
  const id = await opened(galley, pdf);
  await galley.ok("edit_pdf", { document_id: id, operations });
  return { id, ...(await compare(id)) };
}

function brief(differences) {
  return differences.map(({ subject, change, before, after }) => [subject, change, before.text, after.text]);
}

test("changed, added and removed words are marked where they are in each revision", async () => {
  const { id, differences } = await revised(
    { html: page("<p>Pay within thirty days of delivery.</p><p>Late fees apply here.</p><p>Thanks.</p>") },
    { html: page("<p>Pay within sixty days of delivery.</p><p>fees apply here.</p><p>Thanks. See you soon.</p>") },
  );
  expect(brief(differences)).toEqual([
    ["text", "changed", "thirty", "sixty"],
    ["text", "removed", "Late", undefined],
    ["text", "added", undefined, "See you soon."],
  ]);
  for (const [side, revision, search] of [
    ["before", 1, "thirty"],
    ["after", 2, "sixty"],
  ] as const) {
    const { matches } = await galley.ok("search_pdf", { document_id: id, revision, search });
    expect(contains(matches[0].boxes[0], differences[0][side].marks[0].box, 0.5)).toBe(true);
  }
});

test.each([
  ["prose", prose(60)],
  ["one sentence over and over", paragraphs(50)],
  ["a table with a repeated head", `<h1>Statement</h1>${table(150)}`],
  ["Japanese", `<p lang="ja">${"請求書の支払期限は納品から三十日以内です。".repeat(30)}</p>`],
  ["hyphenated words", `<p>${"A well-known self-employed counter\u00adrevolutionary pays on time. ".repeat(60)}</p>`],
])("reflowing %s marks nothing", async (_name, body) => {
  const { differences, notes } = await revised(
    { html: page(body), header_html: "<div>Sample Roasters Ltd</div>", footer_html: FOOTER },
    { format: { preset: "a5", margins: allMargins("28mm") } },
  );
  expect(brief(differences)).toEqual([]);
  expect(notes[0]).toContain("laid out differently");
});

test("one changed word is found amid a reflow, and a changed header is listed once", async () => {
  const body = (word: string) => page(`${prose(30)}<p>The fee is ${word} euros.</p>${prose(30, 2)}`);
  const { differences } = await revised(
    { html: body("forty"), header_html: "<div>Offer from Sample Roasters</div>", footer_html: FOOTER },
    {
      html: body("fifty"),
      header_html: "<div>Contract from Sample Roasters</div>",
      format: { margins: allMargins("35mm") },
    },
  );
  expect(brief(differences)).toEqual([
    ["text", "changed", "Offer", "Contract"],
    ["text", "changed", "forty", "fifty"],
  ]);
  expect(differences[0].count).toBeGreaterThan(3);
});

test("an amount in a row at the edge of a page is not taken for a page number", async () => {
  const html = page(table(120));
  const rows = Array.from({ length: 120 }, (_, index) => index + 1).filter((row) => row % 2 === 0);
  const changed = rows.reduce((text, row) => text.replace(`<td>${row}.00<`, `<td>${row}.50<`), html);
  const { differences } = await revised({ html, footer_html: FOOTER }, { html: changed });
  expect(differences.map(({ after }) => after.text)).toEqual(rows.map((row) => `${row}.50`));
});

test("a line that most pages end with is compared on each page where nothing has reflowed", async () => {
  const html = (states: string[]) =>
    page(
      states
        .map((state, index) => `<section style="break-before:page">${prose(1, index)}Account ${state}</section>`)
        .join(""),
    );
  const { differences } = await revised(
    { html: html(["paid", "paid", "due", "due", "due", "due"]) },
    { html: html(["paid", "paid", "paid", "paid", "due", "due"]) },
  );
  expect(brief(differences)).toEqual(Array(2).fill(["text", "changed", "due", "paid"]));
});

test("a page with the same words that looks different has the region marked", async () => {
  const html = (colour: string) =>
    page(`<p>Logo below.</p><div style="width:100pt;height:50pt;background:${colour}"></div>`);
  const { differences } = await revised({ html: html("#036") }, { html: html("#c60") });
  expect(brief(differences)).toEqual([["look", "changed", undefined, undefined]]);
  const [{ box }] = differences[0].after.marks;
  expect(Math.abs(box.width - 105) + Math.abs(box.height - 55)).toBeLessThan(16);
});

test("pages that are removed, moved and rotated are told as pages, with no word marked", async () => {
  const { differences } = await edited(
    await sheets(6),
    { type: "delete_pages", pages: [2] },
    { type: "reorder_pages", pages: [5, 1, 2, 3, 4] },
    { type: "rotate_pages", pages: [4], degrees: 90 },
  );
  expect(differences.map(({ subject, change, before }) => [subject, change, before.page])).toEqual([
    ["page", "moved", 6],
    ["page", "removed", 2],
    ["page", "rotated", 4],
  ]);
});

test("pages without text are told apart by their looks", async () => {
  const { differences } = await edited(await sheets(4, { hasText: false }), { type: "delete_pages", pages: [3] });
  expect(differences).toMatchObject([{ subject: "page", change: "removed", before: { page: 3 } }]);
});

test("a watermark on every page is one change", async () => {
  const { differences } = await edited(await sheets(8), { type: "watermark", text: "DRAFT" });
  expect(differences).toMatchObject([{ change: "added", count: 8, after: { text: "DRAFT" } }]);
});

test("annotations and field values are listed once each", async () => {
  const pdf = await PDFDocument.load(await sheets(2));
  pdf
    .getForm()
    .createTextField("city")
    .addToPage(pdf.getPage(1), { font: await pdf.embedFont(StandardFonts.Helvetica) });
  const { id, differences } = await edited(
    await pdf.save(),
    { type: "highlight", quote: "Sheet 1" },
    { type: "note", page: 1, box: { x: 300, y: 300, width: 20, height: 20 }, text: "Check this" },
    { type: "fill", values: { city: "Leeds" } },
  );
  expect(brief(differences)).toEqual([
    ["annotation", "added", undefined, "Sheet 1"],
    ["annotation", "added", undefined, "Check this"],
    ["field", "changed", "", "Leeds"],
  ]);
  const { annotations } = await galley.ok("read_marks", { document_id: id, pages: [1] });
  const operations = [
    { type: "remove_annotation", id: annotations[0].id },
    { type: "update_annotation", id: annotations[1].id, text: "Checked" },
  ];
  await galley.ok("edit_pdf", { document_id: id, operations });
  expect(brief((await compare(id, 2, 3)).differences)).toEqual([
    ["annotation", "removed", "Sheet 1", undefined],
    ["annotation", "changed", "Check this", "Checked"],
  ]);
});

test("the agent is told what changed, with the document's words quoted", async () => {
  const { id } = await revised(
    { html: page("<p>Pay in thirty days.</p>") },
    { html: page('<p>Pay in "sixty" days.</p>') },
  );
  const told = textOf(await galley.call("get_document", { document_id: id, compare_to: 1 }));
  expect(told).toContain('Text changed (page 1): "thirty" → "\\"sixty\\""');
});

test("each revision needs its own password", async () => {
  const id = await opened(galley, await sheets(2));
  await galley.ok("edit_pdf", { document_id: id, operations: [{ type: "encrypt", password: "first" }] });
  const operations = [
    { type: "delete_pages", pages: [2] },
    { type: "encrypt", password: "second" },
  ];
  await galley.ok("edit_pdf", { document_id: id, password: "first", operations });
  expect(await galley.refused("compare_revisions", { document_id: id, from: 1, to: 2 })).toContain("[password]");
  expect(await galley.refused("compare_revisions", { document_id: id, from: 2, to: 3, password: "second" })).toContain(
    "[password]",
  );
  expect((await compare(id, 1, 2, { password: "first" })).differences).toEqual([]);
  expect((await compare(id, 2, 3, { password: "second", other_passwords: ["first"] })).differences).toHaveLength(1);
});

test("a thousand changed pages give a result that a host accepts, and it says that there are more", async () => {
  const [before, after] = [await sheets(1000), await sheets(1000, { fee: 1 })];
  const result = await comparePdfs({ before, after, passwords: [] });
  expect(JSON.stringify(result).length).toBeLessThan(140_000);
  expect(result.differences.length).toBeGreaterThan(300);
  expect(result).toMatchObject({ is_complete: false, notes: [expect.stringContaining("more changes")] });
});

test("out of time, it says how far it came", async () => {
  const result = await comparePdfs({ before: await sheets(5), after: await sheets(6), passwords: [], timeMs: 0 });
  expect(result).toMatchObject({ differences: [], is_complete: false });
  expect(result.notes.join(" ")).toContain("after page 1 were not compared");
});
