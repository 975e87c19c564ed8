import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { press, useHost } from "./fixture.ts";
import { expectLikePoppler, finishedPage } from "./pixels.ts";
import { grey, lettered, type RawPage, rawPdf } from "./raw-pdfs.ts";

const fixture = useHost();

/** Each page is followed by an image that does not compress, so no two pages are near each other in the file. */
function bulkyPages(count: number, side: number): RawPage[] {
  const image = grey(side, side, randomBytes(side * side));
  return Array.from({ length: count }, (_, index) => ({
    content: `q 100 0 0 100 40 40 cm /Im Do Q ${lettered(`Page ${index + 1}`).content}`,
    image,
  }));
}

function megabytesRead(view) {
  return view.callsTo("read_pdf_chunk").reduce((sum, { length }) => sum + length, 0) / 2 ** 20;
}

test.each([[[]], [["structuredContent"]]])(
  "a long file opens at the page asked for, and reads little else (host withholds %j)",
  async (withhold) => {
    const pdf = rawPdf(bulkyPages(1000, 140));
    const { view } = await fixture.display(pdf, { page: 700, search: "Page 700" }, { withhold });
    const { page, by } = await finishedPage(view.frame, 700);
    expect(by).toBe("PDF.js");
    await expectLikePoppler(page, pdf, 700);
    expect(view.callsTo("draw_pages")[0].pages).toEqual([700]);
    expect(JSON.stringify(view.callsTo("search_pdf"))).toContain("Page 700");
    await view.frame.getByRole("region", { name: "Document" }).press("End");
    expect(await (await finishedPage(view.frame, 1000)).page.textContent()).toContain("Page 1000");
    expect(megabytesRead(view)).toBeLessThan(1.2);
  },
);

test("a big file with a broken cross-reference table is not pulled through the chat to be repaired", async () => {
  const sound = rawPdf(bulkyPages(100, 300));
  const broken = Buffer.concat([sound.subarray(0, sound.lastIndexOf("startxref")), Buffer.from("startxref\n9\n%%EOF")]);
  const { view } = await fixture.display(broken, { page: 50 });
  const { page, by } = await finishedPage(view.frame, 50);
  expect(by).toBe("server");
  await expectLikePoppler(page, sound, 50);
  expect(await page.textContent()).toContain("Page 50");
  expect(megabytesRead(view)).toBeLessThan(0.5);
});

test("pages that each list every image of the file do not pull them all", async () => {
  const pages = bulkyPages(60, 300);
  const images = pages.map((_, index) => `/${index ? `Im${index}` : "Im"} ${3 * index + 5} 0 R`).join(" ");
  const resources = `/Font << /Sans << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> /XObject << ${images} >>`;
  const pdf = rawPdf(pages.map((page) => ({ ...page, resources })));
  const { view } = await fixture.display(pdf);
  for (let number = 1; number <= 4; number++) {
    await expectLikePoppler((await finishedPage(view.frame, number)).page, pdf, number);
    await press(view.frame, "Next page");
  }
  expect(megabytesRead(view)).toBeLessThan(1.5);
});

test("PDF.js is reopened before it holds much of the file, and the pages go on", async () => {
  const pdf = rawPdf(bulkyPages(32, 1000));
  const { view } = await fixture.display(pdf);
  for (let number = 1; number < 32; number++) {
    expect((await finishedPage(view.frame, number)).by).toBe("PDF.js");
    await press(view.frame, "Next page");
  }
  await expectLikePoppler((await finishedPage(view.frame, 32)).page, pdf, 32);
  const lastChunk = Math.max(...view.callsTo("read_pdf_chunk").map(({ offset }) => Number(offset)));
  expect(view.callsTo("read_pdf_chunk").filter(({ offset }) => offset === lastChunk)).toHaveLength(2);
});

test("while a new revision comes in, the page is never blank", async () => {
  const { view, id } = await fixture.display(rawPdf(bulkyPages(40, 200)), { page: 20 });
  const { page } = await finishedPage(view.frame, 20);
  await page.evaluate((element) => {
    globalThis.blankFrames = 0;
    const watch = () => {
      if (!element.querySelector(".layer > canvas")?.width) globalThis.blankFrames++;
      requestAnimationFrame(watch);
    };
    watch();
  });
  await fixture.galley.ok("edit_pdf", { document_id: id, operations: [{ type: "watermark", text: "DRAFT" }] });
  await view.frame.locator('.page[data-revision="2"] .layer > canvas:not(.picture)').waitFor();
  expect(await view.frame.locator("body").evaluate(() => globalThis.blankFrames)).toBe(0);
});
