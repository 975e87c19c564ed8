// What a payment QR code says.
import type { Decimal } from "decimal.js";
import { isSEPACountry } from "ibantools";
import { currencyDigits } from "./currency.ts";
import { fixed } from "./exact.ts";
import type { Payment } from "./shared-fields.ts";

/** The European Payments Council's limits for a credit transfer code. */
const EPC = { amount: "999999999.99", nameCharacters: 70, referenceCharacters: 140, bytes: 331 };

/** A payment with its defaults filled in, and what is to be paid. */
export interface PaymentRequest extends Omit<Payment, "means"> {
  currency: string;
  due: Decimal;
}

/** An ISO 11649 reference, which banks pass on in a field of its own. */
function isCreditorReference(reference: string): boolean {
  if (!/^RF\d\d[\dA-Z]{1,21}$/.test(reference)) return false;
  const digits = `${reference.slice(4)}${reference.slice(0, 4)}`.replace(
    /[A-Z]/g,
    (letter) => `${Number.parseInt(letter, 36)}`,
  );
  return BigInt(digits) % 97n === 1n;
}

/** A line break would shift every later field. */
function epcField(text: string, length: number): string {
  return [...text.replace(/[\s\p{Cc}]+/gu, " ")].slice(0, length).join("");
}

/** A SEPA credit transfer, if the payment can be one. */
export function transferCode({
  iban,
  bic,
  account_name,
  reference = "",
  currency,
  due,
}: PaymentRequest): string | undefined {
  if (currency !== "EUR" || !iban || !account_name || !isSEPACountry(iban.slice(0, 2))) return undefined;
  if (due.lte(0) || due.gt(EPC.amount)) return undefined;
  const compact = reference.replaceAll(" ", "");
  const remittance = isCreditorReference(compact) ? [compact] : ["", epcField(reference, EPC.referenceCharacters)];
  const name = epcField(account_name, EPC.nameCharacters);
  const code = ["BCD", "002", "1", "SCT", bic ?? "", name, iban, `EUR${fixed(due, 2)}`, "", ...remittance]
    .join("\n")
    .trimEnd();
  return Buffer.byteLength(code) <= EPC.bytes ? code : undefined;
}

export function paymentLink({ url, reference = "", currency, due }: PaymentRequest): string | undefined {
  if (due.lte(0)) return undefined;
  return url
    ?.replaceAll("{amount}", fixed(due, currencyDigits(currency)))
    .replaceAll("{currency}", currency)
    .replaceAll("{reference}", encodeURIComponent(reference.toWellFormed()));
}
