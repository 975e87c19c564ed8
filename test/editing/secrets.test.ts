// What a password protects is in the store only inside the encrypted PDF.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pdfOf, useRootedGalley } from "../opening/pdfs.ts";
import { sampleForm } from "../support/forms.ts";

const galley = useRootedGalley();
const password = "correct horse";
const ENCRYPT = { type: "encrypt", password };

function filesWith(secret: string | Uint8Array) {
  return readdirSync(galley.dataDir, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(secret))
    .map(({ name }) => name);
}

function editor({ document_id }) {
  return (...operations) => galley.ok("edit_pdf", { document_id, password, operations });
}

test("what is written with the encryption, or after it, is not stored in the clear", async () => {
  const edit = editor(await galley.open("locked.pdf", await sampleForm()));
  const annex = await pdfOf(["Diagnosis"]);
  await edit({ type: "fill", values: { name: "Quentin" } }, ENCRYPT);
  await edit({ type: "note", text: "Salary 91000" }, { type: "metadata", subject: "Dismissal" });
  await edit({ type: "append", file: galley.put("annex.pdf", annex) }, { type: "highlight", quote: "Diagnosis" });
  for (const secret of ["Quentin", "Salary", "Dismissal", "Diagnosis", annex]) expect(filesWith(secret)).toEqual([]);
});

test("a password field's value is not in the list of edits", async () => {
  const edit = editor(await galley.open("pin.pdf", await sampleForm()));
  await edit({ type: "fill", values: { pin: "open-sesame" } }, { type: "flatten" });
  expect(filesWith("open-sesame")).toEqual([]);
});

test("a new print reports an edit that was not kept, and keeps the others", async () => {
  const { document_id } = await galley.ok("render_pdf", { html: 'Apples<p style="break-before:page">Pears' });
  const edit = editor({ document_id });
  await edit({ type: "highlight", quote: "Apples" });
  await edit(ENCRYPT);
  await edit({ type: "note", quote: "Apples", text: "Overpriced" }, { type: "delete_pages", pages: 2 });
  expect(filesWith("Overpriced")).toEqual([]);
  await edit({ type: "decrypt" });
  const printed = await galley.ok("render_pdf", { document_id, format_preset: "a5" });
  expect(printed.page_count).toBe(1);
  expect(printed.notes.join()).toMatch(/revision 4 \(added the note.*kept no copy/);
  expect((await galley.ok("read_pdf", { document_id, as: "annotations" })).annotations).toMatchObject([
    { quote: "Apples" },
  ]);
});

test("undoing an earlier edit neither changes the password nor drops a later edit", async () => {
  const { document_id } = await galley.open("undo.pdf", await pdfOf(["Apples and pears"]));
  const edit = editor({ document_id });
  for (const quote of ["Apples", "pears"]) await edit({ type: "highlight", quote });
  await edit(ENCRYPT);
  const undo = (revision) => ({ document_id, password, operations: [{ type: "undo", revision }] });
  expect(await galley.refused("edit_pdf", { ...undo(2), password: "correct hoarse" })).toContain("[password]");
  await galley.ok("edit_pdf", undo(2));
  const { annotations } = await galley.ok("read_pdf", { document_id, password, as: "annotations" });
  expect(annotations).toMatchObject([{ quote: "pears" }]);
  await edit({ type: "note", text: "Later" });
  expect(await galley.refused("edit_pdf", undo(3))).toContain("cannot be made again");
});
