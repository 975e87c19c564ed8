import { expect, test } from "vitest";
import { alarms, page } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

/** Row n has the amount n, and every third is two lines high. */
function statement(count: number) {
  const rows = Array.from({ length: count }, (_, index) => index + 1).map(
    (row) =>
      `<tr data-carry="${(row * (row + 1)) / 2}"><td>Row ${row}${row % 3 ? "" : "<br>more"}</td><td>${row}</td></tr>`,
  );
  const patterns = `<tr data-carry-out><td style="padding:9px">OUT</td><td class="carry"></td></tr><tr data-carry-in><td>IN</td><td><b class="carry"></b></td></tr>`;
  return page(
    `<h1>Statement</h1><table><thead><tr><th>Item</th><th>Sum</th></tr></thead><tbody>${patterns}${rows.join("")}</tbody><tfoot><tr><td>TOTAL</td><td>0</td></tr></tfoot></table>`,
  );
}

function expectCarried({ pages, text, summary }, count: number) {
  expect(text.match(/Row \d+/g)).toHaveLength(count);
  for (const [index, sheet] of pages.entries()) {
    const last = Number(sheet.text.match(/(?<=Row )\d+/g).at(-1));
    const total = (last * (last + 1)) / 2;
    if (index === pages.length - 1) expect(sheet.text).toMatch(/^(?!.*OUT).*TOTAL/);
    else {
      expect(sheet.text).toMatch(new RegExp(`\\d OUT ${total}( Foot)?$`));
      expect(pages[index + 1].text).toMatch(new RegExp(`^Item Sum IN ${total} Row ${last + 1} `));
    }
  }
  expect(pages[0].text).not.toContain("IN ");
  expect(alarms(summary)).toEqual([]);
}

test.each([1, 25, 26, 27, 28, 29, 30, 54, 55, 56, 57, 140])(
  "%i rows carry their sum over every break, and the total is never alone",
  async (count) => {
    expectCarried(await galley.print({ html: statement(count) }), count);
  },
);

test("the sums follow the breaks when the format changes", async () => {
  const { id: document_id } = await galley.print({ html: statement(140), footer_html: "Foot" });
  for (const format of [{ preset: "a5" }, { preset: "letter", fit_pages: 4 }]) {
    expectCarried(await galley.print({ document_id, format }, "rerender_pdf"), 140);
  }
});
