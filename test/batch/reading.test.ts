import fc from "fast-check";
import { zipSync } from "fflate";
import { writeXlsx } from "hucre/xlsx";
import { describe, expect, test } from "vitest";
import { asText } from "../../server/batch/exports/totals-list.ts";
import { dateReadings } from "../../server/batch/plan/dates.ts";
import { numberReadings } from "../../server/batch/plan/numbers.ts";
import { planBatch } from "../../server/batch/plan/plan.ts";
import { invoice } from "../../server/templates/built-in/invoice.ts";
import { LIMITS } from "../../shared/limits.ts";
import { ORDERS } from "./samples.ts";

function plan(source, options = {}, schema = invoice.schema) {
  const given = typeof source === "string" ? Buffer.from(source) : source;
  return planBatch({ source: given, schema, isBuiltIn: schema === invoice.schema, options });
}

async function dataOf(...given: Parameters<typeof plan>) {
  return (await plan(...given)).documents.map((document) => document.job?.data ?? document.problems);
}

const SCHEMA = {
  properties: {
    code: { type: "string" },
    amount: { format: "decimal" },
    day: { type: "string", format: "date" },
    vip: { type: "boolean" },
  },
};
const column = async (name: string, cells: string[], options = {}) =>
  (await dataOf(`code\t${name}\n${cells.map((cell) => `a\t${cell}`).join("\n")}`, options, SCHEMA)).map(
    (data) => data[name] ?? data[0].message,
  );

describe("a table as people save it", () => {
  test.each([
    ["semicolons", ORDERS],
    ["UTF-16", Buffer.from(ORDERS, "utf16le")],
    ["tabs", ORDERS.replaceAll(/;(?! two)/g, "\t")],
    ["a code fence", ORDERS.replace(/.*\r\n.*/, "```csv\nOrders").concat("```\n")],
    ["bare returns", ORDERS.replaceAll("\r\n", "\r")],
  ])("is read with %s", async (_, source) => {
    const { documents, notes, unmapped } = await plan(source, { group_by: "Customer" });
    expect(documents.map(({ line }) => line)).toEqual([4, 5, 8]);
    expect(documents[0].job.data).toEqual({
      buyer: { name: "Example Buyer Ltd", address: { postal_code: "01067" } },
      lines: [
        { description: "Design; two rounds", quantity: "12.5", unit_price: "95.00", tax_rate: "19" },
        { description: "Books", quantity: "2", unit_price: "27.50", tax_rate: "7" },
      ],
    });
    expect(notes.join(" ")).toMatch(/header is on line 3.*Skipped as totals: line 9/);
    expect(unmapped).toEqual([]);
  });

  test("counts lines through quoted breaks, and fails a row that was split wrongly", async () => {
    const data = await dataOf('code,amount\r\n"a\r\nb",1\r\nc,1,50\r\nTotal SE,2\r\n', {}, SCHEMA);
    expect(data).toEqual([
      { code: "a\nb", amount: "1" },
      [{ line: 4, message: expect.stringContaining("3 cells") }],
      { code: "Total SE", amount: "2" },
    ]);
    await expect(plan('code,amount\na,1\n"b,2\nc,3', {}, SCHEMA)).rejects.toThrow("line 3 opens a double quote");
  });

  test("needs to be told an encoding that has no mark", async () => {
    const bytes = Buffer.from("code;amount\nMüller;1", "latin1");
    await expect(plan(bytes, {}, SCHEMA)).rejects.toThrow("windows-1252");
    expect(await dataOf(bytes, { encoding: "windows-1252" }, SCHEMA)).toEqual([{ code: "Müller", amount: "1" }]);
  });

  test("is read from a workbook by its values and formats", async () => {
    const cells = new Map([
      ["2,0", { value: 42, style: { numFmt: "00000" } }],
      ["2,1", { value: 0.07, style: { numFmt: "0%" } }],
      ["3,1", { formula: "0.1+0.2", formulaResult: 0.30000000000000004 }],
      ["4,1", { formula: "A1" }],
    ]);
    const day = new Date("2027-02-01T00:00:00Z");
    const rows = [["March"], ["code", "amount", "day", "vip"], [42, 0, day, false], ["b", 0, 46419, 0], ["c", null]];
    const sheets = [
      {
        name: "Read me",
        rows: [
          ["About", "this"],
          ["Some", "words"],
        ],
      },
      { name: "Rows", rows, cells },
    ];
    expect(await dataOf(await writeXlsx({ sheets }), {}, SCHEMA)).toEqual([
      { code: "00042", amount: "7", day: "2027-02-01", vip: false },
      { code: "b", amount: "0.3", day: "2027-02-01", vip: false },
      [{ line: 5, message: expect.stringContaining("no saved result") }],
    ]);
    const twice = await writeXlsx({ sheets: [sheets[1], { name: "April", rows: [rows[1], ["d"]] }] });
    await expect(plan(twice, {}, SCHEMA)).rejects.toThrow('Name one of "Rows", "April"');
    expect(await dataOf(twice, { sheet: "april" }, SCHEMA)).toEqual([{ code: "d" }]);
  });

  test("is read from JSON: nested, wrapped or a line at a time", async () => {
    const one = { buyer: { name: "A" }, tax_rate: "1.234", lines: [{ description: "x", unit_price: 1 }] };
    const text = JSON.stringify(one);
    for (const source of [[one], `[${text}]`, `{"invoices":[${text}]}`, text])
      expect(await dataOf(source)).toEqual([one]);
    expect(await dataOf(`${text}\n${text}\n`)).toEqual([one, one]);
  });

  test("is refused past the limits", async () => {
    await expect(plan(`code\n${"a\n".repeat(LIMITS.tableRows + 1)}`, {}, SCHEMA)).rejects.toThrow("50000 rows");
    await expect(plan(`code\n${"a\n".repeat(LIMITS.batchDocuments + 1)}`, {}, SCHEMA)).rejects.toThrow(
      "10000 documents",
    );
    const bomb = zipSync({ "xl/workbook.xml": new Uint8Array(LIMITS.unzippedBytes + 1) }, { level: 1 });
    await expect(plan(bomb)).rejects.toThrow("unpacks to more than");
  });
});

