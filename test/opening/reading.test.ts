import { degrees, rgb } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { addOutline } from "../../server/pdf/outline.ts";
import { LIMITS } from "../../shared/limits.ts";
import { textOf } from "../support/galley.ts";
import { popplerPage } from "../support/judges.ts";
import { noiseJpeg, pdfOf, useRootedGalley } from "./pdfs.ts";

const galley = useRootedGalley();

async function reader(pdf: Uint8Array) {
  const { document_id } = await galley.open("read.pdf", pdf);
  return (input = {}, tool = "read_pdf") => galley.ok(tool, { document_id, ...input });
}

test("the first page comes with the title, the author and the outline", async () => {
  const read = await reader(
    await pdfOf(["One", "Two"], (document) => {
      document.setTitle("Lease");
      document.setAuthor("Müller");
      addOutline(document, [{ title: "Rent", level: 1, page: 2, top: 0 }]);
    }),
  );
  expect(await read()).toMatchObject({
    title: "Lease",
    author: "Müller",
    outline: [{ title: "Rent", level: 1, page: 2 }],
  });
  expect(await read({ pages: 2 })).not.toHaveProperty("outline");
});

test("a scan and a damaged page are named, and the rest is read", async () => {
  const read = await reader(
    await pdfOf(["Alpha", "", "Lost", "Omega"], (document) => {
      document.context.delete(document.getPage(2).ref);
    }),
  );
  const { pages, notes } = await read();
  expect(pages.map(({ text }) => text)).toEqual(["Alpha", "", "", "Omega"]);
  expect(notes).toEqual([expect.stringMatching(/as: "image".*page 2/), expect.stringMatching(/Damaged.*page 3/)]);
  expect(await read({ search: "omega" })).toMatchObject({ match_count: 1, notes: [expect.stringContaining("page 2")] });
  const { pictures } = await read({ pages: [3, 4], width: 100 }, "draw_pages");
  expect(pictures.map(({ damaged }) => damaged)).toEqual([true, undefined]);
});

test.each([0, 90, 180, 270])("boxes are where the text shows on a cropped page turned by %i", async (angle) => {
  const pdf = await pdfOf(["Needle"], (document) => {
    const page = document.getPage(0);
    page.drawText("Needle cropped away", { x: 72, y: 100, size: 12 });
    page.setCropBox(40, 500, 300, 250);
    page.setRotation(degrees(angle));
  });
  const read = await reader(pdf);
  const { matches } = await read({ search: "needle" });
  expect(matches).toHaveLength(1);
  const { box } = matches[0];
  const { shareOf, width, height } = await popplerPage(pdf);
  expect(shareOf(box) * box.width * box.height).toBeGreaterThan(
    0.9 * shareOf({ x: 0, y: 0, width, height }) * width * height,
  );
  expect((await read({ search: "needle" }, "search_pdf")).matches).toEqual([{ page: 1, boxes: [box] }]);
  expect((await read()).pages[0].text.trim()).toBe("Needle");
});

test("a word is found where a line's end divides it, but a number's sign counts", async () => {
  const read = await reader(await pdfOf(["A well-known exam-\nple of 5 and -7"]));
  const counts = [];
  for (const search of ["example", "well-known", "well-", "-7", "-5"])
    counts.push((await read({ search })).match_count);
  expect(counts).toEqual([1, 1, 1, 1, 0]);
});

test("right-to-left and CJK text reads in order", async () => {
  const lines = ["خلال ثلاثين يوما", "שלום עולם", "دفعت شركة Acme Trading Ltd المبلغ كله في الموعد", "請求書の合計"];
  const { document_id } = await galley.ok("render_pdf", {
    html: lines.map((line) => `<p dir="auto">${line}</p>`).join(""),
  });
  for (const search of lines) expect((await galley.ok("read_pdf", { document_id, search })).match_count).toBe(1);
});

test("one huge page comes in parts that make up the whole", async () => {
  const lines = Array.from({ length: 500 }, (_, index) => `Line ${index} ${"word ".repeat(16)}end`);
  const read = await reader(
    await pdfOf([""], (document) =>
      document.getPage(0).drawText(lines.join("\n"), { x: 9, y: 780, size: 1, lineHeight: 1.5 }),
    ),
  );
  let whole = "";
  for (let offset = 0; !Number.isNaN(offset); ) {
    const { pages, more } = await read({ offset });
    expect(pages[0].text.length).toBeLessThanOrEqual(LIMITS.readCharacters);
    whole += pages[0].text;
    offset = Number(/offset: (\d+)/.exec(more)?.[1]);
  }
  expect(whole.split("\n")).toEqual(lines);
});

