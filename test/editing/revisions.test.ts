// Edits as revisions: going back, two writers, copies, and new prints.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { download, textOf } from "../support/galley.ts";
import { popplerText, qpdfCheck } from "../support/judges.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { storedBlobs } from "../support/stores.ts";

const galley = sharedGalley({ transport: "http" });

const HTML = ["Apples are red", "Bananas are yellow", "Cherries are dark"]
  .map((line) => `<p style="break-after: page">${line}</p>`)
  .join("");

async function rendered() {
  const first = await galley.ok("render_pdf", { html: HTML });
  const document_id = first.document_id;
  return {
    first,
    document_id,
    edit: (...operations) => galley.ok("edit_pdf", { document_id, operations }),
    refused: (operations, rest = {}) => galley.refused("edit_pdf", { document_id, operations, ...rest }),
    marked: async () =>
      (await galley.ok("read_pdf", { document_id, as: "annotations" })).annotations.map(({ quote }) => quote),
  };
}

const highlight = (quote: string) => ({ type: "highlight", quote });

test("undo goes back one edit at a time, to the very bytes, and can itself be undone", async () => {
  const { first, edit, refused, marked } = await rendered();
  const second = await edit(highlight("Apples"));
  const third = await edit(highlight("Bananas"));
  expect(third.edits).toHaveLength(2);

  expect(await download((await edit({ type: "undo" })).url)).toEqual(await download(second.url));
  const back = await edit({ type: "undo" });
  expect(await download(back.url)).toEqual(await download(first.url));
  expect(back.revision).toBe(5);
  expect(await refused([{ type: "undo" }])).toContain("no edit to undo");

  await edit({ type: "undo", revision: 5 });
  expect(await download((await edit({ type: "undo", revision: 4 })).url)).toEqual(await download(third.url));
  expect(await marked()).toEqual(["Apples", "Bananas"]);
});

test("an older edit is undone alone, unless later ones depend on where it put the pages", async () => {
  const { edit, refused, marked } = await rendered();
  await edit(highlight("Apples"));
  await edit({ type: "delete_pages", pages: 2 });
  await edit(highlight("Cherries"));
  expect(await refused([{ type: "undo", revision: 3 }])).toContain("later edits build on revision 3");
  expect((await edit({ type: "undo", revision: 2 })).page_count).toBe(2);
  expect(await marked()).toEqual(["Cherries"]);
  expect(await refused([{ type: "undo", revision: 2 }])).toContain("no edit that is still in effect");
});

test("restore brings back a revision's source and format too", async () => {
  const { first, document_id, edit } = await rendered();
  await galley.ok("render_pdf", { document_id, html: "<p>Other words", format_preset: "a5" });
  const restored = await edit({ type: "restore", revision: 1 });
  expect(await download(restored.url)).toEqual(await download(first.url));
  const again = await galley.ok("render_pdf", { document_id, edits: [{ find: "Apples", replace: "Plums" }] });
  expect(again).toMatchObject({ page_count: 3, format: { preset: "a4" } });
  const { history } = await galley.ok("get_document", { document_id });
  expect(history[1]).toMatchObject({ changes: ["restored revision 1"], edited: true });
});

test("edits survive a new print; one whose text is gone is reported until the text is back", async () => {
  const { document_id, edit, marked } = await rendered();
  await edit(highlight("Apples"), highlight("Bananas"));
  await galley.ok("rerender_pdf", { document_id, format: { preset: "a5" } });
  expect(await marked()).toEqual(["Apples", "Bananas"]);

  const result = await galley.call("render_pdf", { document_id, edits: [{ find: "Bananas", replace: "Lemons" }] });
  expect(textOf(result)).toMatch(/edit in revision 2 \(.*Bananas.*\) is not on these pages/);
  expect(await marked()).toEqual(["Apples"]);
  expect((await edit(highlight("Cherries"))).notes.join()).toContain("is not on these pages");

  const back = await galley.ok("render_pdf", { document_id, edits: [{ find: "Lemons", replace: "Bananas" }] });
  expect(back.notes).toEqual([]);
  expect(await marked()).toEqual(["Apples", "Bananas", "Cherries"]);
  qpdfCheck(await download(back.url));
});

test("an edit aimed at an older revision is refused only if it could land elsewhere", async () => {
  const { document_id, edit, refused } = await rendered();
  const note = { type: "note", page: 2, text: "Ripe?" };
  await edit(highlight("Apples"));
  await galley.ok("edit_pdf", { document_id, base_revision: 1, operations: [note] });
  await edit({ type: "delete_pages", pages: 1 });
  expect(await refused([note], { base_revision: 3 })).toMatch(/made revision 4.*\[conflict\]/);
  await galley.ok("edit_pdf", { document_id, base_revision: 3, operations: [highlight("Cherries")] });
});

