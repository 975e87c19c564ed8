import { PDFDocument, PDFName } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { button, eventually, press, shownPage, useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";
import { book, boundsOf, FULLSCREEN, labelPages, letterAt, pageField, pages, readablePage } from "./reading.ts";

const fixture = useHost();
const zoomOf = async (view: MountedView) => Number.parseInt(await view.frame.locator(".zoom-level").innerText(), 10);

async function typePage(view: MountedView, name: string) {
  await pageField(view).fill(name);
  await pageField(view).press("Enter");
}

test("labels are shown, and the page field takes a label or a number", async () => {
  const { view } = await fixture.display(await book(8, labelPages), {}, FULLSCREEN);
  await eventually(() => pageField(view).inputValue()).toBe("i");
  for (const [typed, label, page] of [
    ["III", "iii", 3],
    ["2", "2", 5],
    ["#2", "ii", 2],
    ["99", "5", 8],
  ] as const) {
    await typePage(view, typed);
    await eventually(() => pageField(view).getAttribute("aria-valuenow")).toBe(String(page));
    expect(await pageField(view).inputValue()).toBe(label);
  }
  await typePage(view, "xii");
  await view.frame.locator(".notice").getByText("There is no page “xii”.").waitFor();
  await press(view.frame, "Exit fullscreen");
  await view.frame.getByText("Page 5, 8 of 8").waitFor();
});

test("fit width, fit page and turning", async () => {
  const { view } = await fixture.display(await book(3), { page: 2 }, FULLSCREEN);
  const page = await readablePage(view, 2);
  const pane = await pages(view).evaluate(({ clientWidth, clientHeight }) => ({ clientWidth, clientHeight }));
  await press(view.frame, "Fit width");
  await eventually(async () => (await boundsOf(page)).width).toBe(pane.clientWidth - 24);
  await press(view.frame, "Fit page");
  await eventually(async () => (await boundsOf(page)).height).toBe(pane.clientHeight - 24);
  await press(view.frame, "Turn the view");
  await view.flush();
  const [turned, heading] = [await boundsOf(page), await boundsOf(page.getByText("Chapter 2"))];
  expect(turned.width / turned.height).toBeCloseTo(500 / 400, 2);
  expect((heading.x - turned.x) / turned.width).toBeGreaterThan(0.8);
  expect(turned.y - (await boundsOf(pages(view))).y).toBeCloseTo(12, 0);
});

test("Ctrl with the wheel, and two fingers, zoom around the pointer", async () => {
  const { view, chat } = await fixture.display(await book(5), { page: 3 }, { ...FULLSCREEN, tab: { hasTouch: true } });
  await press(view.frame, "Fit width");
  const spot = await letterAt(view, 3, 2, 6);
  const expectStill = async () => {
    await view.flush();
    const now = await letterAt(view, 3, 2, 6);
    expect(Math.hypot(now.x - spot.x, now.y - spot.y)).toBeLessThan(4);
  };
  const fitted = await zoomOf(view);
  await chat.page.mouse.move(spot.x, spot.y);
  await chat.page.keyboard.down("Control");
  for (let notch = 0; notch < 3; notch++) await chat.page.mouse.wheel(0, -100);
  await chat.page.keyboard.up("Control");
  await eventually(() => zoomOf(view)).toBeGreaterThan(fitted * 1.4);
  await expectStill();

  const wheeled = await zoomOf(view);
  const screen = await chat.page.context().newCDPSession(chat.page);
  const fingers = (spread: number) => [-1, 1].map((side, id) => ({ id, x: spot.x + side * spread, y: spot.y }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(120) });
  for (const spread of [100, 90, 80])
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(spread) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await eventually(async () => (await zoomOf(view)) / wheeled).toBeCloseTo(2 / 3, 1);
  await expectStill();
});

test("the usual keys, wherever the focus is", async () => {
  const { view, chat } = await fixture.display(await book(6));
  const { keyboard } = chat.page;
  await pages(view).focus();
  const turns = { Space: 2, PageDown: 3, ArrowRight: 4, "Shift+Space": 3, PageUp: 2, End: 6, ArrowLeft: 5, Home: 1 };
  for (const [key, page] of Object.entries(turns)) {
    await keyboard.press(key);
    await shownPage(view.frame, page, 1);
  }
  await press(view.frame, "Fullscreen");
  await pageField(view).waitFor();
  for (const [key, zoom] of [
    ["+", 150],
    ["Control+=", 200],
    ["Control+0", 125],
    ["-", 100],
    ["Control+-", 75],
    ["0", 125],
  ] as const) {
    await keyboard.press(key);
    await eventually(() => zoomOf(view)).toBe(zoom);
  }
  await keyboard.press("ArrowDown");
  await eventually(() => pages(view).evaluate((pane) => pane.scrollTop)).toBe(48);
  await keyboard.press("PageDown");
  await eventually(() => pages(view).evaluate((pane) => pane.scrollTop)).toBeGreaterThan(500);
  await keyboard.press("Shift+R");
  await view.frame.locator('[data-turns="3"]').first().waitFor();
  await keyboard.press("Control+f");
  await keyboard.type("r+");
  expect(await view.frame.getByRole("searchbox").inputValue()).toBe("r+");
  await keyboard.press("Escape");
  await keyboard.press("Escape");
  await view.frame.getByRole("button", { name: "Fullscreen", exact: true }).waitFor();
});

test("a document taller than a browser's largest element scrolls from end to end, at the wheel's own pace", async () => {
  const pdf = await PDFDocument.create();
  const { context } = pdf;
  const Parent = pdf.catalog.get(PDFName.of("Pages"));
  const leaf = () => context.register(context.obj({ Type: "Page", Parent, MediaBox: [0, 0, 400, 6000] }));
  pdf.catalog.Pages().set(PDFName.of("Kids"), context.obj(Array.from({ length: 4000 }, leaf)));
  pdf.catalog.Pages().set(PDFName.of("Count"), context.obj(4000));
  const { view } = await fixture.display(await pdf.save({ addDefaultPage: false }), { page: 3900 }, FULLSCREEN);
  const page = await shownPage(view.frame, 3900, 1);
  const top = (await boundsOf(page)).y;
  expect(top - (await boundsOf(pages(view))).y).toBeCloseTo(12, 0);

  // Far enough to pass a point where the strip is moved under the pane.
  const shifts = await pages(view).evaluate(async (pane) => {
    let shifts = 0;
    for (let step = 0; step < 25; step++) {
      const wanted = pane.scrollTop + 1001.2;
      pane.scrollTop = wanted;
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
      if (Math.abs(pane.scrollTop - wanted) > 2) shifts++;
    }
    return shifts;
  });
  expect(shifts).toBeGreaterThan(0);
  expect(Math.abs((await boundsOf(await shownPage(view.frame, 3902, 1))).y - (top + 2 * 10_012 - 25_030))).toBeLessThan(
    25,
  );

  for (const [share, number] of [
    [1, 4000],
    [0.5, 2000],
    [0, 1],
  ] as const) {
    await pages(view).evaluate((pane, part) => pane.scrollTo(0, pane.scrollHeight * part), share);
    await eventually(async () => Math.abs(Number(await pageField(view).inputValue()) - number)).toBeLessThanOrEqual(
      share === 0.5 ? 1 : 0,
    );
  }
  expect(await button(view.frame, "Previous page").isDisabled()).toBe(true);
});
