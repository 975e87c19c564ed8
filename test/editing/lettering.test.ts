import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { page } from "../support/documents.ts";
import { poppler, popplerPage, popplerText } from "../support/judges.ts";
import { annotatingGalley } from "./annotating.ts";

const { galley, render, open } = annotatingGalley();

async function blank(size: [number, number] = [595, 842]) {
  const document = await PDFDocument.create();
  document.addPage(size);
  return open(await document.save());
}

test("text in any script is embedded, and can be extracted", async () => {
  const texts = ["Łódź Ελλάδα Київ", "فاتورة", "חשבונית", "चालान", "請求書", "청구서", "🧾", '<b>a & "b"</b>'];
  const operations = texts.map((text, index) => ({
    type: "free_text",
    text,
    box: { x: 50, y: 50 + 40 * index, width: 300, height: 30 },
  }));
  const { pdf } = await (await blank()).edit(...operations);
  const [extracted, drawn] = [popplerText(pdf).normalize("NFKC").replace(/\s/g, ""), await popplerPage(pdf)];
  for (const { text, box } of operations) {
    expect(extracted).toContain(text.replace(/\s/g, ""));
    expect(drawn.shareOf(box)).toBeGreaterThan(0.003);
  }
  // Right-to-left text starts at the right.
  expect(drawn.shareOf({ ...operations[1].box, width: 200 })).toBe(0);
});

test("many texts share one font", async () => {
  const operations = Array.from({ length: 150 }, (_, index) => ({
    type: "stamp",
    text: `Number ${index}`,
    box: { x: 10 + 110 * (index % 5), y: 10 + 26 * Math.floor(index / 5), width: 100, height: 22 },
  }));
  const { pdf } = await (await blank()).edit(...operations);
  expect(poppler(pdf, "pdffonts").toString().trim().split("\n").slice(2)).toHaveLength(1);
  expect(popplerText(pdf).match(/Number \d+/g)).toHaveLength(150);
  expect(pdf.length).toBeLessThan(250_000);
});

test("a box grows until it holds its text, also after a change", async () => {
  const document = await blank();
  const box = { x: 50, y: 50, width: 120, height: 16 };
  const first = await document.edit({ type: "free_text", box, font_size: 12, text: `${"word ".repeat(20)}last` });
  const [mark] = await document.marks();
  expect(mark.box.height).toBeGreaterThan(60);
  const lastLine = ({ x, y, width, height }) => ({ x, y: y + height - 14, width, height: 14 });
  expect((await popplerPage(first.pdf)).shareOf(lastLine(mark.box))).toBeGreaterThan(0.02);
  const { pdf } = await document.edit({ type: "update_annotation", id: mark.id, text: `${"other ".repeat(40)}end` });
  const [changed] = await document.marks();
  expect(changed.box.height).toBeGreaterThan(mark.box.height * 1.5);
  expect((await popplerPage(pdf)).shareOf(lastLine(changed.box))).toBeGreaterThan(0.02);
  expect(popplerText(pdf)).not.toContain("word");
});

test("a text as large as a poster is whole", async () => {
  const box = { x: 100, y: 100, width: 4800, height: 2800 };
  const { pdf } = await (await blank([5000, 3000])).edit(
    { type: "stamp", box, text: "BIG" },
    { type: "free_text", text: "small" },
  );
  expect(popplerText(pdf)).toMatch(/small[\s\S]*BIG/);
});

test.each([
  [{ type: "free_text", text: "a \u{10FFFD}" }, "U+10FFFD"],
  [{ type: "stamp", text: "Far too long for this", box: { x: 9, y: 9, width: 30, height: 12 } }, "does not fit"],
  [{ type: "free_text", text: "line\n".repeat(200) }, "does not fit"],
])("text that would be cut or drawn as boxes is refused (%#)", async (operation, message) => {
  const refusal = await (await blank()).refused({ type: "stamp", text: "Fine" }, operation);
  expect(refusal).toContain("operations.1");
  expect(refusal).toContain(message);
});

test("lettering goes ahead while prints wait for its thread", async () => {
  const document = await render(page("<p>Busy</p>"));
  const prints = Array.from({ length: 10 }, (_, index) => galley.ok("render_pdf", { html: `<p>${index}</p>` }));
  const [{ pdf }] = await Promise.all([document.edit({ type: "stamp", text: "THROUGH" }), ...prints]);
  expect(popplerText(pdf)).toContain("THROUGH");
});
