import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { expect, test } from "vitest";
import { barPages } from "./documents.ts";
import { button, choose, drawnPage, eventually, expectLeftMargin, press, shownPage, useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";

const fixture = useHost();
const FULLSCREEN = { context: { displayMode: "fullscreen" } } as const;

const pageNumber = (view: MountedView) => view.frame.getByRole("spinbutton", { name: "Page number" });
const scroller = (view: MountedView) => view.frame.getByRole("region", { name: "Document" });
const canvasPixels = (view: MountedView) =>
  view.frame
    .locator(".page canvas:not(.picture)")
    .evaluateAll((canvases: HTMLCanvasElement[]) => canvases.map(({ width, height }) => width * height));

/** How far the top of the pane is down a page, as a share of the page. */
async function depthIn(view: MountedView, page: number) {
  const [pane, box] = await Promise.all([
    scroller(view).boundingBox(),
    view.frame.locator(`[data-page="${page}"]`).boundingBox(),
  ]);
  if (!pane || !box) throw new Error("Not on screen");
  return (pane.y - box.y) / box.height;
}

test("the place is kept through fullscreen, zoom and a change of paper", async () => {
  const { chat, view } = await fixture.open({ html: barPages(6) });
  await press(view.frame, "Next page");
  await press(view.frame, "Fullscreen");
  expect(await pageNumber(view).inputValue()).toBe("2");
  await view.flush();
  await scroller(view).hover();
  await chat.page.mouse.wheel(0, 2300);
  await eventually(() => pageNumber(view).inputValue()).toBe("4");
  await drawnPage(view.frame, 4, 1);
  const depth = await depthIn(view, 4);
  expect(depth).toBeGreaterThan(0.05);

  await press(view.frame, "Zoom in");
  await button(view.frame, "100%").waitFor();
  expect(await depthIn(view, 4)).toBeCloseTo(depth, 2);
  await press(view.frame, "Adjust");
  await choose(view.frame, "A5");
  await drawnPage(view.frame, 4, 2);
  expect(await depthIn(view, 4)).toBeCloseTo(depth, 2);

  await press(view.frame, "Exit fullscreen");
  await eventually(() => view.frame.locator("[data-page]").count()).toBe(1);
  await expectLeftMargin(await drawnPage(view.frame, 4, 2), 15, 148);
});

test("500 pages: only those near the viewport exist, at any zoom", async () => {
  const { view } = await fixture.open({ html: barPages(500) }, { ...FULLSCREEN, tab: { deviceScaleFactor: 2 } });
  await drawnPage(view.frame, 1, 1);
  const mostPages = await scroller(view).evaluate(async (pane) => {
    let most = 0;
    for (let step = 1; step <= 40; step++) {
      pane.scrollTop = (pane.scrollHeight * step) / 40;
      await new Promise(requestAnimationFrame);
      most = Math.max(most, pane.querySelectorAll("[data-page]").length);
    }
    return most;
  });
  expect(mostPages).toBeLessThanOrEqual(4);
  expect(await (await drawnPage(view.frame, 500, 1)).textContent()).toContain("Sheet 500");
  expect(await pageNumber(view).inputValue()).toBe("500");

  await pageNumber(view).fill("250");
  await pageNumber(view).press("Enter");
  expect(await (await drawnPage(view.frame, 250, 1)).textContent()).toContain("Sheet 250");
  for (let step = 0; step < 6; step++) await scroller(view).press("+");
  await button(view.frame, "400%").waitFor();
  await eventually(async () => Math.min(...(await canvasPixels(view)))).toBeGreaterThan(8_000_000);
  const pixels = await canvasPixels(view);
  expect(pixels.length).toBeLessThanOrEqual(4);
  expect(Math.max(...pixels)).toBeLessThan(8_500_000);
});

test("a large file is read by ranges, and downloads whole", async () => {
  const noise = async () => {
    const png = await sharp(randomBytes(300 * 300 * 3), { raw: { width: 300, height: 300, channels: 3 } })
      .png()
      .toBuffer();
    return `<img style="display:block;break-before:page" src="data:image/png;base64,${png.toString("base64")}">`;
  };
  const photos = await Promise.all(Array.from({ length: 12 }, noise));
  const { view, id } = await fixture.open({ html: barPages(3) + photos.join("") });
  const { size_bytes } = await fixture.stored(id);
  await expectLeftMargin(await drawnPage(view.frame, 1, 1), 15);
  const read = view.callsTo("read_pdf_chunk").reduce((sum, { length }) => sum + Number(length), 0);
  expect(read).toBeLessThan(size_bytes * 0.75);

  await scroller(view).press("End");
  const { channels } = await sharp(await (await drawnPage(view.frame, 15, 1)).screenshot()).stats();
  expect(channels[0]?.stdev).toBeGreaterThan(20);
  await press(view.frame, "Download");
  await eventually(() => view.downloads).toHaveLength(1);
  const { pdf_base64 } = await fixture.galley.ok("render_pdf", { document_id: id, delivery: "base64" });
  expect(view.downloads[0]?.bytes.toString("base64") === pdf_base64).toBe(true);
});

test("a host with no fullscreen gets no button for it", async () => {
  const { view } = await fixture.open({ html: barPages(1) }, { context: { availableDisplayModes: ["inline"] } });
  await shownPage(view.frame, 1, 1);
  expect(await button(view.frame, "Fullscreen").count()).toBe(0);
});
