import { expect, test } from "vitest";
import { sheets } from "../history/samples.ts";
import { download, startGalley } from "../support/galley.ts";
import { barPages } from "./documents.ts";
import { drawnPage, eventually, press, shownPage, useHost } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";

const fixture = useHost();

function highlight(id: string, page: number, galley = fixture.galley) {
  return galley.ok("edit_pdf", { document_id: id, operations: [{ type: "highlight", quote: `Sheet ${page}` }] });
}

function watches(view: MountedView) {
  return view.callsTo("watch_document");
}

function pause(ms: number) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

test("the view goes to an edit that the assistant made through another process, and says what it was", async () => {
  const replica = await startGalley({ dataDir: fixture.galley.dataDir });
  try {
    const { id, view } = await fixture.display(await sheets(5));
    await highlight(id, 4, replica);
    await (await shownPage(view.frame, 4, 2)).locator(".edit-outline").waitFor();
    expect(await view.frame.locator(".notice").textContent()).toMatch(/Assistant: Highlighted "Sheet 4"/);
    await view.frame.locator(".edit-outline").waitFor({ state: "detached" });
  } finally {
    await replica.close();
  }
});

test("in a chat a new render leaves the view as it is, and the browser page follows it", async () => {
  const { id, view } = await fixture.open({ html: barPages(1) });
  const plain = await startGalley({ dataDir: fixture.galley.dataDir });
  try {
    const tab = await fixture.host.openTab();
    await tab.goto((await plain.ok("get_document", { document_id: id })).view_url);
    await shownPage(tab, 1, 1);
    await fixture.render({ document_id: id, html: barPages(1, "Revised") });
    expect(await (await drawnPage(tab, 1, 2)).textContent()).toContain("Revised 1");
    await press(tab, "History");
    await tab.getByText("Content changed", { exact: true }).waitFor();
    await eventually(() => watches(view).at(-1)?.after).toBe(2);
    await shownPage(view.frame, 1, 1);
    await tab.close();
  } finally {
    await plain.close();
  }
});

test("the page stays while the person drags, and moves when they let go", async () => {
  const { id, chat, view } = await fixture.display(await sheets(3));
  await (await drawnPage(view.frame, 1, 1)).hover();
  await chat.page.mouse.down();
  await view.flush();
  await highlight(id, 3);
  await eventually(() => watches(view).at(-1)?.after).toBe(2);
  await view.flush();
  expect(await view.frame.locator('[data-page="1"]').count()).toBe(1);
  await chat.page.mouse.up();
  await shownPage(view.frame, 3, 2);
});

test("a person in a field is told of the edit and not taken to it", async () => {
  const { id, view } = await fixture.display(await sheets(9), {}, { context: { displayMode: "fullscreen" } });
  const field = view.frame
    .getByRole("spinbutton", { name: "Page number" })
    .or(view.frame.getByRole("textbox", { name: "Page" }));
  await field.click();
  await highlight(id, 9);
  await view.frame.locator(".notice", { hasText: "Assistant" }).waitFor();
  await shownPage(view.frame, 1, 2);
  expect(await field.inputValue()).toBe("1");
});

test("Download gives what was on screen when it was pressed, though an edit was on its way", async () => {
  const { id, view, result } = await fixture.display(await sheets(2));
  await drawnPage(view.frame, 1, 1);
  const pictures = view.hold("draw_pages", ({ revision }) => revision === 2);
  await highlight(id, 2);
  await pictures.arrived;
  await press(view.frame, "Download");
  await pictures.release();
  await eventually(() => view.downloads[0]?.bytes).toEqual(await download(result.structuredContent.url));
  await shownPage(view.frame, 2, 2);
});

test("an earlier revision stays on screen while the history grows", async () => {
  const { id, view } = await fixture.display(await sheets(2), {}, { context: { displayMode: "fullscreen" } });
  await highlight(id, 1);
  await press(view.frame, "History");
  await press(view.frame, "Revision 1");
  await shownPage(view.frame, 1, 1);
  await highlight(id, 2);
  await view.frame.getByText("Revision 1 of 3").waitFor();
  await shownPage(view.frame, 1, 1);
  await press(view.frame, "Back to latest");
  await shownPage(view.frame, 1, 3);
});

test.each([
  ["answers at once", async () => ({ content: [], structuredContent: { revision: 1 } })],
  ["refuses", () => Promise.reject(new Error("Not allowed"))],
])("a host that %s is asked less and less often", async (_name, answer) => {
  const prepare = (view: MountedView) => {
    view.intercept = (call, forward) => (call.name === "watch_document" ? answer() : forward());
  };
  const { view } = await fixture.display(await sheets(1), {}, { prepare });
  await eventually(() => watches(view)).toHaveLength(2);
  await pause(2500);
  expect(watches(view)).toHaveLength(2);
  expect(await view.frame.locator(".notice").count()).toBe(0);
});

test("a view that is scrolled out of sight stops asking, and catches up when it is back", async () => {
  const { id, chat, view } = await fixture.display(await sheets(3));
  await eventually(() => watches(view)).toHaveLength(1);
  await chat.page.evaluate(() => {
    document.body.style.paddingBottom = "3000px";
    scrollTo(0, 3000);
  });
  await pause(300);
  await highlight(id, 2);
  await pause(1500);
  await highlight(id, 3);
  expect(watches(view)).toHaveLength(1);
  await chat.page.evaluate(() => scrollTo(0, 0));
  await shownPage(view.frame, 3, 3);
});

test("a view that nobody has used for long holds no call", async () => {
  const { id, result } = await fixture.store(await sheets(1));
  const chat = await fixture.host.openChat();
  await chat.page.clock.install();
  const prepare = (view: MountedView) => {
    view.intercept = (call, forward) =>
      call.name === "watch_document" ? Promise.resolve({ content: [], structuredContent: { revision: 1 } }) : forward();
  };
  const view = await chat.show(result, { prepare });
  await eventually(() => watches(view)[0]).toEqual({ document_id: id, after: 1 });
  await chat.page.clock.fastForward("11:00");
  await eventually(() => watches(view).at(-1)).toEqual({ document_id: id, after: 1, wait_ms: 0 });
});
