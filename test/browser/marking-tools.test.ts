import sharp from "sharp";
import { expect, test } from "vitest";
import { popplerPage } from "../support/judges.ts";
import {
  annotationsIn,
  drag,
  exactButton,
  expectNear,
  markUp,
  onScreen,
  pick,
  ROOMY,
  sheets,
  storedPdf,
} from "./editing.ts";
import { choose, drawnPage, eventually, useHost } from "./fixture.ts";

const fixture = useHost();
const isGreen = ([red, green, blue]: number[]) => green > red + 50 && green > blue + 30;

test("selected or typed words are highlighted, underlined and struck out", async () => {
  const { id, view, page } = await markUp(fixture, await sheets());
  await page.getByText("The buyer").waitFor();
  await drag(page, [41, 95], [103, 95]);
  await pick(view, "Highlight");
  await (await drawnPage(view.frame, 1, 2)).getByText("Sheet").waitFor();
  await pick(view, "Underline");
  await drag(page, [41, 42], [102, 42]);
  await drawnPage(view.frame, 1, 3);
  await pick(view, "Strike out");
  await view.frame.getByLabel("Words on this page").fill("thirty");
  await view.frame.getByLabel("Words on this page").press("Enter");

  const pdf = await storedPdf(fixture, id, 4);
  expect(annotationsIn(pdf).map(({ type }) => type)).toEqual(["Highlight", "Underline", "StrikeOut"]);
  const { annotations } = await fixture.galley.ok("read_marks", { document_id: id, pages: [1] });
  expect(annotations.map(({ quote }) => quote)).toEqual(["The buyer", "Sheet", "thirty"]);
  const isYellow = ([red, , blue]: number[]) => red > 200 && blue < 180;
  expect((await popplerPage(pdf)).shareOf({ x: 42, y: 90, width: 58, height: 10 }, isYellow)).toBeGreaterThan(0.5);
});

test("a highlight's revision may arrive while the next passage is being selected", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  await page.getByText("The buyer").waitFor();
  const held = view.hold("edit_pdf");
  await pick(view, "Highlight");
  await drag(page, [41, 42], [102, 42]);
  await chat.page.mouse.move(...(await onScreen(page, [41, 95])));
  await chat.page.mouse.down();
  await chat.page.mouse.move(...(await onScreen(page, [60, 95])));
  await held.release();
  await drawnPage(view.frame, 1, 2);
  await chat.page.mouse.move(...(await onScreen(page, [103, 95])));
  await chat.page.mouse.up();

  await storedPdf(fixture, id, 3);
  const { annotations } = await fixture.galley.ok("read_marks", { document_id: id, pages: [1] });
  expect(annotations.map(({ quote }) => quote)).toEqual(["Sheet", "The buyer"]);
});

test("shapes land where they are dragged, in the chosen colour, and strokes in a run make one drawing", async () => {
  const { id, view, page } = await markUp(fixture, await sheets());
  await pick(view, "Rectangle");
  await choose(view.frame, "Green");
  await drag(page, [140, 200], [40, 150]);
  await pick(view, "Ellipse");
  await drag(page, [200, 150], [300, 200]);
  await pick(view, "Line");
  await drag(page, [40, 230], [140, 250]);
  await pick(view, "Arrow");
  await drag(page, [300, 250], [200, 230]);
  await pick(view, "Draw");
  await page.page().clock.install();
  await page.page().clock.pauseAt(Date.now() + 60_000);
  await drag(page, [40, 300], [60, 340], [80, 300]);
  await drag(page, [100, 300], [100, 340]);
  await page.page().clock.resume();

  const pdf = await storedPdf(fixture, id, 6);
  const [rectangle, ellipse, line, arrow, ink] = annotationsIn(pdf);
  expect(annotationsIn(pdf).map(({ type }) => type)).toEqual(["Square", "Circle", "Line", "Line", "Ink"]);
  expectNear(rectangle.box, { x: 40, y: 150, width: 100, height: 50 });
  expectNear(ellipse.box, { x: 200, y: 150, width: 100, height: 50 });
  expectNear(line.entries["/L"], { 0: 40, 1: 170, 2: 140, 3: 150 });
  expectNear(arrow.entries["/L"], { 0: 300, 2: 200 });
  expect(ink.entries["/InkList"]).toHaveLength(2);
  expect((await popplerPage(pdf)).shareOf({ x: 50, y: 147, width: 80, height: 7 }, isGreen)).toBeGreaterThan(0.1);
});

test("a note and a text are typed in place, in any script, and an empty one makes nothing", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  await pick(view, "Note");
  await drag(page, [300, 50]);
  await chat.page.keyboard.press("Escape");
  await pick(view, "Note");
  await drag(page, [300, 100]);
  await chat.page.keyboard.type("Too long?");
  await pick(view, "Text");
  await drag(page, [40, 200]);
  await chat.page.keyboard.insertText("Привет 日本語\nمرحبا\nthird");
  await chat.page.keyboard.press("Escape");

  const pdf = await storedPdf(fixture, id, 3);
  const [note, text] = annotationsIn(pdf);
  expect(note).toMatchObject({ type: "Text", text: "Too long?" });
  expectNear(note.box, { x: 290, y: 90 });
  expect(text).toMatchObject({ type: "FreeText", text: "Привет 日本語\nمرحبا\nthird" });
  expect((await popplerPage(pdf)).shareOf({ x: 40, y: 220, width: 30, height: 14 })).toBeGreaterThan(0.05);
  expect(await view.frame.locator("#panel").isVisible()).toBe(true);
});

