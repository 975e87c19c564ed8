import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findAmount, plainText } from "../../server/received/printed-amount.ts";
import { readInvoice } from "../../server/received/received.ts";
import { asVersion1, GUIDELINES, hybrid, invoiceXml, LINES, PRINTED, TOTALS, tag } from "./invoices.ts";

const read = async (xml, options?) => readInvoice({ pdf: await hybrid(xml, options) });
const problems = async (xml, options?) => (await read(xml, options)).problems;
const sums = async (xml) =>
  (await problems(xml))
    .filter(({ kind }) => kind !== "not_on_page")
    .map(({ severity, rule, kind, stated, computed }) => `${severity} ${rule ?? kind} ${stated} ${computed}`);

describe("finding and reading the XML", () => {
  const xml = invoiceXml();
  const declaring = (encoding: string) => xml.replace("UTF-8", encoding);
  test.each([
    ["ZUGFeRD 2.0's name", xml, { name: "zugferd-invoice.xml" }],
    ["XRechnung's name", xml, { name: "xrechnung.xml" }],
    ["any name, and no claim", xml, { name: "RE 0042.XML", claim: "none" }],
    ["an associated file only", xml, { place: "catalog" }],
    ["an annotation's file", xml, { place: "annotation", claim: "none" }],
    ["ZUGFeRD 1.0", asVersion1(xml), { name: "ZUGFeRD-invoice.xml" }],
    ["other prefixes", xml.replace(/ram(?=[:=])/g, "ns2"), {}],
    ["no prefixes", xml.replace(/ram:|:ram/g, ""), {}],
    ["a byte order mark and padding", `\ufeff\n${xml}\0\0`, {}],
    ["UTF-16", Buffer.from(`\ufeff${declaring("UTF-16")}`, "utf16le"), { name: "a.xml" }],
    ["UTF-16, big-endian and unmarked", Buffer.from(declaring("UTF-16"), "utf16le").swap16(), {}],
    ["UTF-8 that declares UTF-16", declaring("utf-16"), {}],
    ["Latin-1", Buffer.from(declaring("ISO-8859-1"), "latin1"), {}],
    ["Latin-1 that declares UTF-8", Buffer.from(xml, "latin1"), {}],
    ["CDATA and references", invoiceXml({ seller: "\n M&#xfc;ller <![CDATA[&]]><!-- x --> Söhne GmbH " }), {}],
  ])("%s", async (_name, content, options) => {
    expect(await read(content, options)).toMatchObject({
      number: "0042",
      issue_date: "2027-03-01",
      seller: { name: "Müller & Söhne GmbH" },
      totals: TOTALS,
      lines: [{ quantity: "20.0000", unit_price: "9.9000", tax_rate: "19" }, { amount: "1275.00" }],
      problems: [],
    });
  });

  test.each(Object.entries(GUIDELINES))("names the profile %s", async (profile, guideline) => {
    expect(await read(invoiceXml({ guideline, type: "381" }))).toMatchObject({ profile, kind: "credit_note" });
  });

  test("a PDF with other XML, or with none, is no invoice", async () => {
    expect(await read("<data/>", { name: "data.xml", claim: "none" })).toBeUndefined();
    expect(await read(undefined, { claim: "none" })).toBeUndefined();
  });

  const entities = '<!DOCTYPE a [<!ENTITY e "expanded">]>';
  test.each([
    [undefined, {}, "its XML is missing"],
    [undefined, { claim: "compressed" }, "its XML is missing"],
    ["\n", {}, "empty"],
    [xml.slice(0, -300), {}, "not well formed"],
    [invoiceXml({ seller: "&e;" }).replace("\n", entities), {}, "not well formed"],
    ["<Invoice><ID>1</ID></Invoice>", {}, "holds no invoice"],
    [`${"<a>".repeat(60)}${"</a>".repeat(60)}`, {}, "nested more than 50"],
    ["<a>".repeat(200_000), {}, "nested more than 50"],
    [`<a>${"<b/>".repeat(1_500_000)}</a>`, {}, "more than 1500000 tags"],
  ])("says why it cannot be read (%#)", async (content, options, cause) => {
    expect(await problems(content, options)).toMatchObject([
      { kind: "unreadable", message: expect.stringContaining(cause) },
    ]);
  });
});