test("a call that fails part of the way changes nothing", async () => {
  const { document_id, refused } = await rendered();
  expect(await refused([highlight("Apples"), highlight("Durians")])).toContain("operations.1");
  expect(await refused([highlight("Apples"), { type: "undo" }])).toContain("stand alone");
  expect(await refused([{ type: "scribble" }])).toContain("Use one of: highlight");
  expect((await galley.ok("get_document", { document_id })).revision).toBe(1);
});

test("a final document takes no edit, but a copy of it does, and keeps nothing else of it", async () => {
  const { document_id, refused } = await rendered();
  await galley.ok("finalize_document", { document_id, base_revision: 1 });
  const operations = [{ type: "extract_pages", pages: 2 }];
  expect(await refused(operations)).toContain("as_copy");
  const copy = await galley.ok("edit_pdf", { document_id, operations, as_copy: true });
  expect(copy).toMatchObject({ revision: 1, page_count: 1, imported: true });
  expect(copy.finalized_at).toBeUndefined();
  expect(popplerText(await download(copy.url)).trim()).toBe("Bananas are yellow");
  expect((await storedBlobs(galley.dataDir))[copy.document_id]).toHaveLength(1);
  expect(await galley.refused("render_pdf", { document_id: copy.document_id, html: "<p>New" })).toContain("edit_pdf");
});

test("the password of an encrypted document is nowhere in the store, and a new print never drops it", async () => {
  const { document_id, edit } = await rendered();
  const password = "correct horse staple";
  const locked = await edit({ type: "encrypt", password });
  expect(locked.needs_password).toBe(true);
  expect(await galley.refused("rerender_pdf", { document_id, format: { preset: "a5" } })).toContain("encrypted");
  for (const file of readdirSync(galley.dataDir, { recursive: true, withFileTypes: true })) {
    if (file.isFile()) expect(readFileSync(join(file.parentPath, file.name)).includes(password), file.name).toBe(false);
  }
  await galley.ok("edit_pdf", { document_id, password, operations: [{ type: "decrypt" }] });
  expect((await galley.ok("rerender_pdf", { document_id, format: { preset: "a5" } })).needs_password).toBeUndefined();
});

test("a browser link edits its own document, and reaches no other through an edit", async () => {
  const [{ first, document_id }, other] = [await rendered(), await rendered()];
  const post = async (input) => {
    const body = JSON.stringify({ document_id, ...input });
    return (await fetch(`${first.view_url}/tools/edit_pdf`, { method: "POST", body })).json();
  };
  expect((await post({ operations: [highlight("Apples")] })).structuredContent.revision).toBe(2);
  expect(textOf(await post({ operations: [{ type: "append", file: other.document_id }] }))).toContain("no document");
  expect(textOf(await post({ operations: [highlight("Apples")], as_copy: true }))).toContain("its own document");
});

test("the agent can ask what differs from an earlier revision", async () => {
  const { document_id } = await rendered();
  await galley.ok("render_pdf", { document_id, edits: [{ find: "yellow", replace: "green" }], format_preset: "a5" });
  const text = textOf(await galley.call("get_document", { document_id, compare_to: 1 }));
  expect(text).toMatch(/What differs.*\n- .*yellow.*green/);
  expect(text).not.toContain("Cherries");
});

test("an appended file is not taken from under edits that count its pages", async () => {
  const { edit, refused } = await rendered();
  const append = { type: "append", file: (await rendered()).document_id };
  await edit(append);
  await edit(append, { type: "rectangle", page: 4, box: { x: 50, y: 50, width: 50, height: 50 } });
  expect(await refused([{ type: "undo", revision: 2 }])).toContain("later edits build on revision 2");
});

test('"last" is the page that was last, and "all" is every page of a new print', async () => {
  const { document_id, edit } = await rendered();
  await edit({ type: "delete_pages", pages: "last" }, { type: "rotate_pages", pages: "all", degrees: 90 });
  const { url, notes } = await galley.ok("render_pdf", { document_id, html: `${HTML}<p>Dates are brown</p>` });
  expect(notes).toEqual([]);
  expect(popplerText(await download(url)).match(/\w+(?= are)/g)).toEqual(["Apples", "Bananas", "Dates"]);
});

test.each([undefined, "secret"])("two writers do not fill one field unawares (password: %s)", async (password) => {
  const form = await PDFDocument.create();
  form.getForm().createTextField("Name").addToPage(form.addPage());
  const { document_id, edit } = await rendered();
  await edit({ type: "append", file: `data:application/pdf;base64,${await form.saveAsBase64()}` });
  const { revision } = password ? await edit({ type: "encrypt", password }) : { revision: 2 };
  const fill = (Name: string) => ({
    document_id,
    password,
    base_revision: revision,
    operations: [{ type: "fill", values: { Name } }],
  });
  await galley.ok("edit_pdf", fill("First"));
  expect(await galley.refused("edit_pdf", fill("Second"))).toContain("[conflict]");
});
