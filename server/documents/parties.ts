// One firm's details must not pass to another, although data merges field by field.
import type { Data } from "../../shared/data.ts";
import { isRecord } from "../../shared/is-record.ts";
import { valueAt } from "./data-paths.ts";

/** The fields that go with each party of a built-in template. */
const BELONGINGS: Readonly<Record<string, string[]>> = {
  seller: ["seller", "payment", "logo", "accent_color"],
  buyer: [
    "buyer",
    "ship_to",
    "direct_debit",
    "order_number",
    "buyer_reference",
    "account_number",
    "original",
    "invoice_number",
  ],
  recipient: ["recipient"],
  employee: ["employee"],
};

/** Whether both names or account numbers are given, and differ in more than case and spacing. */
export function isOther(one: unknown, other: unknown): boolean {
  const folded = (value: unknown): string => JSON.stringify(value).replace(/\s/g, "").toLowerCase();
  return Boolean(one && other) && folded(one) !== folded(other);
}

export function namesOther(party: string, earlier: Data, later: Data): boolean {
  return isOther(valueAt(earlier, [party, "name"]), valueAt(later, [party, "name"]));
}

/** One account's BIC and holder must not go with another's number. */
export function withoutOtherAccount(saved: Data, given: unknown): Data {
  if (!isOther(saved.iban, valueAt(given, ["iban"]))) return saved;
  const { bic: _bic, account_name: _holder, ...rest } = saved;
  return rest;
}

export function withoutOtherPayee(earlier: Data, later: Data): Data {
  const { payment } = earlier;
  return isRecord(payment) ? { ...earlier, payment: withoutOtherAccount(payment, later.payment) } : earlier;
}

/** The earlier data, less all that belongs to a party or an account that the later data replaces. */
export function withoutOtherParties(earlier: Data, later: Data): Data {
  const foreign = Object.entries(BELONGINGS).flatMap(([party, fields]) =>
    namesOther(party, earlier, later) ? fields : [],
  );
  return withoutOtherPayee(
    Object.fromEntries(Object.entries(earlier).filter(([field]) => !foreign.includes(field))),
    later,
  );
}
