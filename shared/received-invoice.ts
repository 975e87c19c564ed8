// A Factur-X or ZUGFeRD invoice as its XML states it. Amounts are the XML's own decimal strings.
import { z } from "zod";
import type { Box } from "./findings.ts";

type Texts<Name extends string> = { [Field in Name]?: string | undefined };

export type InvoiceParty = Texts<"name" | "address" | "vat_id" | "tax_number" | "legal_id" | "email">;

export type InvoiceAccount = Texts<"iban" | "account_id" | "bic" | "name">;

export type TotalName = "lines" | "allowances" | "charges" | "net" | "tax" | "gross" | "prepaid" | "rounding" | "due";

export type InvoiceTax = Texts<"category" | "rate" | "base" | "tax" | "exemption">;

/** An allowance or a charge. */
export type InvoiceAdjustment = { is_charge: boolean } & Texts<"amount" | "reason" | "tax_category" | "tax_rate">;

export interface InvoiceLine
  extends Texts<"id" | "name" | "description" | "note" | "item_id" | "quantity" | "unit" | "unit_price" | "amount">,
    Texts<"tax_category" | "tax_rate"> {
  /** The quantity that the unit price is for. */
  price_per?: string | undefined;
  /** GROUP and INFORMATION lines do not count towards the totals. */
  role?: string | undefined;
  adjustments?: InvoiceAdjustment[] | undefined;
}

export interface InvoiceProblem {
  kind: "unreadable" | "several" | "incomplete" | "sum" | "line" | "not_on_page" | "not_checked" | "iban";
  /** `info` is a remark: correct invoices have these too. */
  severity: "error" | "warning" | "info";
  message: string;
  rule?: string | undefined;
  stated?: string | undefined;
  computed?: string | undefined;
}

export interface StatedInvoice
  extends Texts<"standard" | "profile" | "type_code" | "number" | "currency">,
    Texts<"issue_date" | "due_date" | "delivery_date" | "period_start" | "period_end">,
    Texts<"buyer_reference" | "order_reference" | "preceding_invoice"> {
  kind: "invoice" | "credit_note";
  seller?: InvoiceParty | undefined;
  buyer?: InvoiceParty | undefined;
  payee?: InvoiceParty | undefined;
  payment: Texts<"means_code" | "reference" | "terms" | "debited_iban"> & { accounts: InvoiceAccount[] };
  totals: Texts<TotalName>;
  taxes: InvoiceTax[];
  adjustments: InvoiceAdjustment[];
  notes: string[];
  lines: InvoiceLine[];
}

/** Where the XML is missing or unreadable, there is only the problem that says so. */
export interface ReceivedInvoice extends Partial<StatedInvoice> {
  attachment?: string | undefined;
  /** Of the whole invoice: `lines` may be a portion. */
  line_count?: number | undefined;
  /** The lists besides `lines` that were too long to give whole. */
  shortened?: string[] | undefined;
  problems: InvoiceProblem[];
  due_on_page?: { page: number; box: Box } | undefined;
}

/** As XML Schema writes one, and short enough to calculate with. */
export function isDecimal(text: string | undefined): text is string {
  return /^[-+]?(?:\d{1,24}(?:\.\d{0,24})?|\.\d{1,24})$/.test(text ?? "");
}

/** Not spelled out: it would be repeated in the tool list for every tool that returns a summary. */
export const receivedInvoiceSchema = z.looseObject({}) as unknown as z.ZodType<ReceivedInvoice>;
