import { friendlyFormatIBAN } from "ibantools";
import encodeQR from "qr";
import { transferCode } from "../../../invoice/payment-code.ts";
import type { Settlement } from "../../../invoice/settlement.ts";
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

export function shownPayment(settlement: Settlement | undefined, { labels }: Locale): ShownPayment | undefined {
  if (!settlement) return undefined;
  const { means, account_name, iban, bic, reference, terms, link, debit } = settlement;
  const code = transferCode(settlement) ?? link;
  const details = factsOf([
    [labels.means, means === "transfer" || means === "online" ? undefined : means && labels[means]],
    [labels.account_name, account_name],
    [labels.iban, friendlyFormatIBAN(iban) ?? undefined],
    [labels.bic, bic],
    [labels.debited_account, friendlyFormatIBAN(debit?.iban) ?? undefined],
    [labels.mandate, debit?.mandate],
    [labels.creditor_id, debit?.creditorId],
    [labels.reference, reference],
  ]);
  return terms || link || details.length > 0
    ? { terms, details, link, qr: code && Buffer.byteLength(code) <= SCANNABLE_BYTES ? qrOf(code) : undefined }
    : undefined;
}
