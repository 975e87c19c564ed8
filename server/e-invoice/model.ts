// An invoice in the terms of EN 16931. The rules judge it, and the XML and the page both word it.
import type { Decimal } from "decimal.js";
import type { EInvoiceKind } from "../../shared/standards.ts";
import type { Calculation } from "../invoice/calculate.ts";
import type { Settlement } from "../invoice/settlement.ts";
import type { Tax } from "../invoice/tax.ts";
import type { SaleDocument } from "../templates/built-in/parts/sale-document.ts";

/** What a template has worked out. */
export interface Bill {
  isCredit: boolean;
  data: SaleDocument & { original?: Original | undefined; reason?: string | undefined };
  /** A draft has none. */
  number: string | undefined;
  issued: string;
  dueDate?: string | undefined;
  calculation: Calculation;
  settlement?: Settlement | undefined;
}

interface Original {
  number: string;
  issue_date?: string | undefined;
}

export interface Identifier {
  scheme?: string | undefined;
  id: string;
}

export interface Address {
  /** At most three. */
  lines: string[];
  postalCode: string | undefined;
  city: string | undefined;
  region: string | undefined;
  country: string | undefined;
}

export interface Trader {
  name: string | undefined;
  address: Address;
  contact: string | undefined;
  phone: string | undefined;
  email: string | undefined;
  vatId: string | undefined;
  taxNumber: string | undefined;
  registration: Identifier | undefined;
  /** A French establishment's SIRET, or the tax number of a seller who has no other identifier. */
  identifier: Identifier | undefined;
  endpoint: Identifier | undefined;
}

/** An allowance or a charge. Its amount is negative only where it applies to a negative amount. */
export interface Correction {
  isCharge: boolean;
  amount: Decimal;
  reason: string;
  share?: { percent: Decimal; base: Decimal } | undefined;
}

export interface InvoiceLine {
  name: string | undefined;
  details: string | undefined;
  quantity: Decimal;
  unitCode: string;
  /** The unit as it was written, if it has no code. */
  uncodedUnit: string | undefined;
  /** Without tax. */
  price: Decimal;
  correction: Correction | undefined;
  net: Decimal;
  tax: Tax;
}

export interface TaxGroup extends Tax {
  base: Decimal;
  amount: Decimal;
  exemptionReason: string | undefined;
  exemptionCode: string | undefined;
}

export interface Amounts {
  lines: InvoiceLine[];
  corrections: (Correction & { tax: Tax })[];
  taxes: TaxGroup[];
  lineTotal: Decimal;
  /** Absent where there are none. */
  allowanceTotal: Decimal | undefined;
  chargeTotal: Decimal | undefined;
}

export interface Note {
  /** From UNTDID 4451. */
  subject?: string;
  text: string;
}

export interface Invoice extends Bill, Amounts {
  kind: EInvoiceKind;
  seller: Trader;
  buyer: Trader;
  shipTo: { name: string | undefined; address: Address | undefined } | undefined;
  /** From UNTDID 4461, with the words for it. */
  means: { code: string; text: string | undefined } | undefined;
  terms: string | undefined;
  notes: Note[];
  /** The notices about payment that the page must add to its own. */
  notices: Note[];
  /** XRechnung's rules apply, which Peppol repeats for trade within Germany. */
  isGerman: boolean;
  /** The rules for trade between French businesses apply. */
  isFrench: boolean;
}
