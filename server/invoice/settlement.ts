// How an invoice is to be paid, for the page and the XML alike.
import type { Decimal } from "decimal.js";
import type { z } from "zod";
import { group, refuse, text } from "./fields.ts";
import { type PaymentRequest, paymentLink } from "./payment-code.ts";
import { ibanSchema, type Party, type Payment } from "./shared-fields.ts";

export const directDebitSchema = group("Direct debit", {
  mandate: text("Mandate reference", 35),
  iban: ibanSchema,
}).describe("Collects the amount by SEPA from this account of the customer's. Needs payment.creditor_id");

interface Payable {
  payment?: Payment | undefined;
  direct_debit?: z.infer<typeof directDebitSchema> | undefined;
  seller?: Party | undefined;
  currency: string;
}

/** It has an account and a link only where the customer is to use them. */
export interface Settlement extends PaymentRequest {
  means: Payment["means"] | "direct_debit" | "online";
  link?: string | undefined;
  debit?: { mandate: string; iban: string; creditorId: string };
}

export function settlementOf(data: Payable, due: Decimal, number: string | undefined): Settlement | undefined {
  const { payment = {}, direct_debit: debit, seller, currency } = data;
  const { iban, means, terms, creditor_id: creditorId, reference = number } = payment;
  if (due.lte(0)) return undefined;
  const common = { currency, due, terms, reference: payment.reference };
  if (debit) {
    if (!creditorId) refuse("payment.creditor_id", "Missing. A direct debit needs the seller's creditor identifier");
    if (currency !== "EUR") refuse("direct_debit", "A SEPA direct debit is in euros");
    return { ...common, means: "direct_debit", debit: { ...debit, creditorId } };
  }
  if (means === "transfer" && !iban) refuse("payment.iban", "Missing. A transfer needs an account");
  const link = paymentLink({ ...payment, reference, currency, due });
  if (means && means !== "transfer") return { ...common, means, link };
  if (!iban) return { ...payment, ...common, means: link ? "online" : undefined, link };
  return {
    ...payment,
    ...common,
    means: "transfer",
    account_name: payment.account_name ?? seller?.name,
    reference,
    link,
  };
}
