import { describe, expect, test } from "vitest";
import { invoice, line, prepare } from "./support.ts";

const totals = (lines, more?) => invoice(lines, more).totals;
const sums = (lines, more?) => invoice(lines, more).context.sums.map(({ label, value }) => `${label} ${value}`);

describe("totals", () => {
  test.each([
    ["tax rounds once for each rate", [line(1, "0.10", 25), line(1, "0.10", 25)], {}, "0.20 0.05 0.25 0.25"],
    ["a half rounds up, where a float would not", [line(1, 1.005, 0)], {}, "1.01 0.00 1.01 1.01"],
    ["a negative half rounds away from zero", [line(-1, "0.50", 5)], {}, "-0.50 -0.03 -0.53 -0.53"],
    ["there is no negative zero", [line(-1, "0.004", 19)], {}, "0.00 0.00 0.00 0.00"],
    ["a full discount leaves nothing", [line("1.5", "0.33", 19, { discount_percent: 100 })], {}, "0.00 0.00 0.00 0.00"],
    ["float noise is not a digit", [line(0.1 + 0.2, 10, 0)], {}, "3.00 0.00 3.00 3.00"],
    ["yen have no decimals", [line(3, "10.5", 8)], { currency: "JPY" }, "32 3 35 35"],
    ["dinars have three", [line(1, "1.2345", 5)], { currency: "kwd" }, "1.235 0.062 1.297 1.297"],
    ["forints have two, whatever Intl says", [line(1, "99.5", 27)], { currency: "HUF" }, "99.50 26.87 126.37 126.37"],
    [
      "large amounts lose no digit",
      [line(999, "99999999999999.99", 0)],
      {},
      "99899999999999990.01 0.00 99899999999999990.01 99899999999999990.01",
    ],
    ["a prepayment lowers only what is due", [line(1, 100, 20)], { prepaid: 50 }, "100.00 20.00 120.00 70.00"],
    ["cash rounding", [line(1, "10.00", "8.1")], { currency: "CHF", cash_rounding: 0.05 }, "10.00 0.81 10.81 10.80"],
    [
      "two taxes share a base",
      [line(1, 140, 5)],
      { second_tax: { name: "QST", rate: 9.975 } },
      "140.00 20.97 160.97 160.97",
    ],
    ["prices that include tax", [line(3, "9.99", 19)], { prices_include_tax: true }, "25.18 4.78 29.96 29.97"],
    ["the document's rate is the default", [line(1, 10), line(1, 10, 7)], { tax_rate: 19 }, "20.00 2.60 22.60 22.60"],
    ["blank fields are absent", [line("", 10, null)], { prepaid: " ", buyer: null }, "10.00 0.00 10.00 10.00"],
  ])("%s", (_, lines, more, expected) => {
    const { net, tax, gross, due } = totals(lines, more);
    expect([net, tax, gross, due].join(" ")).toBe(expected);
  });

  test("a discount, and a charge that names no rate, are split by rate", () => {
    const more = { discount_percent: 10, charges: [{ reason: "Shipping", amount: 10 }] };
    expect(totals([line(2, 100, 19), line(1, 100, "7.0")], more).breakdown).toEqual([
      { rate: "19", category: "S", base: "186.67", tax: "35.47" },
      { rate: "7", category: "S", base: "93.33", tax: "6.53" },
    ]);
  });

  test("rounding is a line of its own", () => {
    expect(sums([line(1, "80.60", 25)], { cash_rounding: 1, prepaid: 10 })).toEqual([
      "Net total €80.60",
      "VAT 25% €20.15",
      "Total €100.75",
      "Already paid -€10.00",
      "Rounding €0.25",
      "Amount due €91.00",
    ]);
  });

  test("the page keeps a price's digits and a currency's", () => {
    expect(invoice([line(3, "4.5", 0)], { currency: "JPY" }).context.rows[0]).toMatchObject({
      unit_price: "¥4.5",
      amount: "¥14",
    });
    expect(invoice([line(1, "99.5", 0)], { currency: "HUF" }).context.rows[0].amount).toBe("HUF\u00a099.50");
  });

  test.each([
    ["reverse_charge", "de", "AE", "Steuerschuldnerschaft des Leistungsempfängers"],
    ["AE", "fr", "AE", "Autoliquidation"],
    ["reverse_charge", "es", "AE", "Inversión del sujeto pasivo"],
    ["intra_community", "en", "K", "Article 138"],
    ["export", "de", "G", "Ausfuhrlieferung"],
    ["exempt", "ar", "E", "معفى"],
    ["outside_scope", "en", "O", "Outside the scope"],
  ])("%s has its wording in %s", (tax_category, locale, code, wording) => {
    const { totals, context } = invoice([line(1, 10)], { tax_category, locale, exemption_reason: "Section 4" });
    expect(totals.breakdown).toEqual([{ rate: "0", category: code, base: "10.00", tax: "0.00" }]);
    expect(context.tax_notes).toEqual([expect.stringContaining(wording), "Section 4"]);
  });

  test("a receipt leaves nothing due", () => {
    expect(prepare("receipt", { currency: "EUR", lines: [line(1, 10, 10)] }).totals).toMatchObject({
      gross: "11.00",
      prepaid: "11.00",
      due: "0.00",
    });
  });

  test("sums that agree are accepted", () => {
    expect(totals([line(2, 5, 10, { amount: 10 })], { totals: { gross: 11, tax: "1.0" } }).due).toBe("11.00");
  });
});

