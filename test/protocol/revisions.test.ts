import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { allMargins, MM, page, table } from "../support/documents.ts";
import { download, textOf } from "../support/galley.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { storedBlobs } from "../support/stores.ts";

const galley = sharedGalley();

async function create(body = "<p>Total 100</p>") {
  return (await galley.ok("render_pdf", { html: page(body) })).document_id;
}

const adjust = (document_id: string, change) => galley.ok("rerender_pdf", { document_id, ...change });

test("the person's adjustments outlast the agent's new source and edits", async () => {
  const document_id = await create();
  await adjust(document_id, { format: { preset: "a5", margins: allMargins("30mm") } });
  await galley.ok("render_pdf", { document_id, markdown: "Total 200" });
  const { summary, pages } = await galley.print({ document_id, edits: [{ find: "200", replace: "$& 300" }] });

  expect(summary).toMatchObject({ revision: 4, format: { preset: "a5", margins: allMargins("30mm") } });
  expect(summary.adjustments).toEqual(["paper: a4 → a5", "margins: 20mm 15mm 20mm 15mm → 30mm"]);
  expect(pages[0].text).toBe("Total $& 300");
  expect(pages[0].word("Total").left).toBeCloseTo(30 * MM, -0.3);

  const { history } = await galley.ok("get_document", { document_id });
  expect(history.map(({ by, changes }) => `${by}: ${changes[0]}`)).toEqual([
    "agent: source changed",
    "agent: source changed",
    "person: paper: a4 → a5",
    "agent: created",
  ]);
});

test("the agent is told when it replaces the person's choice", async () => {
  const document_id = await create();
  await adjust(document_id, { format: { preset: "letter", scale: 0.8 } });
  const result = await galley.call("render_pdf", { document_id, format_preset: "a4" });
  expect(textOf(result)).toContain("replaced the person's choice (paper: letter → a4)");
  expect(result.structuredContent.adjustments).toEqual(["scale: 1 → 0.8"]);
});

test("with a stale base, different fields merge and the same field is refused", async () => {
  const document_id = await create();
  await galley.ok("render_pdf", { document_id, html: page("<p>Newer</p>"), format: { margins: { top: "5mm" } } });
  const merged = await galley.print(
    { document_id, base_revision: 1, format: { margins: { left: "9mm" } } },
    "rerender_pdf",
  );
  expect(merged.text).toBe("Newer");
  expect(merged.summary.format.margins).toMatchObject({ top: "5mm", left: "9mm" });

  const refusal = await galley.refused("render_pdf", {
    document_id,
    base_revision: 2,
    format: { margins: { left: "1in" } },
  });
  expect(refusal).toContain("the person changed the same in revision 3 (margins.left: 15mm → 9mm)");
  expect(await galley.refused("render_pdf", { document_id, base_revision: 1, html: "x" })).toContain("source changed");
  expect((await galley.ok("get_document", { document_id })).revision).toBe(3);
});

test("undo takes back one change and reset takes back all, but never the agent's", async () => {
  const document_id = await create();
  await adjust(document_id, { format: { preset: "letter", scale: 0.9 } });
  await adjust(document_id, { format: { margins: { top: "5mm" } } });
  expect((await adjust(document_id, { undo: 3 })).format).toMatchObject({ preset: "letter", margins: { top: "20mm" } });
  await galley.ok("render_pdf", { document_id, format_preset: "a3" });
  expect((await adjust(document_id, { undo: 2 })).format).toMatchObject({ preset: "a3", scale: 1 });
  await adjust(document_id, { format: { preset: "a5", scale: 0.5 } });
  expect(await adjust(document_id, { reset: true })).toMatchObject({
    format: { preset: "a3", scale: 1 },
    adjustments: [],
  });
  expect(await galley.refused("rerender_pdf", { document_id, undo: 5 })).toContain("the agent's");
});

test("a call that changes nothing, and a draft, make no revision", async () => {
  const document_id = await create(table(60));
  const draft = await galley.ok("draw_pages", { document_id, pages: [99], width: 200, draft: { scale: 0.5 } });
  expect(draft).toMatchObject({ page_count: 1, pictures: [{ page: 1 }] });
  expect(await galley.ok("render_pdf", { document_id })).toMatchObject({ revision: 1, page_count: 2 });
});

test("the format of a result can be sent back as it is", async () => {
  const { document_id, format } = await galley.ok("render_pdf", { html: "<p>x</p>", format_preset: "legal" });
  expect((await galley.ok("render_pdf", { document_id, format })).format).toEqual(format);
});

test("an earlier revision never changes, and a file that someone edited is left alone", async () => {
  const { id: document_id, summary, pdf } = await galley.print({ html: page("<p>First</p>"), filename: "Offer 7" });
  await galley.ok("render_pdf", { document_id, html: page("<p>Second</p>") });
  const path = fileURLToPath(summary.url);
  expect(path.endsWith("Offer 7.pdf")).toBe(true);
  writeFileSync(path, "annotated");

  const again = await galley.ok("get_document", { document_id, revision: 1 });
  expect(again.latest_revision).toBe(2);
  expect((await download(again.url)).equals(pdf)).toBe(true);
  expect(readFileSync(path, "utf8")).toBe("annotated");
});

test("deleting removes the bytes and the copies, and leaves a copied document whole", async () => {
  const { document_id, url } = await galley.ok("render_pdf", { markdown: "Original", format_preset: "a5" });
  const copy = await galley.ok("render_pdf", { from_document_id: document_id });
  await galley.ok("delete_document", { document_id });

  expect(existsSync(fileURLToPath(url))).toBe(false);
  expect(await storedBlobs(galley.dataDir)).not.toHaveProperty(document_id);
  expect(await galley.refused("get_document", { document_id })).toContain("deleted");
  expect((await galley.print({ document_id: copy.document_id, format: { scale: 2 } })).text).toBe("Original");
  const edited = await galley.print({ document_id: copy.document_id, edits: [{ find: "Original", replace: "Copy" }] });
  expect(edited).toMatchObject({ text: "Copy", summary: { format: { preset: "a5" } } });
});

test("the list pages through documents, newest first, and finds by name", async () => {
  for (const filename of ["Übersicht 100%", "Übersicht b", "Übersicht c"])
    await galley.ok("render_pdf", { html: "x", filename });
  const names = ({ documents }) => documents.map(({ filename }) => filename);
  const first = await galley.ok("list_documents", { query: "übers", limit: 2 });
  const second = await galley.ok("list_documents", { query: "übers", limit: 2, cursor: first.next_cursor });
  expect([names(first), names(second)]).toEqual([["Übersicht c.pdf", "Übersicht b.pdf"], ["Übersicht 100%.pdf"]]);
  expect(second.has_more).toBe(false);
  expect(names(await galley.ok("list_documents", { query: "%" }))).toEqual(["Übersicht 100%.pdf"]);
});

test("base64 delivery gives the same bytes as the link, and keeps them out of the text", async () => {
  const result = await galley.call("render_pdf", { html: "<p>x</p>", delivery: "base64" });
  const { pdf_base64, url } = result.structuredContent;
  expect(Buffer.from(pdf_base64, "base64").equals(await download(url))).toBe(true);
  expect(textOf(result).length).toBeLessThan(1000);
});