test("a form of 700 fields is counted, listed in parts and searched", async () => {
  const names = Array.from({ length: 700 }, (_, index) => `box${index}`);
  const pdf = await pdfOf([""], (document) => {
    for (const [index, name] of names.entries()) {
      const place = { x: 30 * (index % 20), y: 20 * Math.floor(index / 20), width: 25, height: 15 };
      document.getForm().createTextField(name).addToPage(document.getPage(0), place);
    }
  });
  const { document_id, field_count } = await galley.open("form.pdf", pdf);
  expect(field_count).toBe(700);
  const listed = [];
  for (let offset = 0; !Number.isNaN(offset); ) {
    const result = await galley.call("read_pdf", { document_id, as: "fields", offset });
    expect(textOf(result).length).toBeLessThan(LIMITS.readCharacters + 1000);
    listed.push(...result.structuredContent.fields.map(({ name }) => name));
    offset = Number(/offset: (\d+)/.exec(textOf(result))?.[1]);
  }
  expect(listed.toSorted()).toEqual(names.toSorted());
  expect((await galley.ok("read_pdf", { document_id, as: "fields", search: "BOX699" })).fields).toHaveLength(1);
});

test("annotations are listed", async () => {
  const read = await reader(await pdfOf(["Text"]));
  await read({ operations: [{ type: "note", quote: "Text", text: "Check this" }] }, "edit_pdf");
  expect((await read({ as: "annotations" })).annotations).toMatchObject([
    { type: "note", page: 1, text: "Check this" },
  ]);
});

test("the view's search comes in small slices that miss nothing", async () => {
  const read = await reader(await pdfOf(Array(300).fill("hit ".repeat(20))));
  const pages = [];
  for (let from_page = 1; from_page; ) {
    const slice = await read({ search: "hit", from_page }, "search_pdf");
    expect(JSON.stringify(slice).length).toBeLessThan(50_000);
    pages.push(...slice.matches.map(({ page }) => page));
    from_page = slice.next_page;
  }
  expect(pages).toEqual(Array.from({ length: 6000 }, (_, index) => Math.floor(index / 20) + 1));
});

test("pictures fit in a result, and the pages that do not fit come with the next call", async () => {
  const noise = await noiseJpeg(900, 1200);
  const pdf = await pdfOf(["One", "Two", "", "Four"], async (document) => {
    const page = document.getPage(2);
    page.drawImage(await document.embedJpg(new Uint8Array(noise)), page.getSize());
  });
  const { document_id } = await galley.open("noisy.pdf", pdf);
  const calls = [];
  for (let pages = "1-"; pages; ) {
    const result = await galley.call("read_pdf", { document_id, as: "image", pages });
    expect(JSON.stringify(result).length).toBeLessThan(140_000);
    for (const { data, mimeType } of result.content.slice(1)) {
      expect((await sharp(Buffer.from(data, "base64")).metadata()).format).toBe(mimeType.slice("image/".length));
    }
    calls.push(result.structuredContent.images);
    pages = /pages: "(.*)"/.exec(result.structuredContent.more)?.[1];
  }
  expect(calls[0].slice(0, 2)).toEqual([1, 2]);
  expect(calls.flat()).toEqual([1, 2, 3, 4]);
});

test("a search finds what a quote finds", async () => {
  const { document_id } = await galley.open("dashes.pdf", await pdfOf(["A 30-day term \u2014 non-refundable"]));
  for (const quote of ["30 day term", "term - nonrefundable"]) {
    expect(await galley.ok("read_pdf", { document_id, search: quote })).toMatchObject({ match_count: 1 });
    await galley.ok("edit_pdf", { document_id, operations: [{ type: "highlight", quote }] });
  }
});

test("small marks keep their colours in the picture of a dense page", async () => {
  const colours = [rgb(1, 0, 0), rgb(0, 1, 0), rgb(0, 0, 1)];
  const pdf = await pdfOf([""], (document) => {
    const page = document.getPage(0);
    page.setSize(600, 800);
    const line = (row) =>
      Array.from({ length: 22 }, (_, word) => ((row + 7) ** 3 * (word + 99)).toString(36)).join(" ");
    for (let row = 0; row < 70; row++) page.drawText(line(row), { x: 10, y: 40 + 10.3 * row, size: 8 });
    for (const [at, color] of colours.entries())
      page.drawRectangle({ x: 20 * at, y: 790, width: 10, height: 10, color });
  });
  const { document_id } = await galley.open("dense.pdf", pdf);
  const { content } = await galley.call("read_pdf", { document_id, as: "image" });
  const picture = await sharp(Buffer.from(content[1].data, "base64")).resize(600).toBuffer();
  for (const at of colours.keys()) {
    const spot = { left: 20 * at + 5, top: 5, width: 1, height: 1 };
    const pixel = await sharp(picture).extract(spot).raw().toBuffer();
    expect([0, 1, 2].filter((channel) => pixel[channel] > 128)).toEqual([at]);
  }
});
