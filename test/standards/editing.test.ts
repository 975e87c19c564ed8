import { expect, test } from "vitest";
import { BUILT_INS } from "../../server/templates/built-in/index.ts";
import { poppler, qpdfJson } from "../support/judges.ts";
import { galleyWithFiles } from "./with-files.ts";

const galley = galleyWithFiles();
const HTML = '<html lang="en"><h1>Terms</h1><p style="break-before: page">More';
const HIGHLIGHT = { type: "highlight", quote: "Terms" };
const BOX = { page: 1, box: { x: 300, y: 300, width: 120, height: 40 } };

const xmpOf = (pdf) => poppler(pdf, "pdfinfo", ["-meta"]).toString();

async function eInvoice() {
  const { sampleData } = BUILT_INS.find(({ id }) => id === "invoice");
  const data = { ...sampleData, lines: Array(12).fill(sampleData.lines).flat() };
  return galley.print({ template_id: "invoice", data, e_invoice: "factur-x" });
}

test.each([
  ["pdfa", { type: "encrypt", password: "p" }, "allows no password"],
  ["accessible", HIGHLIGHT, "no tags"],
  ["accessible", { type: "metadata", title: " " }, "must have a title"],
  ["accessible", { type: "delete_pages", pages: 1 }, "reading order"],
])("with %s, %j is refused with the reason and both ways out", async (flag, operation, reason) => {
  const { id: document_id } = await galley.print({ html: HTML, [flag]: true });
  const message = await galley.refused("edit_pdf", { document_id, operations: [operation] });
  expect(message).toMatch(new RegExp(`operations.0: .*${reason}.*as_copy: true.*switch \`${flag}\` off`));
  await galley.ok("render_pdf", { document_id, [flag]: false });
  expect(await galley.ok("edit_pdf", { document_id, operations: [operation] })).toMatchObject({ revision: 3 });
});

test("a standard is not switched on over an edit that breaks it", async () => {
  const { id: document_id } = await galley.print({ html: HTML });
  await galley.ok("edit_pdf", { document_id, operations: [HIGHLIGHT] });
  expect(await galley.refused("render_pdf", { document_id, accessible: true })).toMatch(/edit of revision 2 .*Undo/);
  await galley.ok("edit_pdf", { document_id, operations: [{ type: "undo" }] });
  expect(xmpOf((await galley.print({ document_id, accessible: true })).pdf)).toContain("pdfuaid:part");
});

test("a received e-invoice takes a stamp, but nothing that would hide or lose what its XML says", async () => {
  const { pdf } = await eInvoice();
  const { document_id } = await galley.ok("display_pdf", { document_id: await galley.addFile("received.pdf", pdf) });
  for (const operation of [
    { type: "delete_pages", pages: 2 },
    { type: "free_text", ...BOX, text: "5.00" },
    { type: "rectangle", ...BOX, fill: "white" },
    { type: "highlight", ...BOX, color: "black" },
    { type: "flatten", annotations: true },
  ]) {
    const message = await galley.refused("edit_pdf", { document_id, operations: [operation] });
    expect(message).toMatch(/e-invoice.*its XML states.*as_copy: true[^`]*$/);
  }
  const stamped = await galley.print(
    { document_id, operations: [{ type: "stamp", ...BOX, text: "PAID" }] },
    "edit_pdf",
  );
  expect(Object.keys(qpdfJson(stamped.pdf).attachments)).toEqual(["factur-x.xml"]);
  expect(xmpOf(stamped.pdf)).toContain("<fx:ConformanceLevel>EN 16931<");
});

test("a copy that breaks an e-invoice loses its claim and its XML", async () => {
  const { id: document_id } = await eInvoice();
  const operations = [{ type: "delete_pages", pages: 2 }];
  const { pdf, summary } = await galley.print({ document_id, operations, as_copy: true }, "edit_pdf");
  expect(qpdfJson(pdf).attachments).toEqual({});
  expect(JSON.stringify(qpdfJson(pdf))).not.toContain("factur-x.xml");
  expect(xmpOf(pdf)).not.toContain("<fx:");
  expect(summary.standards).toBeUndefined();
  expect(summary.notes).toContainEqual(expect.stringContaining("has no XML"));
});
