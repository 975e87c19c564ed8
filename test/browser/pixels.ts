import type { FrameLocator, Locator } from "playwright-core";
import sharp from "sharp";
import { expect } from "vitest";
import { popplerPage } from "../support/judges.ts";

/** Waits until a page is drawn for good and has its text, and says who drew it. */
export async function finishedPage(frame: FrameLocator, number = 1) {
  const page = frame.locator(`.page[data-page="${number}"]`);
  await page.locator(".text-layer").waitFor({ state: "attached" });
  return { page, by: (await page.locator(".layer > canvas:not(.picture)").count()) > 0 ? "PDF.js" : "server" };
}

/** Compares a screenshot with poppler's picture, coarsely enough that another typeface passes and none does not. */
export async function expectLikePoppler(page: Locator, pdf: Uint8Array, number = 1) {
  const coarse = (png: Buffer) => sharp(png).removeAlpha().resize(12, 16, { fit: "fill" }).raw().toBuffer();
  const [shown, judged] = await Promise.all([
    page.screenshot().then(coarse),
    popplerPage(pdf, number).then(({ png }) => coarse(png)),
  ]);
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  const ink = sum([...judged].map((value) => 255 - value));
  const difference = sum([...judged].map((value, index) => Math.abs(value - shown.readUInt8(index))));
  expect(ink, "poppler's ink").toBeGreaterThan(200);
  expect(difference / ink).toBeLessThan(0.4);
}

/** The box of the red pixels, in the coordinates of `boundingBox`. */
export async function redBox(page: Locator) {
  const { data, info } = await sharp(await page.screenshot())
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const origin = await page.boundingBox();
  const [xs, ys]: number[][] = [[], []];
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (data[pixel * 3] - data[pixel * 3 + 1] < 100) continue;
    xs.push(origin.x + (pixel % info.width));
    ys.push(origin.y + Math.floor(pixel / info.width));
  }
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
