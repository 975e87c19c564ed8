import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anchorText, findAgain } from "../../server/edit/text/anchors.ts";
import { Book } from "../../server/edit/text/matches.ts";
import { flatten, leafOf } from "../../server/pdf/leaf.ts";
import { contains } from "../../shared/boxes.ts";
import { allMargins, page, paragraphs } from "../support/documents.ts";
import { annotatingGalley, boxOfWord } from "./annotating.ts";

const { render } = annotatingGalley();
const SMALLER = { format: { preset: "a5", margins: allMargins("30mm") } };
const PAGES = [1, 2, 3, 4, 5, 6];

function pagesOf({ pages }) {
  return PAGES.slice(0, pages.length);
}

function whereIs({ pages }, text: string) {
  const index = pages.findIndex((each) => each.text.includes(text));
  return { page: index + 1, ...boxOfWord(pages[index].word(text)) };
}

describe("in a new print", () => {
  test("marks and things follow their text to another page", async () => {
    const document = await render(
      page(`${paragraphs(9)}<p>Closing remark here.</p><p style="margin-top:1cm">Witness: ____</p>`),
    );
    const [closing, witness] = [whereIs(document, "Closing"), whereIs(document, "Witness")];
    await document.edit(
      { type: "highlight", page: 1, boxes: [boxOfWord(document.pages[0].word("remark"))] },
      { type: "underline", quote: "Clause 9. The supplier" },
      { type: "stamp", text: "OK", box: { x: witness.x + 5, y: witness.y + 20, width: 50, height: 20 } },
      { type: "arrow", page: 1, strokes: [[closing.x - 30, closing.y - 5, closing.x - 3, closing.y + 4]] },
    );
    const printed = await document.render(SMALLER);
    const marks = Object.fromEntries((await document.marks(...pagesOf(printed))).map((mark) => [mark.type, mark]));
    const now = whereIs(printed, "Witness");
    expect(now.page).toBeGreaterThan(1);
    expect(marks.highlight.quote).toBe("remark");
    expect(marks.underline.quote).toBe("Clause 9. The supplier");
    expect(marks.stamp.page).toBe(now.page);
    expect(marks.stamp.box.x).toBeCloseTo(now.x + 5, 0);
    expect(marks.stamp.box.y).toBeCloseTo(now.y + 20, 0);
    const { x, y, page: closingPage } = whereIs(printed, "Closing");
    expect(marks.arrow.page).toBe(closingPage);
    expect(contains(marks.arrow.box, { x: x - 3, y: y + 4, width: 0, height: 0 })).toBe(true);
  });

  test("a moved annotation follows the text that it was moved to", async () => {
    const document = await render(page(`<h1>Title</h1>${paragraphs(9)}<p>Farewell</p>`));
    await document.edit({ type: "note", quote: "Title", text: "Moved" });
    const [{ id }] = await document.marks();
    const { x, y } = whereIs(document, "Farewell");
    await document.edit({ type: "update_annotation", id, box: { x: x + 50, y, width: 20, height: 20 } });
    const printed = await document.render(SMALLER);
    const [[note, ...others], now] = [await document.marks(...pagesOf(printed)), whereIs(printed, "Farewell")];
    expect(others).toEqual([]);
    expect(note).toMatchObject({
      id,
      page: now.page,
      box: { x: expect.closeTo(now.x + 50, 0), y: expect.closeTo(now.y, 0) },
    });
  });

  test("an edit whose text is gone is reported, and comes back with it", async () => {
    const document = await render(page("<p>Apples 10.00</p><p>Pears 10.00</p><p>Plums 7.00</p>"));
    await document.edit({ type: "highlight", quote: "10.00", occurrence: 2 }, { type: "underline", quote: "Plums" });
    const { summary } = await document.render({ edits: [{ find: "<p>Pears 10.00</p>", replace: "<hr>" }] });
    expect(summary.notes.join()).toMatch(/highlighted "10.00".*is not on these pages/);
    expect((await document.marks()).map(({ type }) => type)).toEqual(["underline"]);
    await document.render({ edits: [{ find: "<hr>", replace: "<p>Pears 10.00</p>" }] });
    expect(await document.marks()).toHaveLength(2);
  });

  test("an annotation that was removed is not missed", async () => {
    const document = await render(page("<p>Apples and pears</p>"));
    await document.edit({ type: "highlight", quote: "pears" });
    await document.edit({ type: "remove_annotation", id: (await document.marks())[0].id });
    expect((await document.render({ html: page("<p>Apples</p>") })).summary.notes).toEqual([]);
  });

  test("all marks new occurrences too, but not the one that was taken off", async () => {
    const lines = (...names: string[]) => page(names.map((name) => `<p>${name} is overdue</p>`).join(""));
    const document = await render(lines("Bolts order", "Paint delivery"));
    await document.edit({ type: "highlight", quote: "overdue", all: true });
    await document.edit({ type: "remove_annotation", id: (await document.marks())[1].id });
    const printed = await document.render({ html: lines("Timber", "Bolts order", "Paint delivery") });
    const marks = await document.marks();
    expect(marks).toHaveLength(2);
    for (const { box } of marks) expect(box.y + box.height).toBeLessThan(whereIs(printed, "Paint").y);
  });

  test("on a page without text, a thing stays while the page keeps its size", async () => {
    const document = await render(page('<div style="height:3cm;background:teal"></div>'));
    const box = { x: 100, y: 200, width: 50, height: 50 };
    await document.edit({ type: "ellipse", box });
    await document.render({ format: { margins: allMargins("30mm") } });
    expect(await document.marks()).toMatchObject([{ box }]);
    expect((await document.render(SMALLER)).summary.notes.join()).toContain("another size");
    expect(await document.marks()).toEqual([]);
  });
});