describe("sums", () => {
  test.each([
    [{ lines: [LINES[0]] }, "error BR-CO-10 1473.00 198.00"],
    [{ totals: { allowances: "10.01" } }, "error BR-CO-11 10.01 10.00"],
    [{ totals: { charges: undefined } }, "error BR-CO-12 undefined 5.50"],
    [{ totals: { net: "1468.51" } }, "error BR-CO-13 1468.51 1468.50"],
    [{ totals: { tax: "126.01" } }, "error BR-CO-14 126.01 126.02"],
    [{ totals: { gross: "1594.53" } }, "error BR-CO-15 1594.53 1594.52"],
    [{ totals: { due: "1534.52" } }, "error BR-CO-16 1534.52 1534.55"],
    [{ taxes: [["193.50", "19", "36.76"]] }, "warning BR-CO-17 36.76 36.77"],
    [{ taxes: [["193.50", "19", "36.27"]] }, "error BR-CO-17 36.27 36.77"],
    [{ taxes: [["200.00", "19", "38.00"]] }, "error BR-S-08 200.00 193.50"],
    [{ totals: { net: "1.468,50" } }, "error incomplete undefined undefined"],
    [{ totals: { due: undefined } }, "error incomplete undefined undefined"],
  ])("%j", async (change, found) => {
    expect(await sums(invoiceXml(change))).toContain(found);
  });

  test("a line that is not quantity × price is only a remark", async () => {
    const lines = [{ ...LINES[0], quantity: "2" }, LINES[1]];
    expect(await sums(invoiceXml({ lines }))).toEqual(["info line 198.00 19.80"]);
  });

  const bare = { lines: undefined, allowances: undefined, charges: undefined, prepaid: undefined, rounding: undefined };
  const freight = tag("SpecifiedLogisticsServiceCharge/AppliedAmount", "5.50");
  const allowedAs = (amount: string) => [
    ["false", amount],
    ["true", "5.50"],
  ];
  test.each([
    ["MINIMUM", invoiceXml({ guideline: GUIDELINES.MINIMUM, lines: [], taxes: [], adjustments: [], totals: bare })],
    ["BASIC WL", invoiceXml({ guideline: GUIDELINES["BASIC WL"], lines: [] })],
    ["subtotal lines", invoiceXml({ lines: [{ amount: "1473.00", role: "GROUP" }, ...LINES] })],
    ["freight", invoiceXml({ adjustments: [["false", "10.00"]], extra: freight })],
    ["a negative allowance in version 1.0", asVersion1(invoiceXml({ adjustments: allowedAs("-10.00") }))],
  ])("no false alarm for %s", async (_name, xml) => {
    expect(await sums(xml)).toEqual([]);
  });
});

describe("the pages", () => {
  const isFound = (text: string, amount: string) => findAmount(plainText([...text]), amount, () => false).length > 0;

  test("an amount is found as any locale writes it, and no other amount is", () => {
    const locales = "en de fr de-CH en-IN sv pl ar-EG fa bn mr my th-u-nu-thai ja-u-nu-fullwide he pt".split(" ");
    const cents = fc.integer({ min: 1, max: 2e9 });
    const property = fc.property(fc.constantFrom(...locales), cents, (locale, value) => {
      const printed = (value / 100).toLocaleString(locale, { style: "currency", currency: "EUR" });
      const finds = (other: number) => isFound(`Total ${printed}.`, (other / 100).toFixed(2));
      const parts = [value + 1, value % 100_000, value % 1000, value - (value % 100), value * 10];
      return finds(value) && !parts.some((other) => other !== value && finds(other));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test.each([
    ["¥1,935", "1935.00", true],
    ["100,- und 19,00", "100.00", true],
    ["EUR 100 and 19.00", "100.00", true],
    ["-8,79", "-8.790", true],
    ["12.345 KWD", "12.345", true],
    ["100 pieces at 1.20", "100.00", false],
    ["RE-100", "100.00", false],
    ["19,00 %", "19.00", false],
    ["12.05.2027", "12.05", false],
    ["1.230", "1.23", false],
    ["100 000 €", "100.00", false],
    ["529,875", "529.87", false],
  ])("%s as %s: %s", (text, amount, expected) => {
    expect(isFound(text, amount)).toBe(expected);
  });

  test("a column before the amount is not taken for its thousands", async () => {
    const xml = invoiceXml({ totals: { prepaid: "1060.00", due: "534.55" } });
    expect(await problems(xml, { pages: [["1\t534,55"]] })).toEqual([]);
    expect(await problems(xml, { pages: [["1 534,55"]] })).toMatchObject([{ kind: "not_on_page", severity: "error" }]);
  });

  test("a scan could not be checked", async () => {
    expect(await problems(invoiceXml(), { pages: [[]] })).toMatchObject([{ kind: "not_checked" }]);
  });

  test("an account is suspect only in the place of the XML's", async () => {
    const other = "IBAN: DE89 3704 0044 0532 0130 00 BIC COBADEFF";
    const found = (...rows: string[]) => problems(invoiceXml(), { pages: [[PRINTED[1]], rows] });
    expect(await found(other)).toMatchObject([{ kind: "iban", message: expect.stringContaining("DE8937040044") }]);
    expect(await found(other, PRINTED[2])).toEqual([]);
    expect(await found("VAT DE123456789")).toEqual([]);
  });
});
