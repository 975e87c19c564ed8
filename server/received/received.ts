import type { ReceivedInvoice } from "../../shared/received-invoice.ts";
import type { PdfAccess } from "../pdf/source.ts";
import { findCarried } from "./attachments.ts";
import { type Portion, portionOf, SUMMARY_PORTION } from "./portion.ts";

/** Undefined for a PDF that neither carries an e-invoice nor claims to. */
export async function readInvoice({
  portion = SUMMARY_PORTION,
  ...access
}: PdfAccess & { portion?: Portion }): Promise<ReceivedInvoice | undefined> {
  const { attachments, isClaimed } = await findCarried(access);
  if (attachments.length === 0 && !isClaimed) return undefined;
  const { readAttached } = await import("./read-invoice.ts");
  return portionOf(readAttached(access, attachments), portion);
}
