import decodeQR from "qr/decode.js";
import { describe, expect, test } from "vitest";
import { pixelsOf } from "../../server/pdf/draw.ts";
import { withDocument, withPage } from "../../server/pdf/pdfium.ts";
import { BUILT_INS } from "../../server/templates/built-in/index.ts";
import { builtIn, line, prepare } from "../invoice/support.ts";
import { alarms } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();
const print = (template_id, data, more = {}) => galley.print({ template_id, data, ...more });
const sample = (id, more = {}) => ({ ...builtIn(id).sampleData, ...more });
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(`Row-${index + 1}.`));

function scan(pdf) {
  const { rgba, width, height } = withDocument(pdf, (document) =>
    withPage(document, 1, (page) => pixelsOf(page, 1700)),
  );
  return decodeQR({ width, height, data: rgba });
}

test("currency and lines are enough", async () => {
  const { summary, text } = await print("invoice", { currency: "EUR", lines: [line(2, 50, 19)] });
  expect(summary).toMatchObject({ findings: [], totals: { due: "119.00" } });
  expect(text).toMatch(/Number Draft.*Amount due €119.00$/);
});

test("a credit note cites its invoice in the customer's language", async () => {
  const { summary, text } = await print("credit-note", sample("credit-note", { locale: "de", number: "auto" }));
  expect(summary.filename).toBe("Rechnungskorrektur Entwurf.pdf");
  expect(text).toMatch(/Zur Rechnung INV-2027-0042 Rechnungsdatum 1. März 2027.*Erstattungsbetrag 476,70 €/);
});

test.each(BUILT_INS.map(({ id }) => id))(
  "%s prints markup as text, and its schema names its sample's fields",
  async (id) => {
    const name = `</title></style><b>"A" & {{b}}\\`;
    const { schema, sampleData } = builtIn(id);
    expect((await print(id, sample(id, { seller: { name } }))).pages[0].text).toContain(name);
    expect(Object.keys(schema.properties)).toEqual(
      expect.arrayContaining([...Object.keys(sampleData), "logo", "accent_color"]),
    );
    for (const field of schema.required)
      expect(() => prepare(id, { ...sampleData, [field]: null })).toThrow(`data.${field}`);
    const least = Object.fromEntries(
      [...schema.required, "annexes"].flatMap((key) => (key in sampleData ? [[key, sampleData[key]]] : [])),
    );
    expect(alarms((await print(id, least)).summary)).toEqual([]);
  },
);

describe("the payment code", () => {
  test("is a SEPA transfer of exactly the amount due", async () => {
    const payment = { iban: "de89 3704 0044 0532 0130 00", account_name: "Müller\nGmbH" };
    const { pdf } = await print("invoice", sample("invoice", { prepaid: 90, payment }));
    expect(scan(pdf).split("\n")).toEqual([
      "BCD",
      "002",
      "1",
      "SCT",
      "",
      "Müller GmbH",
      "DE89370400440532013000",
      "EUR5500.43",
      "",
      "",
      "INV-2027-0042",
    ]);
  });

  test("puts a creditor reference in its own field", async () => {
    const payment = { ...sample("statement").payment, reference: "RF18 5390 0754 7034" };
    expect(scan((await print("statement", sample("statement", { payment }))).pdf)).toMatch(
      /\nEUR5113.73\n\nRF18539007547034$/,
    );
  });

  test("is the link in another currency", async () => {
    const payment = { ...sample("invoice").payment, url: "https://pay.example/?sum={amount}&for={reference}" };
    const { pdf } = await print("invoice", sample("invoice", { currency: "USD", number: "A/1", payment }));
    expect(scan(pdf)).toBe("https://pay.example/?sum=5590.43&for=A%2F1");
  });

  test("is left out when nothing is due", () => {
    expect(prepare("invoice", sample("invoice", { prepaid: "5590.43" })).context.pay).toBeUndefined();
  });
});

test("Arabic runs from the right, with amounts and the IBAN in their order", async () => {
  const { pages } = await print(
    "invoice",
    sample("invoice", { locale: "ar-u-nu-latn", currency: "KWD", lines: [line(-1, "32.569", 0), line(1, 100, 0)] }),
  );
  const [{ word, width }] = pages;
  expect(word("Item").left).toBeGreaterThan(width / 2);
  expect(word("-32.569").right).toBeLessThan(width / 2);
  const lefts = ["IE29", "9311", "5212"].map((part) => word(part).left);
  expect(lefts).toEqual(lefts.toSorted((a, b) => a - b));
});

describe.each([
  ["invoice", "Amount due", (description) => line(1, 10, 20, { description })],
  ["statement", "Closing balance", (description) => ({ description, debit: 10 })],
])("a long %s", (id, total, make) => {
  const withRows = (count) =>
    print(id, sample(id, { lines: numbered(count, make), ...(id === "statement" && { opening_balance: 0 }) }));

  test("never has its totals alone on a page", async () => {
    const pageCounts = new Set();
    for (const count of [12, 14, 16, 18, 20, 22, 38, 41, 44, 47, 50, 53, 56]) {
      const { pages, summary } = await withRows(count);
      pageCounts.add(pages.length);
      expect(pages.at(-1).text).toMatch(new RegExp(`Row-${count}\\..*${total}`));
      expect(summary.findings).toEqual([]);
    }
    expect([...pageCounts]).toEqual([1, 2, 3]);
  });

  test("carries its subtotal over each break", async () => {
    const { pages } = await withRows(70);
    expect(pages.length).toBeGreaterThan(2);
    for (const [index, { text }] of pages.slice(0, -1).entries()) {
      const carried = `€${10 * [...text.matchAll(/Row-(\d+)/g)].at(-1)[1]}.00`;
      expect(text).toContain(`Carried forward ${carried}`);
      expect(pages[index + 1].text).toContain(`Brought forward ${carried}`);
    }
  });
});

describe("a contract", () => {
  const withClauses = (count) =>
    print(
      "contract",
      sample("contract", {
        annexes: [],
        clauses: numbered(count, (heading) => ({ heading, body: `Text of ${heading}` })),
      }),
    );

  test("has a bare cover, true contents and resolved references", async () => {
    const { pages, text } = await print("contract", sample("contract"));
    expect(pages[0].text).not.toContain("Page");
    expect(pages[1].text).toMatch(new RegExp(`Page 2 of ${pages.length} .*Annex A · Scope of work ${pages.length} `));
    expect(text).toMatch(/work in Annex A .*under clause 2\.2\..*Clause 3 continues/);
  });

  test("keeps the signatures with the last clause", async () => {
    for (let count = 3; count < 26; count += 2) {
      expect((await withClauses(count)).pages.at(-1).text).toMatch(
        new RegExp(`Text of Row-${count}\\..*Signature.*Signature`),
      );
    }
  });

  test("refuses a reference to nothing", () => {
    expect(() => prepare("contract", sample("contract", { preamble: "See [[fees]]." }))).toThrow(
      'data.preamble: No clause or annex has the id "fees"',
    );
  });
});
