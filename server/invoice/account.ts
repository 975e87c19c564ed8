// A statement's running balance.
import type { Decimal } from "decimal.js";
import type { z } from "zod";
import { checkSum, statedAmount } from "./currency.ts";
import { runningSums, sum } from "./exact.ts";
import { checkedSum, date, decimal, group, list, multiline, refuse, text } from "./fields.ts";
import { currencySchema } from "./shared-fields.ts";

const UNSIGNED = { min: 0, hint: "The column gives the sign" };

const entrySchema = group("Entry", {
  date: date("Date").optional(),
  reference: text("Reference", 200).optional(),
  description: multiline("Description"),
  debit: decimal("Charge", UNSIGNED).optional(),
  credit: decimal("Credit", UNSIGNED).optional(),
  amount: decimal("Amount")
    .describe("In place of debit and credit: positive for a charge, negative for a payment")
    .optional(),
  balance: checkedSum("Balance"),
});

export const accountFields = {
  currency: currencySchema,
  opening_balance: decimal("Opening balance").describe("Positive if the customer owes it").optional(),
  lines: list("Entries", entrySchema),
  closing_balance: checkedSum("Closing balance"),
};

export interface Balances {
  opening: Decimal;
  entries: { source: z.infer<typeof entrySchema>; debit: Decimal; credit: Decimal; balance: Decimal }[];
  debits: Decimal;
  credits: Decimal;
  closing: Decimal;
}

export function balancesOf(account: z.infer<z.ZodObject<typeof accountFields>>): Balances {
  const { currency } = account;
  const opening = statedAmount(account.opening_balance, currency, "opening_balance");
  const moves = account.lines.map((source, index) => {
    const stated = (field: "debit" | "credit" | "amount"): Decimal =>
      statedAmount(source[field], currency, `lines.${index}.${field}`);
    if ((source.amount === undefined) === ((source.debit ?? source.credit) === undefined)) {
      refuse(`lines.${index}.amount`, "Give either amount, or debit and credit");
    }
    const amount = stated("amount");
    if (amount.lt(0)) return { source, debit: stated("debit"), credit: amount.negated() };
    return { source, debit: stated("debit").plus(amount), credit: stated("credit") };
  });
  const balances = runningSums(
    moves.map(({ debit, credit }) => debit.minus(credit)),
    opening,
  );
  const entries = moves.map((move, index) => {
    const balance = balances[index] ?? opening;
    checkSum(move.source.balance, balance, currency, `lines.${index}.balance`);
    return { ...move, balance };
  });
  const closing = balances.at(-1) ?? opening;
  checkSum(account.closing_balance, closing, currency, "closing_balance");
  return {
    opening,
    entries,
    debits: sum(moves.map(({ debit }) => debit)),
    credits: sum(moves.map(({ credit }) => credit)),
    closing,
  };
}
