import { expect, test } from "vitest";
import { mmToPoints } from "../../shared/lengths.ts";
import { PAPER_SIZES } from "../../shared/paper.ts";
import { allMargins, MM, page } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

const TWO_PAGES = '<div>HEAD</div><div class="second" style="break-before:page">HEAD</div>';

function expectNear(actual: number, expected: number) {
  expect(Math.abs(actual - expected)).toBeLessThan(2);
}

test.each(Object.entries(PAPER_SIZES))("the preset %s prints at its size", async (preset, size) => {
  const { pages, summary } = await galley.print({ html: "<p>x</p>", format_preset: preset });
  expectNear(pages[0].width, mmToPoints(size.width));
  expectNear(pages[0].height, mmToPoints(size.height));
  expect(summary.format.preset).toBe(preset);
});

test("a small custom size prints, with margins that leave room", async () => {
  const { pages, summary } = await galley.print({ html: page("Label"), format: { width: "2in", height: "25mm" } });
  expect(pages).toHaveLength(1);
  expectNear(pages[0].width, 144);
  expect(summary.format).toMatchObject({ preset: "custom", width: "50.8mm", height: "25mm" });
});

test.each([
  "@page { size: A5; margin: 2mm }",
  "@page { size: A5 !important; margin: 2mm !important }",
  "@page :first { size: A5; margin: 0 }",
  "@layer a { @page { margin: 0 !important; padding: 2cm; border: 1cm solid; page-orientation: rotate-left } }",
  "@page wide { size: A3 landscape; margin: 0 } .second { page: wide }",
  "@media print { @page { margin: 0; width: 5cm } }",
])("the call's paper and margins beat %s", async (css) => {
  const format = { preset: "letter-landscape", margins: allMargins("1in") };
  const { pages } = await galley.print({ html: page(TWO_PAGES, css), format });
  expect(pages.map(({ width, height }) => [width, height])).toEqual([
    [792, 612],
    [792, 612],
  ]);
  for (const { word } of pages) expectNear(word("HEAD").left, 72);
});

test("the document's @page decides what the call leaves open, and the result says so", async () => {
  const css =
    ":root{--m:1in} @page { size: A5 landscape; margin: 10% calc(1cm + 5mm) 2cm 3cm } @page :first { margin-left: 0 }";
  const { pages, summary } = await galley.print({ html: page(TWO_PAGES, css), format: { margins: { top: "5mm" } } });
  expect(summary.format).toMatchObject({
    preset: "a5-landscape",
    margins: { top: "5mm", right: "15mm", bottom: "20mm", left: "30mm" },
  });
  expectNear(pages[0].word("HEAD").left, 0);
  expectNear(pages[1].word("HEAD").left, 30 * MM);
});

test("null hands a field back to the document", async () => {
  const { document_id } = await galley.ok("render_pdf", { html: page("x", "@page{size:A5}"), format_preset: "a3" });
  expect((await galley.ok("render_pdf", { document_id, format: { preset: null } })).format.preset).toBe("a5");
});

test("scale shrinks the content and leaves the margins", async () => {
  const [full, half] = await Promise.all(
    [1, 0.5].map((scale) => galley.print({ html: page("HEADING"), format: { scale } })),
  );
  const [big, small] = [full, half].map(({ pages }) => pages[0].word("HEADING"));
  expect((small.right - small.left) / (big.right - big.left)).toBeCloseTo(0.5, 1);
  expectNear(small.left, 15 * MM);
});

test("a document's own policy and refresh do not stop it from printing as asked", async () => {
  const pragmas = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'"><meta http-equiv="refresh" content="0;url=about:blank">`;
  const { pages } = await galley.print({ html: `${pragmas}<p>Still here</p>`, format_preset: "letter" });
  expect(pages).toMatchObject([{ text: "Still here", width: 612 }]);
});
