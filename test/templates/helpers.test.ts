import fc from "fast-check";
import { expect, test } from "vitest";
import { fill, refusal } from "./fill.ts";

const DATA = {
  currency: "USD",
  big: "12345678901234567890.125",
  rows: [{ amount: 0.1 }, { amount: "0.2" }, { amount: "1000.005" }],
  zero: "0.00",
  code: "007",
  empty: "",
  nothing: null,
};

test.each([
  ["{{formatCurrency 1.005}} {{formatCurrency -1.005}} {{formatCurrency -0.001}}", "$1.01 -$1.01 $0.00"],
  ["{{formatCurrency big}}", "$12,345,678,901,234,567,890.13"],
  ['{{formatCurrency 1234.5 "JPY"}} {{formatCurrency 1.2345 "kwd"}}', "¥1,235 KWD 1.235"],
  ['{{formatCurrency 1.5 "HUF"}} {{formatCurrency 1.5 "IQD"}}', "HUF 1.50 IQD 1.500"],
  ['{{formatCurrency 1234.5 "EUR" locale="de_DE"}}', "1.234,50 €"],
  ['{{formatCurrency 1234567 "INR" locale="en-IN"}}', "₹12,34,567.00"],
  ["{{formatCurrency 0.0375 maxDigits=6}} {{formatCurrency 2 maxDigits=6}}", "$0.0375 $2.00"],
  ["{{formatNumber 1234.5678}} {{formatNumber 2.5 0}} {{formatNumber 2 2}}", "1,234.5678 3 2.00"],
  ['{{percent 19}} {{percent "7.7" locale="de"}}', "19% 7,7 %"],
  ["{{add 0.1 0.2}} {{subtract 1 0.9}} {{multiply 1.1 1.1 2}} {{round 2.675 2}}", "0.3 0.1 2.42 2.68"],
  ["{{multiply (divide 1 3) 3}} {{formatCurrency (multiply (divide 0.005 3) 3)}}", "1 $0.01"],
  ['{{sum rows "amount"}}', "1000.305"],
  ['{{#each rows}}{{runningSum ../rows "amount" @index}} {{/each}}', "0.1 0.3 1000.305 "],
  ['{{formatDate "2027-03-01"}}; {{formatDate "2027-03-01" "long" locale="fr"}}', "Mar 1, 2027; 1 mars 2027"],
  [
    '{{formatDate "today" "iso"}} {{@today}} {{formatDate "2027-06-30T22:30:00Z" "iso"}}',
    "2027-01-02 2027-01-02 2027-07-01",
  ],
  ['{{formatDate "2027-06-30T23:05" "dd.MM.yyyy HH:mm"}}', "30.06.2027 23:05"],
  ['{{uppercase "istanbul" locale="tr"}} {{lowercase "AB"}}', "İSTANBUL ab"],
  ['{{default absent nothing empty "x"}} {{default 0 "x"}} {{default (formatDate absent) "open"}}', "x 0 open"],
  ['{{gt "10" "9"}} {{eq 5 "5.00"}} {{eq code "7"}} {{lt "2027-01-09" "2027-01-10"}}', "true true false true"],
  ["{{gt absent 0}} {{lte absent 0}} {{neq absent 1}} {{eq nothing null}}", "false false true true"],
  ["{{#if zero}}a{{else}}b{{/if}}{{#if (subtract 1 1)}}a{{else}}b{{/if}}{{#if zero includeZero=true}}c{{/if}}", "bbc"],
  ["{{and code rows}} {{or absent zero}} {{not absent}} {{#gte 2 2}}yes{{else}}no{{/gte}}", "true false true yes"],
  ['{{lookup (lookup rows 1) "amount"}} {{rows.length}} {{rows.[0].amount}}', "0.2 3 0.1"],
])("%s", async (template, expected) => {
  expect(await fill(template, DATA)).toBe(expected);
});

test("the data's locale is the default, and a plain date does not shift west of Greenwich", async () => {
  const clock = { time: "2027-01-01T02:00:00Z", timeZone: "America/Los_Angeles" };
  const template = '{{formatDate day}} {{formatDate "today"}} {{formatCurrency 1000}}';
  const data = { day: "2027-01-01", locale: "de", currency: "EUR" };
  expect(await fill(template, data, { clock })).toBe("01.01.2027 31.12.2026 1.000,00 €");
});

test.each([
  ["{{formatCurrency 1}}", {}, "- currency (body line 1)"],
  [
    "\n{{#each r}}{{formatNumber n}}{{/each}}",
    { r: [{ n: 1 }, { n: "1,5" }] },
    'line 2: formatNumber of "n" in r.1: "1,5" is not a number',
  ],
  ['{{sum r "n"}}', { r: [{ n: 1 }, { n: true }] }, "sum of r.1.n"],
  ['{{sum r "n"}}', { r: [{}, { n: 1 }, {}] }, "- r.0.n, r.2.n"],
  ["{{divide 1 n}}", { n: 0 }, "the divisor is zero"],
  ['{{formatDate "2027-02-30"}}', {}, "is not a date"],
  ['{{formatDate "03/04/2027"}}', {}, "is not a date"],
  ['{{formatDate "2027-01-01" "lang"}}', {}, 'the style "lang" is unknown'],
  ["{{formatNumber 1}}", { locale: "zz" }, 'the locale "zz" is unknown'],
  ['{{formatNumber 1 local="de"}}', {}, 'no option "local"'],
  ["{{add 1}}", {}, "write {{add a b…}}"],
])("%s is refused", async (template, data, message) => {
  expect(await refusal(template, data)).toContain(message);
});

test("a sum of cents is the sum that integers give", async () => {
  const text = (cents: bigint) => `${cents / 100n}.${`${cents % 100n}`.padStart(2, "0")}`;
  const property = fc.asyncProperty(fc.array(fc.bigInt(0n, 10n ** 25n)), async (cents) => {
    const printed = await fill("{{formatNumber (sum amounts) 2}}", { amounts: cents.map(text) });
    expect(printed.replaceAll(",", "")).toBe(text(cents.reduce((total, next) => total + next, 0n)));
  });
  await fc.assert(property, { seed: 1 });
});