test.each([
  [[line(1, "1,234", 0)], {}, /data.lines.0.unit_price: "1,234" is not a plain number/],
  [[line("1e3", 1, 0)], {}, /data.lines.0.quantity: "1e3"/],
  [[line(1e300, 1, 0)], {}, /data.lines.0.quantity/],
  [[line(1, undefined, 0)], {}, /data.lines.0.unit_price: Missing/],
  [[line(1, -5, 0)], {}, /unit_price: .*negative quantity/],
  [[line(1, 5, undefined, { vat_rate: 19 })], {}, /data.lines.0: .*"vat_rate".*tax_rate/],
  [[line(1, 5, 19), line(1, 5)], {}, /data.lines.1.tax_rate: Missing/],
  [[line(1, 5, 19)], { tax_category: "reverse_charge" }, /data.lines.0.tax_rate: reverse_charge carries no tax/],
  [[line(2, 5, 0, { amount: 11 })], {}, /data.lines.0.amount: Given as 11, but it works out at 10.00/],
  [[line(1, 10, 10)], { totals: { gross: "11.01" } }, /data.totals.gross: Given as 11.01, but it works out at 11.00/],
  [[line(1, 10, 0)], { prepaid: "0.005" }, /data.prepaid: .*too many decimals/],
  [[line(1, 10, 0)], { discount_percent: 101 }, /data.discount_percent/],
  [[line(1, 10, 0)], { currency: "EURO" }, /data.currency/],
  [[line(1, 10, 0)], { currency: "ABC" }, /data.currency/],
  [[line(1, 10, 0)], { currency: undefined }, /data.currency/],
  [[line(1, 10, 0)], { locale: "not a tag" }, /data.locale/],
  [[line(1, 10, 0)], { accent_color: "red;}" }, /data.accent_color/],
  [[line(1, 10, 0)], { issue_date: "2027-02-29" }, /data.issue_date: Give a real date/],
  [[line(1, 10, 0)], { issue_date: "2027-02-02", due_date: "2027-02-01" }, /data.due_date: .*before/],
  [[line(1, 10, 0)], { due_in_days: 1, due_date: "2027-04-01" }, /data.due_date: .*2027-03-02/],
  [[line(1, 10, 0)], { payment: { iban: "DE89370400440532013001" } }, /data.payment.iban: .*check digits/],
  [[line(1, 10, 0)], { payment: { url: "javascript:alert(1)" } }, /data.payment.url/],
  [[], {}, /data.lines: Give at least 1/],
  [Array(10_001).fill({}), {}, /^data.lines: Give at most 10000.$/],
])("bad data is refused by name: %#", (lines, more, message) => {
  expect(() => invoice(lines, more)).toThrow(message);
});

describe("dates", () => {
  const dated = (more, time, timeZone) =>
    prepare("invoice", { currency: "EUR", lines: [line(1, 1)], ...more }, { time, timeZone });

  test("today is read in the workspace's zone", () => {
    expect(dated({}, "2027-06-30T22:30:00Z", "Europe/Paris").facts.date).toBe("2027-07-01");
    expect(dated({}, "2027-07-01T03:00:00Z", "America/Los_Angeles").facts.date).toBe("2027-06-30");
  });

  test("a given date never shifts, and days count across a leap day", () => {
    const { context } = dated(
      { issue_date: "2028-02-01", due_in_days: "30" },
      "2027-01-01T00:00:00Z",
      "Pacific/Honolulu",
    );
    expect(context.facts.map(({ value }) => value)).toEqual(["Draft", "February 1, 2028", "March 2, 2028"]);
  });
});

describe("other sums", () => {
  const entries = [
    { description: "Invoice", debit: 0.1 },
    { description: "Invoice", amount: "0.20" },
    { description: "Payment", amount: "-5.30" },
  ];
  const statement = (more) => prepare("statement", { currency: "USD", opening_balance: 5, lines: entries, ...more });
  const payslip = (more) =>
    prepare("payslip", {
      currency: "GBP",
      employee: { name: "A. Sample" },
      earnings: [{ description: "Hours", quantity: 37.5, rate: "12.21" }],
      deductions: [
        { description: "Pension", percent: 5 },
        { description: "Tax", amount: 40 },
      ],
      employer_contributions: [{ description: "Pension", percent: 3 }],
      ...more,
    });

  test("a statement's balance runs exactly", () => {
    expect(statement({}).context.rows.map(({ balance }) => balance)).toEqual(["$5.10", "$5.30", "$0.00"]);
    expect(() => statement({ closing_balance: 1 })).toThrow(/closing_balance: Given as 1, but it works out at 0.00/);
    expect(() => statement({ lines: [{ description: "Both", amount: 1, debit: 1 }] })).toThrow(/lines.0.amount/);
  });

  test("net pay is gross pay less the deductions alone", () => {
    expect(payslip({}).context.sums.map(({ value }) => value)).toEqual(["£457.88", "-£62.89", "£394.99"]);
    expect(() => payslip({ net_pay: 395 })).toThrow(/net_pay: Given as 395, but it works out at 394.99/);
  });
});
