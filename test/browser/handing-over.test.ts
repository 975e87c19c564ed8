import { expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { readPdf } from "../support/pdf.ts";
import { barPages } from "./documents.ts";
import { choose, drawnPage, eventually, expectLinkTo, marginSlider, press, shownPage, useHost } from "./fixture.ts";

const fixture = useHost();

async function storedBytes(id: string, revision: number) {
  return download((await fixture.galley.ok("get_document", { document_id: id, revision })).url);
}

test("Download during a pending change waits, and gives what ends up on screen", async () => {
  const { view, id } = await fixture.open({ html: barPages(1), filename: "March report.pdf" });
  await press(view.frame, "Adjust");
  const change = view.hold("rerender_pdf");
  await choose(view.frame, "A5");
  await press(view.frame, "Download");
  await view.flush();
  expect(view.downloads).toEqual([]);
  await change.release();
  await eventually(() => view.downloads).toEqual([
    { uri: "file:///March report.pdf", bytes: await storedBytes(id, 2) },
  ]);
  expect(readPdf(view.downloads[0].bytes)[0].width).toBeCloseTo(420, -1);
});

test("Download gives the revision on screen though the agent has made a newer one", async () => {
  const { view, id } = await fixture.open({ html: barPages(1) });
  await fixture.render({ document_id: id, html: barPages(2) });
  await press(view.frame, "Download");
  await eventually(() => view.downloads[0]?.bytes).toEqual(await storedBytes(id, 1));
  await shownPage(view.frame, 1, 1);
});

test("nothing is handed over when the pending change is refused", async () => {
  const { view } = await fixture.open({ html: barPages(1) });
  await press(view.frame, "Adjust");
  const change = view.hold("rerender_pdf");
  await view.frame.getByRole("spinbutton", { name: "Top margin" }).fill("900");
  await press(view.frame, "Use this version");
  await change.release();
  await view.frame.locator(".notice", { hasText: "The change was not made" }).waitFor();
  await eventually(() => view.frame.locator("[aria-busy]").count()).toBe(0);
  await view.flush();
  expect(view.messages).toEqual([]);
});

test("a host without downloads opens a link to the revision", async () => {
  const { view, id } = await fixture.open({ html: barPages(1) }, { withhold: ["downloadFile"] });
  await press(view.frame, "Download");
  await eventually(() => view.links).toHaveLength(1);
  expect(await download(view.links[0])).toEqual(await storedBytes(id, 1));
});

test("a host with neither gets the link as text", async () => {
  const { view, id } = await fixture.open({ html: barPages(1) }, { withhold: ["downloadFile", "openLinks"] });
  await press(view.frame, "Download");
  const link = await view.frame.getByRole("textbox", { name: "Link" }).inputValue();
  expect(await download(link)).toEqual(await storedBytes(id, 1));
});

test("a declined download opens nothing, and a declined message is not called sent", async () => {
  const { view } = await fixture.open({ html: barPages(1) });
  view.declines = true;
  await press(view.frame, "Download");
  await view.frame.getByRole("textbox", { name: "Link" }).waitFor();
  await press(view.frame, "Use this version");
  await view.frame.locator(".notice", { hasText: "was not sent" }).waitFor();
});

test("where context is refused, Use this version carries the pending change as a message", async () => {
  const { view, id } = await fixture.open({ html: barPages(1) }, { withhold: ["updateModelContext"] });
  await press(view.frame, "Adjust");
  await choose(view.frame, "Letter");
  await view.frame.locator(".notice", { hasText: "to tell the assistant" }).waitFor();
  await marginSlider(view.frame).fill("28");
  await press(view.frame, "Use this version");
  await eventually(() => view.messages).toHaveLength(1);
  for (const part of [id, "revision 3", "letter", "28mm"]) expect(view.messages[0]).toContain(part);
  await expectLinkTo(await fixture.stored(id), view.messages[0]);
});

test("an older view catches up when touched, and only it then sends context", async () => {
  const { chat, view: older, id } = await fixture.open({ html: barPages(1) });
  const newer = await chat.show((await fixture.render({ document_id: id, html: barPages(1, "Revised") })).result);
  await shownPage(newer.frame, 1, 2);
  await shownPage(older.frame, 1, 1);

  await press(older.frame, "Adjust");
  expect(await (await drawnPage(older.frame, 1, 2)).textContent()).toContain("Revised 1");
  expect(older.contexts).toEqual([]);
  await choose(older.frame, "A5");
  await eventually(() => older.contexts).toEqual([expect.stringContaining("revision 3")]);
  await newer.flush();
  expect(newer.contexts).toEqual([]);
});

test("a change that lands after the person moved to another view is reported by that view", async () => {
  const { chat, view: first, result } = await fixture.open({ html: barPages(1) });
  const second = await chat.show(result);
  await press(first.frame, "Adjust");
  const change = first.hold("rerender_pdf");
  await choose(first.frame, "Legal");
  await change.arrived;
  await press(second.frame, "Adjust");
  await shownPage(second.frame, 1, 2);
  await change.release();
  await eventually(() => second.contexts).toEqual([expect.stringContaining("legal")]);
  await first.flush();
  expect(first.contexts).toEqual([]);
});