test("a stamp, a shrunk photo and a drawn signature are placed, and the signature is remembered", async () => {
  const { id, view, page } = await markUp(fixture, await sheets());
  await pick(view, "Stamp");
  await pick(view, "Paid");
  await drag(page, [300, 50]);
  await pick(view, "Stamp");
  await view.frame.getByLabel("Stamp's text").fill("Geprüft");
  await drag(page, [300, 150]);

  await pick(view, "Image");
  const noise = { type: "gaussian", mean: 128, sigma: 40 } as const;
  const photo = sharp({ create: { width: 2400, height: 1200, channels: 3, background: "#000", noise } });
  const chooser = view.frame.locator("input[type=file]");
  await chooser.setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("not a picture") });
  await view.frame.locator(".notice").getByText("Choose a PNG or JPEG").waitFor();
  await chooser.setInputFiles({ name: "a.jpg", mimeType: "image/jpeg", buffer: await photo.jpeg().toBuffer() });
  await view.frame.getByAltText("To be placed").waitFor();
  await drag(page, [40, 150], [140, 250]);

  await pick(view, "Signature");
  await view.frame.getByText("a picture of your signature, not a digital signature").waitFor();
  await drag(view.frame.getByRole("application", { name: "Signature pad" }), [40, 300], [150, 100], [350, 300]);
  await pick(view, "Use it");
  await drag(page, [100, 320]);
  await pick(view, "Signature");
  await drag(page, [300, 320]);

  const pdf = await storedPdf(fixture, id, 6);
  const [paid, own, image, first, second] = annotationsIn(pdf);
  expect([paid.text, own.text]).toEqual(["Paid", "Geprüft"]);
  expectNear(image.box, { x: 40, y: 150, width: 100, height: 50 });
  expect(JSON.stringify(view.callsTo("edit_pdf")[2]).length).toBeLessThan(710_000);
  const drawn = await popplerPage(pdf);
  expect(drawn.shareOf(image.box)).toBeGreaterThan(0.9);
  expectNear(second.box, { x: first.box.x + 200, width: first.box.width });
  expect(drawn.shareOf(second.box)).toBeGreaterThan(0.01);
});

test("the keyboard alone draws a shape and writes a note", async () => {
  const { id, view, chat } = await markUp(fixture, await sheets());
  const keys = async (...names: string[]) => {
    for (const name of names) await chat.page.keyboard.press(name);
  };
  await exactButton(view, "Rectangle").press("Enter");
  await view.frame.getByRole("application", { name: "Rectangle on page 1" }).focus();
  await keys("Enter", "ArrowLeft", "Escape", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "ArrowRight");
  await keys("ArrowDown", "ArrowDown", "Enter");
  await exactButton(view, "Note").press("Enter");
  await view.frame.getByRole("application", { name: "Note on page 1" }).press("Enter");
  await view.frame.getByRole("textbox", { name: "Note" }).waitFor();
  await keys("O", "K", "Control+Enter");

  const [rectangle, note] = annotationsIn(await storedPdf(fixture, id, 3));
  expectNear(rectangle.box, { x: 200, y: 200, width: 30, height: 20 });
  expect(note.text).toBe("OK");
});

test("a pen draws in the right place on a page that the viewer has turned", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  await view.frame.getByRole("region", { name: "Document" }).press("r");
  await view.frame.locator('[data-turns="1"]').waitFor();
  await pick(view, "Arrow");
  const input = await chat.page.context().newCDPSession(chat.page);
  const pen = async (type: "mousePressed" | "mouseMoved" | "mouseReleased", spot: [number, number]) => {
    const [x, y] = await onScreen(page, spot);
    const buttons = type === "mouseReleased" ? 0 : 1;
    await input.send("Input.dispatchMouseEvent", { type, x, y, button: "left", buttons, pointerType: "pen" });
  };
  await pen("mousePressed", [300, 50]);
  await pen("mouseMoved", [100, 150]);
  await pen("mouseReleased", [100, 150]);
  expectNear(annotationsIn(await storedPdf(fixture, id, 2))[0].entries["/L"], { 0: 50, 1: 300, 2: 150, 3: 100 });
});

test("a finger draws and places a note", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets(), { tab: { ...ROOMY.tab, hasTouch: true } });
  const input = await chat.page.context().newCDPSession(chat.page);
  await pick(view, "Line");
  for (const [type, spot] of [
    ["touchStart", [50, 300]],
    ["touchMove", [80, 250]],
    ["touchMove", [100, 150]],
  ] as const) {
    const [x, y] = await onScreen(page, [...spot]);
    await input.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
  }
  await view.flush();
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await pick(view, "Note");
  await chat.page.touchscreen.tap(...(await onScreen(page, [200, 200])));
  await eventually(() => view.frame.locator("textarea:focus").count()).toBe(1);
  await chat.page.keyboard.insertText("By touch");
  await pick(view, "Select");

  const [line, note] = annotationsIn(await storedPdf(fixture, id, 3));
  expectNear(line.entries["/L"], { 0: 50, 1: 100, 2: 100, 3: 250 });
  expect(note.text).toBe("By touch");
});
