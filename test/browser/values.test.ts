import fc from "fast-check";
import { expect, test } from "vitest";
import { fromBase85, toBase85 } from "../../view/base85.ts";
import { decimalText, moneyText, readDecimal } from "../../view/data/decimals.ts";

test.each([
  ["de", "12,5", "12.5"],
  ["de", "12.5", "12.5"],
  ["de", "1.234,50", "1234.50"],
  ["de", "1,250", "1.250"],
  ["de", "1.234.567", "1234567"],
  ["en", "12,5", "12.5"],
  ["en", "0,125", "0.125"],
  ["en", "-.5", "-0.5"],
  ["en", "1,234.5", "1234.5"],
  ["en", "1,234.567", "1234.567"],
  ["en", "9007199254740993.10", "9007199254740993.10"],
  ["en-IN", "12,34,567.8", "1234567.8"],
  ["fr", "1\u202f234,5", "1234.5"],
  ["fr", "1 234", "1234"],
  ["de-CH", "1’234.50", "1234.50"],
  ["sv", "−3", "-3"],
  ["ar-EG", "١٢٫٥", "12.5"],
])("in %s, %s is %s", (locale, typed, value) => {
  expect(readDecimal(typed, locale)).toEqual({ value });
});

test.each([
  ["en", "1,250"],
  ["de", "1.250"],
  ["fr", "12.500"],
  ["en", "1,2,3"],
  ["en", "1.234.5"],
  ["en", "12 5"],
  ["en", "1e3"],
  ["en", "10²"],
  ["en", "1½"],
  ["en", "-"],
  ["en", "."],
])("in %s, %s is not guessed at", (locale, typed) => {
  expect(readDecimal(typed, locale)).toHaveProperty("problem");
});

test("a decimal that is shown reads back the same", () => {
  const decimal = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,6})?$/);
  const locale = fc.constantFrom("en", "de", "fr", "de-CH", "ar-EG");
  const property = fc.property(decimal, locale, (value, tag) => {
    expect(readDecimal(decimalText(value, tag), tag)).toEqual({ value });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("money keeps every digit", () => {
  expect(moneyText("90071992547409.93", "USD", "en")).toBe("$90,071,992,547,409.93");
  expect(moneyText("1200", "JPY", "en")).toBe("¥1,200");
  expect(moneyText("1.250", "KWD", "en")).toBe("KWD\u00a01.250");
});

test("packed bytes come back whole, from text that needs no escaping", () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    expect(fromBase85(toBase85(bytes))).toEqual(bytes);
    expect(toBase85(bytes)).not.toMatch(/[<"\\$]/);
  });
  fc.assert(property, { seed: 1 });
});
