import { expect, test } from "vitest";
import { mapSides } from "../../shared/paper.ts";
import { barPages } from "./documents.ts";
import {
  button,
  choose,
  drawnPage,
  eventually,
  expectLeftMargin,
  expectLinkTo,
  marginSlider,
  press,
  shownPage,
  useHost,
} from "./fixture.ts";

const fixture = useHost();
const isDraft = (args: Record<string, unknown>) => "draft" in args;

async function openControls(pages = 1) {
  const opened = await fixture.open({ html: barPages(pages) });
  await drawnPage(opened.view.frame, 1, 1);
  await press(opened.view.frame, "Adjust");
  return { ...opened, frame: opened.view.frame };
}

test("the fixed names each find one control", async () => {
  const { frame } = await openControls();
  const names = {
    button: ["Adjust", "Download", "Next page", "Previous page", "Use this version", "Undo", "Reset"],
    radio: ["A4", "Letter", "Legal", "A3", "A5", "Square"],
    slider: ["Margins", "Scale"],
  };
  for (const role of ["button", "radio", "slider"] as const) {
    for (const name of names[role]) expect(await frame.getByRole(role, { name }).count(), name).toBe(1);
  }
  expect(await frame.getByRole("radio", { name: "A4" }).isChecked()).toBe(true);
});

test("an input and change event on the slider makes one revision and one context update", async () => {
  const { view, frame, id } = await openControls();
  await marginSlider(frame).fill("40");
  await expectLeftMargin(await drawnPage(frame, 1, 2), 40);

  const margins = mapSides(() => "40mm");
  expect(view.callsTo("rerender_pdf")).toEqual([{ document_id: id, base_revision: 1, format: { margins } }]);
  const stored = await fixture.stored(id);
  await eventually(() => view.contexts.length).toBe(1);
  expect(stored.adjustments).not.toEqual([]);
  await expectLinkTo(stored, view.contexts[0]);
  for (const part of [id, "revision 2", "1 page", ...stored.adjustments]) {
    expect(view.contexts[0]).toContain(part);
  }
});

test("a drag shows drafts, one in flight, and stores nothing until the pointer lifts", async () => {
  const { chat, view, frame, id } = await openControls();
  const track = await marginSlider(frame).boundingBox();
  if (!track) throw new Error("No slider");
  const firstDraft = view.hold("draw_pages", isDraft);
  const { mouse } = chat.page;
  await chat.page.clock.install();
  await mouse.move(track.x + track.width * 0.5, track.y + track.height / 2);
  await mouse.down();
  await mouse.move(track.x + track.width + 5, track.y + track.height / 2, { steps: 8 });
  await firstDraft.arrived;
  await view.flush();
  expect(view.callsTo("draw_pages").filter(isDraft)).toHaveLength(1);

  const lastDraft = view.hold("draw_pages", isDraft);
  await firstDraft.release();
  await shownPage(frame, 1, "draft");
  await lastDraft.release();
  await eventually(() => expectLeftMargin(frame.locator("[data-page]"), 50)).toBeUndefined();
  expect(view.callsTo("draw_pages").filter(isDraft)).toHaveLength(2);
  expect(view.contexts).toEqual([]);

  await chat.page.clock.runFor(2000);
  await view.flush();
  expect(view.callsTo("rerender_pdf")).toEqual([]);

  await mouse.up();
  await expectLeftMargin(await drawnPage(frame, 1, 2), 50);
  expect((await fixture.stored(id)).revision).toBe(2);
});

test("a run of key presses makes one revision", async () => {
  const { chat, view, frame, id } = await openControls();
  await chat.page.clock.install({ time: 0 });
  await chat.page.clock.pauseAt(60_000);
  await marginSlider(frame).focus();
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight"]) await chat.page.keyboard.press(key);
  await chat.page.clock.resume();
  await expectLeftMargin(await drawnPage(frame, 1, 2), 3);
  expect(view.callsTo("rerender_pdf")).toHaveLength(1);
  expect((await fixture.stored(id)).format.margins.top).toBe("3mm");
});

test("each control sends only its own field", async () => {
  const { view, frame, id } = await openControls();
  const type = async (name: string, value: string) => {
    const field = frame.getByRole("spinbutton", { name });
    await field.fill(value);
    await field.press("Enter");
  };
  const steps: [() => Promise<void>, object][] = [
    [() => choose(frame, "Landscape"), { preset: "a4-landscape" }],
    [() => choose(frame, "Letter"), { preset: "letter-landscape" }],
    [() => type("Left margin", "32.5"), { margins: { left: "32.5mm" } }],
    [() => frame.getByRole("slider", { name: "Scale" }).fill("80"), { scale: 0.8 }],
    [() => type("Width", "120"), { preset: "custom", width: "120mm", height: "215.9mm" }],
    [() => choose(frame, "Landscape"), { preset: "custom", width: "215.9mm", height: "120mm" }],
    [() => choose(frame, "Square"), { preset: "square" }],
  ];
  for (const [index, [act, format]] of steps.entries()) {
    await act();
    await shownPage(frame, 1, index + 2);
    expect(view.callsTo("rerender_pdf").at(-1)).toEqual({ document_id: id, base_revision: index + 1, format });
  }
  await expectLeftMargin(await drawnPage(frame, 1, 8), 32.5);
  expect(await frame.getByRole("radio", { name: "Landscape" }).isDisabled()).toBe(true);
});

