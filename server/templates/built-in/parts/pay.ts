import type { Decimal } from "decimal.js";
import { friendlyFormatIBAN } from "ibantools";
import encodeQR from "qr";
import { paymentLink, transferCode } from "../../../invoice/payment-code.ts";
import type { Party, Payment } from "../../../invoice/shared-fields.ts";
import type { Locale } from "./locale.ts";
import { type Fact, factsOf } from "./shown.ts";

/** More would make the printed squares too fine for a phone. */
const SCANNABLE_BYTES = 600;

/** What the payment block prints. */
export interface ShownPayment {
  terms: string | undefined;
  details: Fact[];
  link: string | undefined;
  qr: { size: number; path: string } | undefined;
}

/** One shape for each run of dark modules, which keeps the PDF small. The page leaves the quiet zone around it. */
function qrOf(content: string): NonNullable<ShownPayment["qr"]> {
  const rows = encodeQR(content, "raw", { ecc: "medium", border: 1 });
  const runs = rows.flatMap((row, y) =>
    [...row.map(Number).join("").matchAll(/1+/g)].map(
      ({ 0: { length }, index }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  return { size: rows.length, path: runs.join("") };
}

export function shownPayment(
  { payment, seller, currency }: { payment?: Payment | undefined; seller?: Party | undefined; currency: string },
  due: Decimal,
  number: string | undefined,
  locale: Locale,
): ShownPayment | undefined {
  if (!payment || due.lte(0)) return undefined;
  const { labels } = locale;
  const { iban, bic, terms, reference = number } = payment;
  const request = { ...payment, account_name: payment.account_name ?? seller?.name, reference, currency, due };
  const link = paymentLink(request);
  const code = transferCode(request) ?? link;
  const details = factsOf([
    [labels.account_name, iban ? request.account_name : payment.account_name],
    [labels.iban, friendlyFormatIBAN(iban) ?? undefined],
    [labels.bic, bic],
    [labels.reference, iban ? reference : payment.reference],
  ]);
  return terms || link || details.length > 0
    ? { terms, details, link, qr: code && Buffer.byteLength(code) <= SCANNABLE_BYTES ? qrOf(code) : undefined }
    : undefined;
}
