import sharp from "sharp";
import { expect, test } from "vitest";
import { BUILT_INS } from "../../server/templates/built-in/index.ts";
import { poppler, popplerPage } from "../support/judges.ts";
import { readStructure } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { ODD_HTML, TRANSPARENT_PNG } from "./odd-html.ts";

const galley = sharedGalley();
const ACCESSIBLE = { accessible: true, language: "en", title: "Test" };

/** The tags and their text as poppler reads them, on one line. */
async function spoken(input) {
  const { pdf } = await galley.print({ ...ACCESSIBLE, ...input });
  const tree = poppler(pdf, "pdfinfo", ["-struct-text"]).toString();
  return tree.replace(/ \((?:block|inline)\)|^\s*Object \d+ \d+$|:$/gm, "").replace(/\s+/g, " ");
}

test("one refusal lists all that only the author can supply", async () => {
  const html = `<h2>Early</h2><h4>Deep</h4><p>Team <img class="team" src="${TRANSPARENT_PNG}"><img alt="Gone" src="gone.png">
    <svg width="9" height="9"><circle r="9"/></svg><math><mi>x</mi></math><iframe></iframe><p style="filter: blur(1px)">Soft
    <a href="https://example.com/" style="display: block; height: 9px"></a><p>\u{10FFF0}
    <table><tr><td>a<td rowspan="2">b<tr><td colspan="2">Wide</table>`;
  const lines = (await galley.refused("render_pdf", { html, accessible: true })).split("\n- ");
  expect(lines).toEqual(
    [
      "cannot be accessible (PDF/UA-1)",
      "no language",
      "no title",
      '"gone.png" did not load',
      '"img.team" (<img> number 1) near "Team',
      'drawing "svg"',
      'formula "x"',
      'frame "iframe"',
      "CSS filter",
      '"Early" is of level 2 and comes first',
      '"Deep" is of level 4 and follows one of level 2. Make it level 3',
      'link to "https://example.com/" has no text',
      'cell "Wide" overlaps',
      "No font has U+10FFF0, so a box prints on page 1",
    ].map((part) => expect.stringContaining(part)),
  );
});

test.each([
  ["a Markdown picture without text", { markdown: `![](${TRANSPARENT_PNG})`, ...ACCESSIBLE }, "no alternative text"],
  ["a missing glyph in a footer", { html: "Text", footer_html: "\u{10FFF0}", pdfa: true }, "No font has U+10FFF0"],
  ["a huge page", { html: "<style>@page { size: 6000mm 100mm }</style>Text", pdfa: true }, "5080 mm"],
  [
    "a picture in a shadow tree",
    {
      html: `<p id="p"></p><script>p.attachShadow({ mode: "closed" }).innerHTML = '<img src="${TRANSPARENT_PNG}">'</script>`,
      ...ACCESSIBLE,
    },
    "A picture on page 1 has no alternative text",
  ],
])("%s is refused", async (_, input, reason) => {
  expect(await galley.refused("render_pdf", input)).toContain(reason);
});

test("what repeats on each page is read once, or not at all", async () => {
  const text = await spoken({ html: ODD_HTML["long table"], header_html: "Letterhead", watermark: "DRAFT" });
  expect(text.match(/"(Item|Foot|Letterhead|DRAFT|Line 119)"/g)).toEqual(['"Item"', '"Line 119"', '"Foot"']);
});

test("carried subtotals are not read as lines of the invoice", async () => {
  const { sampleData } = BUILT_INS.find(({ id }) => id === "invoice");
  const input = { template_id: "invoice", data: { ...sampleData, lines: Array(20).fill(sampleData.lines).flat() } };
  expect((await galley.print(input)).text).toContain("Carried forward");
  const text = await spoken(input);
  expect(text).not.toContain("forward");
  expect(text.slice(-400)).toMatch(/ P "Net total" "[^"]+" P /);
});

test("text with a shadow or an outline is read once", async () => {
  const html =
    '<p style="text-shadow: 1px 1px red, -2px 0 blue">Shadowed<p style="-webkit-text-stroke: 1px red">Outlined';
  expect(await spoken({ html })).toBe('Document P "Shadowed" P "Outlined" ');
});

test("a line in several fonts is read whole", async () => {
  const line = "aa Рахунок 发票发票 청구서 🧾🧾 aa";
  expect(await spoken({ html: `<p>${line}` })).toBe(`Document P "${line}" `);
});

test("an empty cell keeps the next under its own head", async () => {
  const text = await spoken({ html: "<table><tr><th>Debit<th>Credit<tr><td><td>5</table>" });
  expect(text).toMatch(/TH \/Scope \/Column "Credit" TR TD (P "\s*" )?TD "5" $/);
});

test("generated numbers, the contents' pages, formulas and other languages are read", async () => {
  const html = `<style>h2::before { content: "§ 7 " }</style><h1>Deed</h1><h2>Rent</h2>${ODD_HTML.formula}<span lang="de">Miete</span>`;
  const text = await spoken({ html, toc: true });
  expect(text).toMatch(/TOC Caption .*"Contents" TOCI Link "Rent" "1"/);
  expect(text).toMatch(/H2 "§ 7 Rent"/);
  expect(text).toMatch(/"So " Formula .* Span "Miete"/);
});

test("the standards change nothing that shows, nor the links, bookmarks or findings", async () => {
  const { tables, transparency, images, forms, lists, drawings, "drawn text": drawn } = ODD_HTML;
  const html = `${transparency}<h2>${"Раздел ".repeat(12)}</h2>${tables}${images}${forms}${lists}${drawings}${drawn}`;
  const input = { html, language: "en", title: "Same", toc: true, footer_html: "Foot", watermark: "COPY" };
  const [plain, both] = [await galley.print(input), await galley.print({ ...input, pdfa: true, accessible: true })];
  expect(both.pages).toHaveLength(plain.pages.length);
  for (let page = 1; page <= plain.pages.length; page++) {
    const [before, after] = [await popplerPage(plain.pdf, page), await popplerPage(both.pdf, page)];
    const difference = await sharp(before.png)
      .composite([{ input: after.png, blend: "difference" }])
      .removeAlpha()
      .raw()
      .toBuffer();
    // Blending rounds a little differently.
    expect(difference.reduce((most, level) => Math.max(most, level))).toBeLessThan(4);
  }
  expect(await readStructure(both.pdf)).toEqual(await readStructure(plain.pdf));
  expect(both.summary.findings).toEqual(plain.summary.findings);
});