test("a typed number counts after a pause, but not while it is out of range", async () => {
  const { chat, view, frame } = await openControls();
  const width = frame.getByRole("spinbutton", { name: "Width" });
  await chat.page.clock.install();
  await width.fill("1");
  await chat.page.clock.runFor(2000);
  await view.flush();
  expect(await width.inputValue()).toBe("1");
  expect(view.callsTo("rerender_pdf")).toEqual([]);
  await width.fill("150");
  await expectLeftMargin(await drawnPage(frame, 1, 2), 15, 150);
  expect(await frame.getByRole("radio", { name: "A4" }).isChecked()).toBe(false);
});

test("the old page stays until the new one is ready, and the place is kept", async () => {
  const { view, frame } = await openControls(3);
  await press(frame, "Next page");
  await drawnPage(frame, 2, 1);
  const pictures = view.hold("draw_pages", (args) => args.revision === 2);
  await choose(frame, "A5");
  await pictures.arrived;
  await expectLeftMargin(await drawnPage(frame, 2, 1), 15);
  await pictures.release();
  const page = await drawnPage(frame, 2, 2);
  await expectLeftMargin(page, 15, 148);
  expect(await page.textContent()).toContain("Sheet 2");
});

test("a late draft never replaces the stored revision", async () => {
  const { view, frame } = await openControls();
  const late = view.hold("draw_pages", isDraft);
  await marginSlider(frame).fill("5");
  await late.arrived;
  await marginSlider(frame).fill("45");
  await eventually(() => view.contexts.at(-1)).toContain("45mm");
  await late.release();
  await view.flush();
  const page = frame.locator("[data-page]");
  expect(await page.getAttribute("data-revision")).not.toBe("draft");
  await expectLeftMargin(page, 45);
});

test("a late revision never replaces a newer draft or moves the slider back", async () => {
  const { view, frame } = await openControls();
  const late = view.hold("rerender_pdf");
  const next = view.hold("rerender_pdf");
  await marginSlider(frame).fill("5");
  await late.arrived;
  await marginSlider(frame).fill("45");
  await eventually(() => expectLeftMargin(frame.locator("[data-page]"), 45)).toBeUndefined();
  await late.release();
  await next.arrived;
  await expectLeftMargin(await shownPage(frame, 1, "draft"), 45);
  expect(await marginSlider(frame).inputValue()).toBe("45");
  await next.release();
  await expectLeftMargin(await drawnPage(frame, 1, 3), 45);
});

test("undo steps back through the changes, and reset takes back all", async () => {
  const { view, frame } = await openControls();
  expect(await button(frame, "Undo").isDisabled()).toBe(true);
  expect(await button(frame, "Reset").isDisabled()).toBe(true);
  await marginSlider(frame).fill("30");
  await shownPage(frame, 1, 2);
  await choose(frame, "A5");
  await shownPage(frame, 1, 3);

  await press(frame, "Reset");
  await expectLeftMargin(await shownPage(frame, 1, 4), 15);
  await eventually(() => view.contexts.at(-1)).toContain("No change made in the viewer is in effect");
  await press(frame, "Undo");
  await expectLeftMargin(await shownPage(frame, 1, 5), 30, 148);
  await press(frame, "Undo");
  await expectLeftMargin(await shownPage(frame, 1, 6), 30);
  await press(frame, "Undo");
  await expectLeftMargin(await shownPage(frame, 1, 7), 15);
  expect(await button(frame, "Undo").isDisabled()).toBe(true);
});

test("a refused change says why and puts the controls back", async () => {
  const { view, frame } = await openControls();
  const field = frame.getByRole("spinbutton", { name: "Left margin" });
  await field.fill("400");
  await field.press("Enter");
  await frame
    .locator(".notice")
    .getByText(/The change was not made.*margin/)
    .waitFor();
  await eventually(() => field.inputValue()).toBe("15");
  await expectLeftMargin(await drawnPage(frame, 1, 1), 15);
  expect(view.contexts).toEqual([]);
});

test.each([
  { agent: { format_preset: "a3" }, revision: 2, width: 297, word: "Sheet 1", notices: 1 },
  { agent: { html: barPages(1, "Revised") }, revision: 3, width: 148, word: "Revised 1", notices: 0 },
])(
  "a change that crosses the agent's ends on revision $revision",
  async ({ agent, revision, width, word, notices }) => {
    const { view, frame, id } = await openControls();
    view.intercept = async ({ name }, forward) => {
      if (name === "rerender_pdf") await fixture.render({ document_id: id, ...agent });
      return forward();
    };
    await choose(frame, "A5");
    const page = await drawnPage(frame, 1, revision);
    expect(await page.textContent()).toContain(word);
    expect(await frame.locator(".notice", { hasText: "The change was not made" }).count()).toBe(notices);
    expect(await frame.getByRole("spinbutton", { name: "Width" }).inputValue()).toBe(String(width));
  },
);

test("closing the view stores a change that has not settled", async () => {
  const { view, frame, id } = await openControls();
  await marginSlider(frame).dispatchEvent("pointerdown", { button: 0 });
  await marginSlider(frame).evaluate((slider: HTMLInputElement) => {
    slider.value = "33";
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await view.send("teardownResource", {});
  expect((await fixture.stored(id)).format.margins.left).toBe("33mm");
});
