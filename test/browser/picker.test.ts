import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { USES_REPLICAS } from "../support/replicas.ts";
import { button, eventually, press, useHost } from "./fixture.ts";
import { expectLikePoppler, finishedPage } from "./pixels.ts";
import { grey, lettered, rawPdf } from "./raw-pdfs.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

const THREE_PARTS = rawPdf([{ ...lettered("Mine"), image: grey(1100, 1100, randomBytes(1100 * 1100)) }]);

beforeAll(async () => {
  for (let number = 10; number < 24; number++) {
    const [filename, pdf] = [`Minutes of the general meeting ${number}.pdf`, rawPdf([lettered(`No. ${number}`)])];
    // Replicas have no roots, so there the picker offers stored documents.
    if (USES_REPLICAS) await fixture.store(pdf, { filename });
    else writeFileSync(join(fixture.root, filename), pdf);
  }
});

async function openPicker({ tab, ...options }: Parameters<typeof fixture.display>[2] = {}) {
  const [result, chat] = await Promise.all([fixture.galley.call("display_pdf"), fixture.host.openChat(tab)]);
  const view = await chat.show(result, options);
  await view.frame.getByRole("listitem").first().waitFor();
  return { view, chat, result };
}

function chooseFile(view, name: string, buffer: Buffer) {
  return view.frame.locator("input[type=file]").setInputFiles({ name, buffer, mimeType: "application/pdf" });
}

test("a file under a root is found by name, the model is told, and a reload remembers it", async () => {
  const { view, chat, result } = await openPicker();
  const firstRows = await view.frame.getByRole("listitem").allTextContents();
  await press(view.frame, "Next");
  await view.frame.getByText("7–12 of").waitFor();
  expect(firstRows).not.toContain(await view.frame.getByRole("listitem").first().textContent());
  await view.frame.getByRole("searchbox").fill("meeting 17");
  await eventually(() => view.frame.getByRole("listitem").count()).toBe(1);
  await press(view.frame, "meeting 17.pdf");
  await expectLikePoppler((await finishedPage(view.frame)).page, rawPdf([lettered("No. 17")]));

  const [viewState] = view.states;
  expect(view.contexts[0]).toContain('opened "Minutes of the general meeting 17.pdf"');
  expect(view.contexts.at(-1)).toContain(viewState.document_id);
  const reloaded = await chat.show(result, { context: { viewState } });
  expect(await (await finishedPage(reloaded.frame)).page.textContent()).toContain("No. 17");
});

test("a recent document opens, also where the host gives the view only text", async () => {
  const { id } = await fixture.render({ markdown: "Dear reader", filename: "letter.pdf" });
  const { view } = await openPicker({ withhold: ["structuredContent"] });
  await press(view.frame, "letter.pdf");
  expect(await (await finishedPage(view.frame)).page.textContent()).toContain("Dear reader");
  expect(view.contexts[0]).toContain(id);
});

test("a file from the device arrives whole, with progress, and can be cancelled", async () => {
  const { view } = await openPicker();
  const held = view.hold("upload_pdf_part", ({ offset }) => Number(offset) > 0);
  await chooseFile(view, "mine.pdf", THREE_PARTS);
  await held.arrived;
  expect(await view.frame.getByRole("progressbar").evaluate((bar) => bar.value)).toBeCloseTo(0.43, 1);
  await press(view.frame, "Cancel");
  await held.release();
  expect(view.callsTo("upload_pdf_part")).toHaveLength(2);
  expect(view.callsTo("open_choice")).toEqual([]);

  await chooseFile(view, "mine.pdf", THREE_PARTS);
  await finishedPage(view.frame);
  const { url, filename } = await fixture.stored(view.states[0].document_id);
  expect(filename).toBe("mine.pdf");
  expect((await download(url)).equals(THREE_PARTS)).toBe(true);
});

test("a dropped file opens", async () => {
  const { view } = await openPicker();
  await view.frame.getByRole("heading").evaluate(
    (target, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.pdf"));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [...rawPdf([lettered("Dropped")])],
  );
  expect(await (await finishedPage(view.frame)).page.textContent()).toContain("Dropped");
});

test.each([
  ["not a PDF", Buffer.from("<!doctype html><p>Sign in")],
  ["damaged", Buffer.from("%PDF-1.7\n1 0 obj\n<< /Type")],
  ["empty", Buffer.alloc(0)],
])("a file that is %s is said to be, whoever chose it", async (fault, bytes) => {
  const { view, chat } = await openPicker();
  await chooseFile(view, "bad.pdf", bytes);
  await view.frame.getByRole("alert").getByText(fault).waitFor();
  await button(view.frame, "Choose a file").waitFor();
  expect(view.contexts).toEqual([]);

  // With no roots, the assistant cannot name such a file: the upload page refuses it first.
  if (USES_REPLICAS) return;
  const path = join(fixture.root, "bad.bin");
  writeFileSync(path, bytes);
  const failed = await chat.show(await fixture.galley.call("display_pdf", { path }));
  await failed.frame.locator(".placeholder").getByText(fault).waitFor();
});

test.each([
  { theme: "light", displayMode: "inline", width: 760 },
  { theme: "light", displayMode: "inline", width: 320 },
  { theme: "dark", displayMode: "inline", width: 320 },
  { theme: "light", displayMode: "fullscreen", width: 320 },
  { theme: "dark", displayMode: "fullscreen", width: 1000 },
] as const)("the picker is accessible: $theme, $displayMode, $width px", async ({ width, ...context }) => {
  const { view } = await openPicker({ context, tab: { viewport: { width, height: 640 } } });
  if (context.displayMode === "inline") {
    await expectUsable(view);
    expect((await view.frame.owner().boundingBox()).height).toBeLessThanOrEqual(500);
  }
  await expectAccessible(view);
  const held = view.hold("upload_pdf_part", ({ offset }) => Number(offset) > 0);
  await chooseFile(view, "mine.pdf", THREE_PARTS);
  await held.arrived;
  await expectUsable(view);
  await expectAccessible(view);
});
