import type { Decimal } from "decimal.js";
import { exact, fixed } from "./exact.ts";
import { refuse } from "./fields.ts";

/** ISO 4217's minor units. `Intl` follows everyday use instead, and would drop the decimals of HUF, IDR, IQD and others. */
const DIGITS = new Map(
  Object.entries({
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
  }).flatMap(([digits, codes]) => codes.split(" ").map((code) => [code, Number(digits)])),
);

export function currencyDigits(code: string): number {
  return DIGITS.get(code) ?? 2;
}

/** An amount that the caller states outright. It is never rounded for them. */
export function statedAmount(text: string | undefined, currency: string, path: string): Decimal {
  const amount = exact(text ?? 0);
  const digits = currencyDigits(currency);
  if (amount.decimalPlaces() > digits) refuse(path, `${text} has too many decimals: ${currency} has ${digits}`);
  return amount;
}

/** A sum that the caller supplies is only ever a check. */
export function checkSum(given: string | undefined, worked: Decimal, currency: string, path: string): void {
  if (given === undefined || worked.equals(given)) return;
  const right = fixed(worked, currencyDigits(currency));
  refuse(path, `Given as ${given}, but it works out at ${right}. Leave it out, or correct the figures behind it`);
}
