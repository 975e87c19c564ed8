import { expect, test } from "vitest";
import { page as htmlPage } from "../support/documents.ts";
import { download } from "../support/galley.ts";
import { button, choose, drawnPage, eventually, press, shownPage, useHost } from "./fixture.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

const FULLSCREEN = { context: { displayMode: "fullscreen" }, tab: { viewport: { width: 1100, height: 760 } } } as const;

function terms(days: string, closing: string) {
  const delivery = `<h1>Terms of supply</h1><p>The buyer pays within ${days} days of delivery.</p>`;
  return htmlPage(`${delivery}<h2 style="break-before:page">Notice</h2><p>Either side may end it. ${closing}</p>`);
}

/** The assistant writes and rewrites; the person then widens the margins. */
async function openRevised(options: Parameters<typeof fixture.open>[1] = FULLSCREEN) {
  const { id } = await fixture.render({ html: terms("thirty", "Fees are not refunded."), filename: "Terms.pdf" });
  const { result } = await fixture.render({ document_id: id, html: terms("sixty", "") });
  await fixture.galley.ok("rerender_pdf", { document_id: id, format: { margins: { left: "30mm" } } });
  const view = await (await fixture.host.openChat(options?.tab)).show(result, options);
  await shownPage(view.frame, 1, 3);
  await press(view.frame, "History");
  await button(view.frame, "Revision 3 You").waitFor();
  return { id, view, frame: view.frame };
}

async function storedBytes(id: string, revision: number) {
  return download((await fixture.galley.ok("get_document", { document_id: id, revision })).url);
}

test("the history says who changed what, in a person's words", async () => {
  const { frame } = await openRevised();
  expect(await frame.locator(".history-list li").allTextContents()).toEqual([
    expect.stringMatching(/3 You .*Left margin: .* → 30mm/),
    expect.stringMatching(/2 Assistant .*Content changed/),
    expect.stringMatching(/1 Assistant .*Created/),
  ]);
});

test("an earlier revision is marked, downloads as it is, cannot be adjusted, and goes with the panel", async () => {
  const { id, view, frame } = await openRevised();
  await press(frame, "Revision 1 Assistant");
  expect(await (await drawnPage(frame, 1, 1)).textContent()).toContain("thirty");
  expect(await frame.locator(".revision-bar").textContent()).toContain("Earlier · revision 1");
  expect(await button(frame, "Adjust").isDisabled()).toBe(true);
  await press(frame, "Download");
  await eventually(() => view.downloads[0]?.bytes).toEqual(await storedBytes(id, 1));
  await press(frame, "Use this version");
  await eventually(() => view.messages[0]).toContain("earlier revision: the latest is 3");

  await press(frame, "Back to latest");
  await shownPage(frame, 1, 3);
  await press(frame, "Older revision");
  await shownPage(frame, 1, 2);
  await button(frame, "Older revision").press("Escape");
  await shownPage(frame, 1, 3);
  expect(view.contexts.join()).not.toContain("The person adjusted");
});

test("restoring makes a new revision and tells the model, and Undo has nothing to take back", async () => {
  const { id, view, frame } = await openRevised();
  await press(frame, "Revision 1 Assistant");
  await press(frame, "Restore");
  expect(await (await drawnPage(frame, 1, 4)).textContent()).toContain("thirty");
  await button(frame, "Revision 4 You").waitFor();
  expect(await storedBytes(id, 4)).toEqual(await storedBytes(id, 1));
  await eventually(() => view.contexts.at(-1)).toMatch(/revision 4[\s\S]*restored revision 1/);
  await press(frame, "Adjust");
  expect(await button(frame, "Undo").isDisabled()).toBe(true);
});

test("a final document shows its past and offers no restore", async () => {
  const { id, result } = await fixture.render({ html: terms("thirty", "") });
  await fixture.galley.ok("finalize_document", { document_id: id, base_revision: 1 });
  const { frame } = await (await fixture.host.openChat()).show(result, FULLSCREEN);
  await press(frame, "History");
  await press(frame, "Revision 1 Assistant");
  await shownPage(frame, 1, 1);
  expect(await button(frame, "Restore").count()).toBe(0);
});

test("any two revisions are compared, with each change marked on both sides", async () => {
  const { frame } = await openRevised();
  await press(frame, "Show changes");
  await frame.getByText("laid out differently").waitFor();
  await frame.getByRole("spinbutton", { name: "From revision" }).fill("1");
  await frame.getByText("Change 1 of 2").waitFor();
  expect(await frame.locator(".history-detail").allTextContents()).toEqual([
    "thirty → sixty",
    "Fees are not refunded.",
  ]);

  const wordUnderMark = async (page: number, revision: number) => {
    const mark = (await drawnPage(frame, page, revision)).locator('.change-mark[data-picked="true"]');
    return mark.evaluate((element) => {
      const { left, right, top, height } = element.getBoundingClientRect();
      const [start, end] = [left, right].map((x) => document.caretRangeFromPoint(x, top + height / 2));
      return start?.startContainer.textContent?.slice(start.startOffset, end?.startOffset).trim();
    });
  };
  await eventually(() => wordUnderMark(1, 3)).toBe("sixty");
  await choose(frame, "Before");
  await eventually(() => wordUnderMark(1, 1)).toBe("thirty");
  await press(frame, "Next change");
  await eventually(() => wordUnderMark(2, 1)).toBe("Fees are not refunded.");
});

test("a long history is loaded as far as it is walked", async () => {
  const { id, result } = await fixture.render({ html: terms("thirty", "") });
  for (let count = 0; count < 33; count++) {
    await fixture.galley.ok("edit_pdf", {
      document_id: id,
      operations: [{ type: "metadata", title: `Take ${count}` }],
    });
  }
  const { frame } = await (await fixture.host.openChat()).show(result, FULLSCREEN);
  await press(frame, "History");
  await eventually(() => frame.locator(".history-list li").count()).toBe(30);
  await press(frame, "Show older");
  await eventually(() => frame.locator(".history-list li").count()).toBe(34);
});

const INLINE_ONLY = { availableDisplayModes: ["inline"] };

test.each([
  ["fullscreen", "light", 1100, { displayMode: "fullscreen" }],
  ["fullscreen", "dark", 320, { displayMode: "fullscreen" }],
  ["inline", "dark", 760, INLINE_ONLY],
  ["inline", "light", 320, INLINE_ONLY],
  ["short", "light", 760, { ...INLINE_ONLY, containerDimensions: { maxHeight: 360 } }],
])("the history and the changes are usable %s, %s, at %i px", async (_name, theme, width, context) => {
  const { view, frame } = await openRevised({
    context: { ...context, theme },
    tab: { viewport: { width, height: 760 } },
  } as never);
  const check = async () => {
    await expectAccessible(view);
    await expectUsable(view);
  };
  await press(frame, "Older revision");
  await drawnPage(frame, 1, 2);
  await check();
  await press(frame, "Show changes");
  await frame.locator(".change-mark").first().waitFor();
  await check();
  await choose(frame, "Before");
  await drawnPage(frame, 1, 1);
  await check();
});
