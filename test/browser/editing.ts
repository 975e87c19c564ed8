// What the tests of editing in the view share.
import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import type { Locator } from "playwright-core";
import { expect } from "vitest";
import { download } from "../support/galley.ts";
import { qpdfCheck, qpdfJson } from "../support/judges.ts";
import { eventually, shownPage, type useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";

type Fixture = ReturnType<typeof useHost>;
type Spot = [x: number, y: number];

export const PAPER = { width: 400, height: 400 };
export const ROOMY = { tab: { viewport: { width: 1000, height: 760 } } };

/** Each page has its name on the baseline at 50 points, and a sentence on the one at 100. */
export async function sheets(count = 1, name = "Sheet") {
  const document = await PDFDocument.create();
  document.setTitle("Supply agreement");
  document.setAuthor("Example Ltd");
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (let number = 1; number <= count; number++) {
    const page = document.addPage([PAPER.width, PAPER.height]);
    page.drawText(`${name} ${number}`, { x: 40, y: PAPER.height - 50, size: 24, font });
    page.drawText("The buyer pays within thirty days.", { x: 40, y: PAPER.height - 100, size: 14, font });
  }
  return document.save();
}

export function exactButton(view: MountedView, name: string) {
  return view.frame.getByRole("button", { name, exact: true });
}

export function pick(view: MountedView, name: string) {
  return view.frame.locator("#panel").getByRole("button", { name, exact: true }).click();
}

export function firstPage(view: MountedView) {
  return view.frame.locator('.page[data-page="1"]');
}

/** Opens the PDF, and then Mark up. */
export async function markUp(fixture: Fixture, pdf: Uint8Array, options: Parameters<Fixture["display"]>[2] = ROOMY) {
  const shown = await fixture.display(pdf, {}, options);
  await exactButton(shown.view, "Mark up").click();
  await shown.view.frame.locator(`[data-mode="${options.context?.displayMode ?? "fullscreen"}"]`).waitFor();
  await shownPage(shown.view.frame, 1, 1);
  await shown.view.flush();
  return { ...shown, page: firstPage(shown.view) };
}

/** Where a place on an unturned page of `sheets` is in the tab. */
export async function onScreen(page: Locator, [x, y]: Spot): Promise<Spot> {
  const box = await page.boundingBox();
  return [box.x + (x * box.width) / PAPER.width, box.y + (y * box.height) / PAPER.height];
}

/** With one spot, a click. */
export async function drag(page: Locator, ...spots: Spot[]) {
  const { mouse } = page.page();
  for (const [index, spot] of spots.entries()) {
    await mouse.move(...(await onScreen(page, spot)), { steps: index === 0 ? 1 : 3 });
    if (index === 0) await mouse.down();
  }
  await mouse.up();
}

/** Waits for this revision to be the latest, and gives its PDF, which qpdf has passed. */
export async function storedPdf(fixture: Fixture, id: string, revision: number, password?: string) {
  await eventually(async () => (await fixture.stored(id)).revision).toBe(revision);
  const pdf = await download((await fixture.stored(id)).url);
  qpdfCheck(pdf, password);
  return pdf;
}

/** The annotations of a page of `sheets`, as qpdf reads them. */
export function annotationsIn(pdf: Uint8Array, page = 1) {
  const json = qpdfJson(pdf);
  const resolve = (value) => (typeof value === "string" ? json.qpdf[1][`obj:${value}`].value : value);
  return resolve(resolve(json.pages[page - 1].object)["/Annots"] ?? [])
    .map(resolve)
    .filter((entries) => entries["/Subtype"] !== "/Popup")
    .map((entries) => {
      const [left, bottom, right, top] = entries["/Rect"];
      const box = { x: left, y: PAPER.height - top, width: right - left, height: top - bottom };
      return { type: entries["/Subtype"].slice(1), text: entries["/Contents"]?.replace(/^u:/, ""), box, entries };
    });
}

export function expectNear(actual: Record<string, number>, wanted: Record<string, number>, slack = 4) {
  for (const [name, value] of Object.entries(wanted)) {
    expect(Math.abs(actual[name] - value), `${name} is ${actual[name]}, not ${value}`).toBeLessThanOrEqual(slack);
  }
}

export function agentEdits(fixture: Fixture, id: string, ...operations: object[]) {
  return fixture.galley.ok("edit_pdf", { document_id: id, operations });
}
