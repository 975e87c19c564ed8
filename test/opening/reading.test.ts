import { degrees } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { addOutline } from "../../server/pdf/outline.ts";
import { LIMITS } from "../../shared/limits.ts";
import { textOf } from "../support/galley.ts";
import { popplerPage } from "../support/judges.ts";
import { pdfOf, useRootedGalley } from "./pdfs.ts";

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
