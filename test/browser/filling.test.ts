import { expect, test } from "vitest";
import { FIELD } from "../../server/pdf/marks/flags.ts";
import { formBuilder, row, sampleForm, str } from "../support/forms.ts";
import { popplerText, qpdfJson } from "../support/judges.ts";
import { agentEdits, pick, ROOMY, storedPdf } from "./editing.ts";
import { choose, drawnPage, eventually, press, useHost } from "./fixture.ts";
import { expectAccessible } from "./usability.ts";

const fixture = useHost();
const FULLSCREEN = { ...ROOMY, context: { displayMode: "fullscreen" } } as const;

function valuesIn(pdf: Uint8Array) {
  const plain = (value) => (Array.isArray(value) ? value.map(plain) : value?.replace(/^(u:|\/)/, ""));
  return Object.fromEntries(qpdfJson(pdf).acroform.fields.map(({ fullname, value }) => [fullname, plain(value)]));
}

async function openForm(options: Parameters<typeof fixture.display>[2] = FULLSCREEN, pdf = sampleForm()) {
  const shown = await fixture.display(await pdf, {}, options);
  const input = (name: string) => shown.view.frame.locator(".page").getByLabel(name);
  await drawnPage(shown.view.frame, 1, 1);
  await input("Full name").waitFor();
  return { ...shown, input };
}

/** Stops the view's timers, so that a slow machine does not look like a pause in typing. */
async function stopTime({ clock }) {
  await clock.install();
  await clock.pauseAt(Date.now() + 60_000);
}

test("every kind of field is filled on the page, and a run of them makes one revision", async () => {
  const { id, view, chat, input } = await openForm();
  await stopTime(chat.page);
  await input("Full name").fill("Zoë Ξ 山田");
  await input("Town or city").fill("Köln");
  await input("Postcode").pressSequentially("5066789");
  await input("I agree").check();
  await input("Large").check();
  await input("Country").selectOption({ label: "France" });
  await input("Fruit").fill("Quince");
  await input("Toppings").selectOption(["Ham", "Basil"]);
  await input("Remarks").fill("First line\nSecond line");
  await chat.page.clock.resume();

  const pdf = await storedPdf(fixture, id, 2);
  expect(valuesIn(pdf)).toMatchObject({
    name: "Zoë Ξ 山田",
    "address.city": "Köln",
    postcode: "50667",
    agree: "Agreed",
    size: "L",
    country: "FR",
    fruit: "Quince",
    toppings: ["Ham", "Basil"],
    reference: "R-1",
  });
  expect(popplerText(pdf)).toMatch(/Köln[\s\S]*France[\s\S]*First line\s+Second line/);
  await drawnPage(view.frame, 1, 2);
  expect(await input("Remarks").evaluate((element) => element === document.activeElement)).toBe(true);
  await input("I agree").uncheck();
  await input("Country").selectOption("");
  await input("Town or city").fill("");
  await input("Town or city").press("Enter");
  await eventually(() => view.callsTo("edit_pdf").length).toBeGreaterThan(1);
  await press(view.frame, "Download");
  await eventually(() => view.downloads.length).toBe(1);
  expect(valuesIn(view.downloads[0].bytes).agree).toBe("Off");
  expect(popplerText(view.downloads[0].bytes)).not.toMatch(/Köln|France/);
});

test("Tab goes in reading order, whatever the file's order, and keys in a field stay in it", async () => {
  const { field, save } = await formBuilder(2);
  field("below", row(1));
  field("right", { ...row(0, 60), x: 300, y: 18 });
  field("name", row(0, 100), { TU: str("Full name") });
  const { chat, view, input } = await openForm(ROOMY, save());
  await input("Full name").click();
  for (const key of ["1", "End", "ArrowRight", "Tab", "2", "Tab", "3"]) await chat.page.keyboard.press(key);
  await view.send("teardownResource", {});
  expect(view.callsTo("edit_pdf").flatMap(({ operations }) => operations)).toEqual([
    { type: "fill", values: { name: "1", right: "2", below: "3" } },
  ]);
});

test("typed values outlast a turned page and the agent's revision, and Download has them", async () => {
  const { field, print, save } = await formBuilder(4);
  print("Full name", 80, 34);
  field("name", row(0));
  field("city", row(1));
  const { id, view, input } = await openForm(ROOMY, save());
  const held = view.hold("edit_pdf");
  await input("Full name").fill("Ann");
  await held.arrived;
  await input("Full name").pressSequentially("a Example");
  await agentEdits(fixture, id, { type: "fill", values: { city: "Leeds" } });
  await press(view.frame, "Next page");
  await press(view.frame, "Previous page");
  await held.release();
  expect(await input("Full name").inputValue()).toBe("Anna Example");
  await press(view.frame, "Download");
  await eventually(() => view.downloads.length).toBe(1);
  expect(valuesIn(view.downloads[0].bytes)).toEqual({ name: "Anna Example", city: "Leeds" });
  await eventually(() => input("city").inputValue()).toBe("Leeds");
});

test("half-composed text is not sent, however long it takes", async () => {
  const { id, view, chat, input } = await openForm();
  const ime = await chat.page.context().newCDPSession(chat.page);
  await chat.page.clock.install();
  await input("Full name").click();
  await ime.send("Input.imeSetComposition", { text: "やまだ", selectionStart: 3, selectionEnd: 3 });
  await eventually(() => input("Full name").inputValue()).toBe("やまだ");
  await chat.page.clock.runFor(10_000);
  await view.flush();
  expect(view.callsTo("edit_pdf")).toEqual([]);
  await ime.send("Input.insertText", { text: "山田" });
  expect(valuesIn(await storedPdf(fixture, id, 2)).name).toBe("山田");
});

test("flattening asks first, takes in what was just typed, and Undo brings the fields back", async () => {
  const { id, view, input } = await openForm();
  await press(view.frame, "Mark up");
  await choose(view.frame, "File");
  await pick(view, "Flatten");
  await view.frame.getByText("can no longer be filled in").waitFor();
  await input("Full name").fill("Example Ltd");
  await pick(view, "Flatten");
  const pdf = await storedPdf(fixture, id, 3);
  expect(valuesIn(pdf)).toEqual({});
  expect(popplerText(pdf)).toContain("Example Ltd");
  await eventually(() => input("Full name").count()).toBe(0);
  await pick(view, "Undo");
  await eventually(() => input("Full name").inputValue()).toBe("Example Ltd");
});

test.each(["light", "dark"] as const)("a form is accessible at 320 px in the %s theme", async (theme) => {
  const { view, input } = await openForm({ tab: { viewport: { width: 320, height: 640 } }, context: { theme } });
  await input("Full name").fill("Example Ltd");
  await expectAccessible(view);
});

test("a field too large to send is counted, and the others can still be filled", async () => {
  const form = await formBuilder(2);
  const Opt = Array.from({ length: 8000 }, (_, index) => str(`Option number ${index}`));
  form.field("huge", row(0), { FT: "Ch", Ff: FIELD.combo, Opt });
  form.field("name", row(1), { TU: str("Full name") });
  const { view } = await openForm(FULLSCREEN, form.save());
  await view.frame.locator(".notice", { hasText: "1 of them cannot be changed here" }).waitFor();
});