describe("cells", () => {
  test("take the column's convention for numbers", async () => {
    expect(await column("amount", ["1.234", "5,5", "(1 000,10)", "€ 12,-", "7-"])).toEqual([
      "1234",
      "5.5",
      "-1000.10",
      "12",
      "-7",
    ]);
    expect(await column("amount", ["1.234", "$1,23,456.50", "1'000.5", "0.125"])).toEqual([
      "1.234",
      "123456.50",
      "1000.5",
      "0.125",
    ]);
    expect(await column("amount", ["1,2,3", "12 kg"])).toEqual(Array(2).fill(expect.stringContaining("not a number")));
  });

  test("stop the batch where they stay ambiguous", async () => {
    await expect(column("amount", ["5", "1.234"])).rejects.toThrow(
      'Line 3, column "amount": "1.234" is ambiguous. Give decimal_separator: "." for 1.234 or "," for 1234.',
    );
    await expect(column("amount", ["5.5", "5,5", "1,234"])).rejects.toThrow("Line 4");
    await expect(column("day", ["2027-01-31", "01/02/2027"])).rejects.toThrow(/Line 3.*date_order/);
    expect(await column("amount", ["1.234"], { decimal_separator: "," })).toEqual(["1234"]);
    expect(await column("day", ["01/02/2027"], { date_order: "mdy" })).toEqual(["2027-01-02"]);
  });

  test("become dates that do not shift, and booleans", async () => {
    const days = ["01/02/2027", "13/02/2027", "1. März 2027", "Feb 3rd, 2027", "2027-02-04T23:30:00-08:00", "5.2.27"];
    expect(await column("day", days)).toEqual(
      ["02-01", "02-13", "03-01", "02-03", "02-04", "02-05"].map((day) => `2027-${day}`),
    );
    expect(dateReadings("30.02.2027").size).toBe(0);
    expect(await column("vip", ["0", "FALSE", "Yes", "maybe"])).toEqual([
      false,
      false,
      true,
      expect.stringContaining("neither"),
    ]);
  });

  test("keep every digit of an amount in any locale", () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "nl-NL");
    const cents = fc.bigInt({ min: -(10n ** 17n), max: 10n ** 17n });
    const property = fc.property(locales, cents, (locale, count) => {
      const plain = `${count < 0n ? "-" : ""}${`${count < 0n ? -count : count}`.padStart(3, "0").replace(/\d\d$/, ".$&")}`;
      const text = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }).format(plain as never);
      expect([...numberReadings(text).values()]).toEqual([plain]);
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });

  test("stay text in the totals list", () => {
    const texts = ["=1+1", " @x", "-2", "007", "a;=b", "Plain 7"];
    expect(texts.map((text) => asText(text))).toEqual(["'=1+1", "' @x", "'-2", "'007", "a;'=b", "Plain 7"]);
  });
});

describe("columns", () => {
  test("map by name or by the map, and the rest are reported", async () => {
    const csv = "Buyer Name,City,IBAN,Discount,Text,unit_price,Memo\nA,Ulm,DE00,5,x,1,m";
    const { columns, unmapped } = await plan(csv, { columns: { Text: "lines.description", Memo: null } });
    expect(Object.values(columns)).toEqual([
      "buyer.name",
      "buyer.address.city",
      "lines.description",
      "lines.unit_price",
    ]);
    expect(unmapped).toEqual(["IBAN", "Discount"]);
    await expect(plan("Price,Price\n1,2")).rejects.toThrow("would both fill");
    await expect(plan(csv, { columns: { Text: "__proto__.x" } }, SCHEMA)).rejects.toThrow("no field");
  });

  test("do not let a blank quantity or tax rate take a default, or a subtotal become an item", async () => {
    const csv = "number,Item,Qty,Price,VAT %\n1,x,2,1,19\n,Total for 1,2,1,19\n2,x,,1,19\n3,x,1,1,";
    const [good, ...bad] = await dataOf(csv);
    expect(good.lines).toHaveLength(1);
    expect(bad.map(([{ line }]) => line)).toEqual([3, 4, 5]);
    expect((await dataOf(csv, { data: { tax_rate: 7 } }))[3].lines).toHaveLength(1);
  });

  test("group by number, continue under a blank key, and fail a group that disagrees", async () => {
    const csv = "Invoice No,Customer,Item,Price\n007,A,x,1\n,,y,2\n008,B,x,1\n008,C,y,2\n,D,z,3";
    expect(await dataOf(csv)).toEqual([
      {
        number: "007",
        buyer: { name: "A" },
        lines: [
          { description: "x", unit_price: "1" },
          { description: "y", unit_price: "2" },
        ],
      },
      [{ line: 5, message: expect.stringMatching(/buyer.name.*"C" differs from "B" on line 4/) }],
      [{ line: 6, message: expect.stringContaining('no "Invoice No"') }],
    ]);
  });
});