describe("telling repeats apart", () => {
  const bookOf = (text: string) => new Book(text.split("\f").map((part) => leafOf([...part.replace(/[[\]]/g, "")])));
  const markedIn = (text: string) => {
    const pages = text.split("\f");
    const index = pages.findIndex((part) => part.includes("["));
    if (index < 0) return undefined;
    const [before, marked] = pages[index].split(/[[\]]/);
    return [{ page: index + 1, start: flatten(before).length, end: flatten(before + marked).length }];
  };
  const follow = (old: string, now: string) => {
    try {
      return findAgain(bookOf(now), anchorText(bookOf(old), markedIn(old)));
    } catch (error) {
      if (error.code !== "invalid_input") throw error;
      return undefined;
    }
  };

  test.each([
    ["a row before it", "Apples 10.00\nPears [10.00]\nEnd", "Figs 10.00\nApples 10.00\nPears [10.00]\nEnd"],
    ["its twin deleted", "Apples 10.00\nPears [10.00]\nEnd", "Pears [10.00]\nEnd"],
    ["its row deleted", "Apples 10.00\nPears [10.00]\nEnd of list", "Apples 10.00\nEnd of list"],
    ["its amount changed", "Apples 10.00\nPears [10.00]\nEnd", "Apples 10.00\nPears 12.00\nEnd"],
    ["its amount elsewhere", "Apples 7.00\nPears [10.00]\nEnd", "Apples 10.00\nPears 12.00\nEnd"],
    ["its last row replaced", "Apples 7.00\nPears [10.00]\nThank you", "Apples 7.00\nFigs 10.00\nThank you"],
    ["its amount grown", "Total [100.00] due", "Total 1,100.00 due"],
    ["other numbers around a label", "Tax 19.00\n[Total] 119.00", "Tax 38.00\n[Total] 238.00"],
    [
      "the same, with a repeat",
      "Item Total\nBolts 5\nTax 19.00\n[Total] 119.00\nThanks",
      "Item Total\nBolts 7\nTax 38.00\n[Total] 238.00\nThanks",
    ],
    [
      "a page break beside it",
      "Seller signs here\nBuyer [signs] there too",
      "Seller signs here\nBuyer\nPage 1\f[signs] there too",
    ],
    ["the text doubled", "Please [sign] here", "Please sign here\fPlease sign here"],
    [
      "twins in the same order",
      "Please sign here\fPlease [sign] here",
      "Now\nPlease sign here\fNow\nPlease [sign] here",
    ],
    ["one of two twins gone", "Please sign here\fPlease [sign] here", "Please sign here"],
    [
      "a numbered row deleted",
      "Item 1 paid\nItem 2 [paid]\nItem 3 paid\nEnd",
      "Item 1 paid\nItem 3 paid\nItem 4 paid\nEnd",
    ],
  ])("%s", (_, old, now) => {
    expect(follow(old, now)).toEqual(markedIn(now));
  });

  test("any piece of an unchanged text is found where it was", () => {
    const text = fc.array(fc.constantFrom("a", "aa", "b", "1", " ", "\n", "\f"), {
      minLength: 1,
      maxLength: 120,
      size: "max",
    });
    fc.assert(
      fc.property(text, fc.nat(), fc.nat(4), (parts, at, length) => {
        const book = bookOf(parts.join(""));
        const { flat } = book.leaf(1);
        fc.pre(flat !== "");
        const start = at % flat.length;
        const match = [{ page: 1, start, end: Math.min(flat.length, start + 1 + length) }];
        expect(findAgain(book, anchorText(book, match))).toEqual(match);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test("after rows are added and deleted, a repeated word is on its own row or lost", () => {
    const names = ["Bolts", "Paint", "Timber", "Glass", "Cable", "Nails", "Sand", "Tiles", "Rope", "Hinges"];
    const listOf = (rows: string[], own: string) =>
      `Goods\n${rows.map((name) => `${name} 10.00 ${name === own ? "[paid]" : "paid"}\n`).join("")}Thank you`;
    let followed = 0;
    fc.assert(
      fc.property(fc.subarray(names, { minLength: 2 }), fc.subarray(names), fc.nat(), (old, now, at) => {
        const own = old[at % old.length];
        const found = follow(listOf(old, own), listOf(now, own));
        if (found) followed++;
        expect([undefined, markedIn(listOf(now, own))]).toContainEqual(found);
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(followed).toBeGreaterThan(700);
  });
});
