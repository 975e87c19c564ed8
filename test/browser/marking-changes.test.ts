import { expect, test } from "vitest";
import { errorToText, GalleyError } from "../../shared/errors.ts";
import { formBuilder, row, str } from "../support/forms.ts";
import { qpdf } from "../support/judges.ts";
import { signedPayslips } from "../support/signing.ts";
import { barPages } from "./documents.ts";
import {
  agentEdits,
  annotationsIn,
  drag,
  exactButton,
  expectNear,
  firstPage,
  markUp,
  pick,
  ROOMY,
  sheets,
  storedPdf,
} from "./editing.ts";
import { button, choose, drawnPage, eventually, press, useHost } from "./fixture.ts";
import { invoice } from "./invoices.ts";

const fixture = useHost();
const typesIn = (pdf: Uint8Array, page = 1) => annotationsIn(pdf, page).map(({ type }) => type);

test("the agent's annotations are moved, resized, recoloured, reworded and deleted", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  await agentEdits(
    fixture,
    id,
    { type: "rectangle", page: 1, box: { x: 50, y: 150, width: 100, height: 50 } },
    { type: "note", page: 1, box: { x: 300, y: 50, width: 20, height: 20 }, text: "Check this" },
  );
  const frame = page.getByRole("button", { name: "Rectangle" });
  await frame.waitFor();
  await drag(page, [100, 175], [150, 225]);
  expectNear(annotationsIn(await storedPdf(fixture, id, 3))[0].box, { x: 100, y: 200, width: 100, height: 50 });
  await drag(page, [202, 252], [252, 272]);
  expectNear(annotationsIn(await storedPdf(fixture, id, 4))[0].box, { x: 100, y: 200, width: 150, height: 70 });
  await frame.press("ArrowUp");
  await choose(view.frame, "Black");
  const [rectangle] = annotationsIn(await storedPdf(fixture, id, 6));
  expectNear(rectangle.box, { y: 196 }, 2);
  expect(rectangle.entries["/C"]).toEqual([0, 0, 0]);

  await page.getByRole("button", { name: 'Note "Check this"' }).dblclick();
  await view.frame.getByRole("textbox", { name: "Note" }).fill("Checked");
  await frame.click();
  await chat.page.keyboard.press("Delete");
  expect(annotationsIn(await storedPdf(fixture, id, 8))).toMatchObject([{ type: "Text", text: "Checked" }]);
});

test("an annotation that came with the file is reworded and deleted", async () => {
  const { annotation, save } = await formBuilder();
  annotation(row(2, 20), { Subtype: "Text", Contents: str("From the file"), T: str("Example Ltd") });
  const { id, view, page, chat } = await markUp(fixture, await save());
  await page.getByRole("button", { name: 'Note "From the file"' }).press("Space");
  await view.frame.getByText("by Example Ltd").waitFor();
  await pick(view, "Edit text");
  await view.frame.getByRole("textbox", { name: "Note" }).fill("Seen");
  await chat.page.keyboard.press("Control+Enter");
  expect(annotationsIn(await storedPdf(fixture, id, 2))).toMatchObject([{ text: "Seen" }]);
  await pick(view, "Delete");
  expect(typesIn(await storedPdf(fixture, id, 3))).toEqual([]);
});

test("what is drawn stays on screen until its revision is, and quick edits all arrive in order", async () => {
  const { id, view, page } = await markUp(fixture, await sheets());
  const held = view.hold("edit_pdf");
  await pick(view, "Rectangle");
  await drag(page, [40, 150], [90, 200]);
  await page.evaluate((element) => {
    const countEachFrame = () => {
      const shown = element.querySelectorAll(".sketch").length + Number(element.getAttribute("data-revision")) - 1;
      document.body.dataset.shown = `${document.body.dataset.shown ?? 1} ${shown}`;
      requestAnimationFrame(countEachFrame);
    };
    countEachFrame();
  });
  await drag(page, [140, 150], [190, 200]);
  await drag(page, [240, 150], [290, 200]);
  await eventually(() => page.locator(".sketch").count()).toBe(3);
  await held.release();
  await drawnPage(view.frame, 1, 4);

  const counts = (await view.frame.locator("body").getAttribute("data-shown")).split(" ").map(Number);
  expect(counts.filter((count, index) => count !== counts[index - 1])).toEqual([1, 2, 3]);
  const lefts = annotationsIn(await storedPdf(fixture, id, 4)).map(({ box }) => Math.round(box.x / 10) * 10);
  expect(lefts).toEqual([40, 140, 240]);
});

test("undo and redo take the person's edits only, by button and by key", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  expect(await exactButton(view, "Undo").isDisabled()).toBe(true);
  await pick(view, "Rectangle");
  await drag(page, [40, 150], [90, 200]);
  await pick(view, "Ellipse");
  await drag(page, [140, 150], [190, 200]);
  await storedPdf(fixture, id, 3);
  await agentEdits(fixture, id, { type: "highlight", quote: "thirty" });
  await chat.page.keyboard.press("Control+z");
  await pick(view, "Undo");
  expect(typesIn(await storedPdf(fixture, id, 6))).toEqual(["Highlight"]);
  await chat.page.keyboard.press("Control+Shift+z");
  await pick(view, "Redo");
  expect(typesIn(await storedPdf(fixture, id, 8)).sort()).toEqual(["Circle", "Highlight", "Square"]);
  await pick(view, "Undo");
  expect(typesIn(await storedPdf(fixture, id, 9)).sort()).toEqual(["Highlight", "Square"]);
});

