import { expect, test } from "vitest";
import { barPages, INVOICE } from "./documents.ts";
import { button, choose, drawnPage, eventually, expectLeftMargin, press, shownPage, useHost } from "./fixture.ts";

const fixture = useHost();

test("the view is one file under 1 MiB", () => {
  expect(Buffer.byteLength(fixture.host.viewHtml)).toBeLessThan(2 ** 20);
});

test("the test host enforces the default policy and records violations", async () => {
  const view = await (await fixture.host.openChat()).mount();
  await view.frame.locator("body").evaluate(() => fetch("/").catch(() => {}));
  await eventually(() => fixture.host.faults).toEqual([expect.stringContaining("connect-src")]);
  fixture.host.faults.length = 0;
});

test("page 1 shows before the summary and the PDF's bytes arrive, then PDF.js takes over", async () => {
  const { result } = await fixture.render({ html: barPages(2) });
  const view = await (await fixture.host.openChat()).mount();
  expect(await view.frame.locator("body").evaluate(() => "pdfjsLib" in globalThis)).toBe(false);
  const held = [view.hold("get_document"), view.hold("read_pdf_chunk")];
  await view.send("sendToolResult", result);

  const page = await shownPage(view.frame, 1, 1);
  expect(await page.locator(".picture").count()).toBe(1);
  await expectLeftMargin(page, 15);

  await Promise.all(held.map((reply) => reply.release()));
  await expectLeftMargin(await drawnPage(view.frame, 1, 1), 15);
  await view.frame.getByText("2 pages · A4").waitFor();
  await view.flush();
  expect(view.contexts).toEqual([]);
});

test("text can be selected where it is printed", async () => {
  const { view } = await fixture.open({ html: INVOICE });
  const page = await drawnPage(view.frame, 1, 1);
  const word = page.getByText("Invoice", { exact: true });
  await word.dblclick();
  expect(await page.evaluate(() => String(getSelection()))).toBe("Invoice");
  const [paper, box] = await Promise.all([page.boundingBox(), word.boundingBox()]);
  if (!paper || !box) throw new Error("Not on screen");
  // The page's 15 mm margin and the banner's 9 mm of padding.
  expect(((box.x - paper.x) / paper.width) * 210).toBeCloseTo(24, 0);
});

test("pages turn by button and by key", async () => {
  const { view } = await fixture.open({ html: barPages(3) });
  expect(await button(view.frame, "Previous page").isDisabled()).toBe(true);
  await press(view.frame, "Next page");
  expect(await (await drawnPage(view.frame, 2, 1)).textContent()).toContain("Sheet 2");
  await view.frame.getByRole("region", { name: "Document" }).press("End");
  expect(await (await drawnPage(view.frame, 3, 1)).textContent()).toContain("Sheet 3");
  expect(await button(view.frame, "Next page").isDisabled()).toBe(true);
  expect(await view.frame.locator("[data-page]").count()).toBe(1);
});

test("a host that withholds structuredContent still shows the document", async () => {
  const { view } = await fixture.open({ html: barPages(1) }, { withhold: ["structuredContent"] });
  await expectLeftMargin(await drawnPage(view.frame, 1, 1), 15);
});

test("a reopened chat shows the latest revision, with or without a replayed result", async () => {
  const { view, result, id } = await fixture.open({ html: barPages(1) });
  await press(view.frame, "Adjust");
  await choose(view.frame, "A5");
  await shownPage(view.frame, 1, 2);
  expect(view.states).toEqual([{ document_id: id }]);

  const reopened = await fixture.host.openChat();
  const replayed = await reopened.show(result);
  await expectLeftMargin(await shownPage(replayed.frame, 1, 2), 15, 148);
  const restored = await reopened.mount({ context: { viewState: { document_id: id } } });
  await restored.frame.getByText("revision 2").waitFor();
  expect([...replayed.contexts, ...restored.contexts]).toEqual([]);
});

test("tool input, partial or whole, is neither shown nor acted on", async () => {
  const { id } = await fixture.render({ html: barPages(1) });
  const view = await (await fixture.host.openChat()).mount();
  const input = { arguments: { document_id: id, filename: "from-the-input.pdf" } };
  await view.send("sendToolInputPartial", input);
  await view.send("sendToolInput", input);
  await view.flush();
  expect(view.calls).toEqual([]);
  expect(await view.frame.getByRole("heading").textContent()).toBe("Getting the PDF ready…");

  await view.send("sendToolResult", (await fixture.render({ html: barPages(1), filename: "real.pdf" })).result);
  await view.frame.getByRole("heading", { name: "real.pdf" }).waitFor();
  expect(await view.frame.locator("main").innerHTML()).not.toContain("from-the-input");
});

test("a cancelled call and a failed call say so", async () => {
  const chat = await fixture.host.openChat();
  const cancelled = await chat.mount();
  await cancelled.send("sendToolCancelled", {});
  await cancelled.frame.getByRole("heading", { name: "Cancelled" }).waitFor();

  const failed = await chat.show((await fixture.galley.call("render_pdf", {})) as never);
  await failed.frame.getByRole("heading", { name: "no PDF to show" }).waitFor();
  const text = await failed.frame.locator("main").innerText();
  expect(text).toContain("markdown");
  expect(text).not.toContain("[invalid_input]");
});

test("a deleted document says so, whether it went before or after opening", async () => {
  const { chat, view, id, result } = await fixture.open({ html: barPages(1) });
  await drawnPage(view.frame, 1, 1);
  await fixture.galley.ok("delete_document", { document_id: id });
  await press(view.frame, "Adjust");
  await view.frame.getByRole("heading", { name: "was deleted" }).waitFor();
  await (await chat.show(result)).frame.getByRole("heading", { name: "was deleted" }).waitFor();
});

test("a view that gets no result says so, and still takes a late one", async () => {
  const chat = await fixture.host.openChat();
  await chat.page.clock.install();
  const view = await chat.mount();
  await chat.page.clock.fastForward(16_000);
  await view.frame.getByRole("heading", { name: "No PDF has arrived" }).waitFor();
  await view.send("sendToolResult", (await fixture.render({ html: barPages(1) })).result);
  await expectLeftMargin(await shownPage(view.frame, 1, 1), 15);
});

test("when the server cannot be reached, the view offers the link and another try", async () => {
  const { result } = await fixture.render({ html: barPages(1) });
  const view = await (await fixture.host.openChat()).mount();
  view.intercept = () => Promise.reject(new Error("Disconnected"));
  await view.send("sendToolResult", result);
  expect(await view.frame.getByRole("textbox").inputValue()).toMatch(/^(file|http):/);
  view.intercept = (_call, forward) => forward();
  await press(view.frame, "Try again");
  await expectLeftMargin(await drawnPage(view.frame, 1, 1), 15);
});

test.each([
  ["draw_pages", "canvas:not(.picture)"],
  ["read_pdf_chunk", ".picture"],
])("pages still show when %s fails", async (broken, element) => {
  const { view } = await fixture.open(
    { html: barPages(2) },
    {
      prepare: (view) => {
        view.intercept = ({ name }, forward) => (name === broken ? Promise.reject(new Error("Refused")) : forward());
      },
    },
  );
  await press(view.frame, "Next page");
  const page = await shownPage(view.frame, 2, 1);
  await page.locator(element).waitFor();
  await expectLeftMargin(page, 15);
  await view.flush();
  expect(await view.frame.locator(".notice").count()).toBe(0);
});
