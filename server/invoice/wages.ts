// A payslip's sums. It knows no country's tax rules: the rates and amounts are the caller's.
import type { Decimal } from "decimal.js";
import type { z } from "zod";
import { checkSum, currencyDigits, statedAmount } from "./currency.ts";
import { exact, percentOf, sum } from "./exact.ts";
import { checkedSum, decimal, group, list, percent, refuse, text } from "./fields.ts";
import { currencySchema } from "./shared-fields.ts";

const description = text("Description");
const amountFields = { amount: decimal("Amount").optional(), year_to_date: decimal("Year to date").optional() };

const earningSchema = group("Earning", {
  description,
  quantity: decimal("Hours or units").optional(),
  rate: decimal("Rate").describe("With quantity, in place of an amount").optional(),
  ...amountFields,
});

const levySchema = group("Item", {
  description,
  percent: percent("Rate (%)").describe("In place of an amount").optional(),
  base: decimal("Base").describe("Gross pay if not given").optional(),
  ...amountFields,
});

export const wageFields = {
  currency: currencySchema,
  earnings: list("Earnings", earningSchema, 1),
  deductions: list("Deductions", levySchema).optional(),
  employer_contributions: list("Employer's contributions", levySchema).describe("Shown, but not deducted").optional(),
  gross_pay: checkedSum("Gross pay"),
  net_pay: checkedSum("Net pay"),
};

export interface WageItem extends Omit<z.infer<typeof earningSchema> & z.infer<typeof levySchema>, "amount" | "base"> {
  amount: Decimal;
  base?: Decimal;
}

export interface WageList {
  items: WageItem[];
  total: Decimal;
}

export interface Wages {
  earnings: WageList;
  deductions: WageList;
  employer_contributions: WageList;
  net: Decimal;
}

export function wagesOf(payslip: z.infer<z.ZodObject<typeof wageFields>>): Wages {
  const { currency } = payslip;
  const digits = currencyDigits(currency);
  const totalled = (items: WageItem[]): WageList => ({ items, total: sum(items.map(({ amount }) => amount)) });
  const settle = (given: string | undefined, worked: Decimal | undefined, path: string, otherwise: string): Decimal => {
    if (worked) checkSum(given, worked, currency, `${path}.amount`);
    else if (given === undefined) refuse(`${path}.amount`, `Missing. Give it, or ${otherwise}`);
    return worked ?? statedAmount(given, currency, `${path}.amount`);
  };

  const earnings = totalled(
    payslip.earnings.map((item, index) => {
      const worked =
        item.rate && item.quantity ? exact(item.quantity).times(item.rate).toDecimalPlaces(digits) : undefined;
      return { ...item, amount: settle(item.amount, worked, `earnings.${index}`, "quantity and rate") };
    }),
  );
  const levies = (field: "deductions" | "employer_contributions"): WageList =>
    totalled(
      (payslip[field] ?? []).map((item, index) => {
        const base = exact(item.base ?? earnings.total);
        const worked = item.percent ? percentOf(base, item.percent, digits) : undefined;
        return { ...item, base, amount: settle(item.amount, worked, `${field}.${index}`, "percent") };
      }),
    );

  const deductions = levies("deductions");
  const net = earnings.total.minus(deductions.total);
  checkSum(payslip.gross_pay, earnings.total, currency, "gross_pay");
  checkSum(payslip.net_pay, net, currency, "net_pay");
  return { earnings, deductions, employer_contributions: levies("employer_contributions"), net };
}