test("Adjust's Undo takes back the adjustment and leaves a later edit", async () => {
  const { id, view } = await fixture.open({ html: barPages(1) }, { ...ROOMY, context: { displayMode: "fullscreen" } });
  const before = (await fixture.stored(id)).format;
  await press(view.frame, "Adjust");
  await choose(view.frame, "Letter");
  await drawnPage(view.frame, 1, 2);
  await press(view.frame, "Mark up");
  await pick(view, "Rectangle");
  await drag(firstPage(view), [100, 100], [200, 150]);
  await press(view.frame, "Adjust");
  await pick(view, "Undo");
  expect(typesIn(await storedPdf(fixture, id, 4))).toEqual(["Square"]);
  expect((await fixture.stored(id)).format).toEqual(before);
  await eventually(() => exactButton(view, "Undo").isDisabled()).toBe(true);
});

test("a refused edit says why, keeps what was typed, holds Download back and can be tried again", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets());
  const text = errorToText(new GalleyError("busy", "Galley is busy."));
  const passOn = view.intercept;
  view.intercept = async (call, forward) =>
    call.name === "edit_pdf" ? { isError: true, content: [{ type: "text", text }] } : forward();
  await pick(view, "Text");
  await drag(page, [40, 200]);
  await chat.page.keyboard.type("Keep me");
  await chat.page.keyboard.press("Escape");
  const alert = view.frame.getByRole("alert").getByText("Not saved. Galley is busy.");
  await alert.waitFor();
  await press(view.frame, "Download");
  await eventually(() => view.callsTo("edit_pdf").length).toBe(2);
  await alert.waitFor();
  expect(await page.locator(".sketch").textContent()).toBe("Keep me");
  expect(view.downloads).toEqual([]);

  view.intercept = passOn;
  await pick(view, "Try again");
  expect(annotationsIn(await storedPdf(fixture, id, 2))).toMatchObject([{ text: "Keep me" }]);
});

test("if the pages moved meanwhile, nothing is stored until the person has looked", async () => {
  const { id, view, page, chat } = await markUp(fixture, await sheets(2));
  await pick(view, "Note");
  await drag(page, [200, 200]);
  await chat.page.keyboard.type("About sheet 1");
  await agentEdits(fixture, id, { type: "reorder_pages", pages: [2, 1] });
  await chat.page.keyboard.press("Escape");
  await view.frame.getByRole("alert").getByText("The pages were changed elsewhere").waitFor();
  await drawnPage(view.frame, 1, 2);
  await pick(view, "Discard");
  await eventually(() => page.locator(".sketch").count()).toBe(0);
  expect(typesIn(await storedPdf(fixture, id, 2))).toEqual([]);
});

test("an edit that breaks a digital signature is stored only once the person agrees", async () => {
  const { id, view, page } = await markUp(fixture, await signedPayslips({ level: 1 }));
  const question = view.frame.getByRole("alert").getByText("breaks the signature");
  await pick(view, "Rectangle");
  await drag(page, [40, 40], [90, 90]);
  await question.waitFor();
  await pick(view, "Discard");
  await drag(page, [140, 40], [190, 90]);
  await question.waitFor();
  expect((await fixture.stored(id)).revision).toBe(1);
  await pick(view, "Break the signature");
  expect(typesIn(await storedPdf(fixture, id, 2)).filter((type) => type === "Square")).toEqual(["Square"]);
  expect(view.callsTo("edit_pdf").map((call) => call.break_signature)).toEqual([undefined, undefined, true]);
});

test("a PDF whose author bars comments asks for the owner password, and keeps what was drawn", async () => {
  const barred = qpdf(await sheets(), ["--encrypt", "", "owner", "256", "--modify=none", "--", "-"]);
  const { id, view, page } = await markUp(fixture, barred);
  await pick(view, "Rectangle");
  await drag(page, [40, 150], [90, 200]);
  await view.frame.getByRole("alert").getByText("does not allow comments").waitFor();
  await view.frame.getByLabel("Owner password").fill("owner");
  await pick(view, "Try again");
  expect(typesIn(await storedPdf(fixture, id, 2))).toEqual(["Square"]);
});

test("once a document is finalized, an edit under way is refused and no more are offered", async () => {
  const { id, view, chat } = await fixture.open(invoice(), { ...ROOMY, context: { displayMode: "fullscreen" } });
  await press(view.frame, "Mark up");
  await pick(view, "Rectangle");
  view.intercept = async ({ name }, forward) => {
    if (name === "edit_pdf") await fixture.galley.ok("finalize_document", { document_id: id, base_revision: 1 });
    return forward();
  };
  await drag(firstPage(view), [100, 100], [200, 150]);
  await view.frame.locator(".notice").getByText("finalized elsewhere").waitFor();
  await chat.page.keyboard.press("Control+z");
  await view.flush();
  expect(await button(view.frame, "Mark up").or(view.frame.locator(".edit-panel, .edit-layer")).count()).toBe(0);
  expect(view.callsTo("edit_pdf")).toHaveLength(1);
});
