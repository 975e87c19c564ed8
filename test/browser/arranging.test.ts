import { randomBytes } from "node:crypto";
import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { poppler, popplerPage, popplerText, qpdfJson } from "../support/judges.ts";
import { markUp, pick, sheets, storedPdf } from "./editing.ts";
import { choose, drawnPage, eventually, useHost } from "./fixture.ts";

const fixture = useHost();
const namesIn = (pdf: Uint8Array) =>
  popplerText(pdf)
    .match(/(Sheet|Annex) \d/g)
    ?.join(", ");
const infoOf = (pdf: Uint8Array) => poppler(pdf, "pdfinfo", ["-f", "1", "-l", "9"]).toString();

async function openTab(name: string, pageCount: number) {
  const shown = await markUp(fixture, await sheets(pageCount));
  await choose(shown.view.frame, name);
  return { ...shown, box: (page: number) => shown.view.frame.getByRole("checkbox", { name: `Page ${page}` }) };
}

test("ticked pages move and turn together, however quickly the buttons are pressed", async () => {
  const { id, view, box } = await openTab("Pages", 5);
  await box(1).check();
  await box(2).check();
  const held = view.hold("edit_pdf");
  for (const action of ["Move later", "Move later", "Rotate right"]) await pick(view, action);
  await held.release();
  const pdf = await storedPdf(fixture, id, 4);
  expect(namesIn(pdf)).toBe("Sheet 3, Sheet 4, Sheet 1, Sheet 2, Sheet 5");
  expect([...infoOf(pdf).matchAll(/rot: +(\d+)/g)].map(([, degrees]) => Number(degrees))).toEqual([0, 0, 90, 90, 0]);

  await view.frame.getByRole("spinbutton", { name: "Move to page" }).fill("1");
  await view.frame.getByRole("spinbutton", { name: "Move to page" }).press("Enter");
  expect(namesIn(await storedPdf(fixture, id, 5))).toBe("Sheet 1, Sheet 2, Sheet 3, Sheet 4, Sheet 5");
});

test("the page in view is deleted, a range is extracted, and Undo brings the pages back", async () => {
  const { id, view, box } = await openTab("Pages", 5);
  await pick(view, "Delete pages");
  expect(namesIn(await storedPdf(fixture, id, 2))).toBe("Sheet 2, Sheet 3, Sheet 4, Sheet 5");
  await drawnPage(view.frame, 1, 2);
  await box(2).check();
  await box(4).click({ modifiers: ["Shift"] });
  await pick(view, "Extract: keep only these pages");
  expect(namesIn(await storedPdf(fixture, id, 3))).toBe("Sheet 3, Sheet 4, Sheet 5");
  await eventually(() => box(4).count()).toBe(0);
  await pick(view, "Select all");
  expect(await view.frame.getByRole("button", { name: "Delete pages" }).isDisabled()).toBe(true);
  await pick(view, "Undo");
  expect(namesIn(await storedPdf(fixture, id, 4))).toBe("Sheet 2, Sheet 3, Sheet 4, Sheet 5");
});

test("a small PDF and a large one are appended from the device, and any other file is refused", async () => {
  const { id, view } = await openTab("Pages", 1);
  const add = (bytes: Uint8Array) =>
    view.frame
      .locator("input[type=file]")
      .setInputFiles({ name: "a.pdf", mimeType: "application/pdf", buffer: Buffer.from(bytes) });
  await add(await sheets(2, "Annex"));
  await drawnPage(view.frame, 2, 2);
  const large = await PDFDocument.load(await sheets(1, "Annex"));
  await large.attach(randomBytes(1_500_000), "noise.bin");
  await add(await large.save());
  expect(namesIn(await storedPdf(fixture, id, 3))).toBe("Sheet 1, Annex 1, Annex 2, Annex 1");
  expect(Math.max(...view.calls.map((call) => JSON.stringify(call).length))).toBeLessThan(1_000_000);
  await add(Buffer.from("A letter, and no PDF"));
  await view.frame.getByRole("alert").getByText("Not saved. It is damaged, or neither a PDF").waitFor();
});

test("a watermark is added, and the properties show their values and change", async () => {
  const { id, view } = await openTab("File", 1);
  await pick(view, "Watermark");
  await view.frame.getByLabel("Faint text").fill("CONFIDENTIAL");
  await pick(view, "Add");
  const blank = { x: 120, y: 120, width: 160, height: 160 };
  const isTinted = (rgb: number[]) => rgb.some((value) => value < 250);
  expect((await popplerPage(await storedPdf(fixture, id, 2))).shareOf(blank, isTinted)).toBeGreaterThan(0.02);

  await pick(view, "Properties");
  expect(await view.frame.getByLabel("Title").inputValue()).toBe("Supply agreement");
  await view.frame.getByLabel("Title").fill("Liefervertrag für 2027");
  await view.frame.getByLabel("Title").press("Enter");
  const info = infoOf(await storedPdf(fixture, id, 3));
  expect(info).toMatch(/Title: +Liefervertrag für 2027/);
  expect(info).toMatch(/Author: +Example Ltd/);
});

test("a password must be typed twice, never reaches the model, and can be removed", async () => {
  const { id, view } = await openTab("File", 1);
  await pick(view, "Set a password");
  await view.frame.getByText("it cannot be recovered").waitFor();
  await view.frame.getByLabel("Password", { exact: true }).fill("open sesame");
  await view.frame.getByLabel("Once more").fill("open sesami");
  await view.frame.getByLabel("Once more").press("Enter");
  await view.frame.getByText("The two passwords differ").waitFor();
  await view.frame.getByLabel("Once more").fill("open sesame");
  await pick(view, "Encrypt");
  const locked = await storedPdf(fixture, id, 2, "open sesame");
  expect(() => popplerText(locked)).toThrow(/password/);
  await drawnPage(view.frame, 1, 2);

  await pick(view, "Remove the password");
  await pick(view, "Remove");
  expect(qpdfJson(await storedPdf(fixture, id, 3)).encrypt.encrypted).toBe(false);
  await drawnPage(view.frame, 1, 3);
  expect(view.contexts.join()).not.toContain("sesame");
  await pick(view, "Undo");
  await storedPdf(fixture, id, 4, "open sesame");
  await drawnPage(view.frame, 1, 4);
});
