// From what a template has worked out to an invoice that meets its rules.
import { isSEPACountry } from "ibantools";
import type { EInvoiceKind } from "../../shared/standards.ts";
import type { Locale } from "../templates/built-in/parts/locale.ts";
import { amountsOf } from "./amounts.ts";
import type { Bill, Invoice, Note, Trader } from "./model.ts";
import { Problems } from "./problems.ts";
import { checkCore } from "./rules/core.ts";
import { checkFrance } from "./rules/france.ts";
import { checkGermany } from "./rules/germany.ts";
import { checkPeppol, isWithin } from "./rules/peppol.ts";
import { addressOf, traderOf } from "./traders.ts";

const MEANS = { undefined: "1", cash: "10", cheque: "20", card: "48", online: "68", direct_debit: "59" } as const;

type Setting = Pick<Invoice, "kind" | "seller" | "buyer" | "isGerman">;

function meansOf({ settlement, data }: Bill, setting: Setting, { labels }: Locale): Invoice["means"] {
  const { means, iban = "", link } = settlement ?? {};
  // Germany asks for a code even where nothing is to be paid, and knows a card only with its number.
  if (!means) return setting.isGerman ? { code: MEANS.undefined, text: undefined } : undefined;
  if (means === "card" && setting.isGerman) return { code: MEANS.undefined, text: labels.card };
  if (means === "online") return { code: MEANS.online, text: link };
  if (means !== "transfer") return { code: MEANS[means], text: labels[means] };
  if (data.currency === "EUR" && isSEPACountry(iban.slice(0, 2))) return { code: "58", text: undefined };
  return { code: setting.kind === "peppol" && isWithin("DK", setting) ? "31" : "30", text: undefined };
}

function withSubjects(texts: Record<string, string | undefined>): Note[] {
  return Object.entries(texts).flatMap(([subject, text]) => (text ? { subject, text } : []));
}

/** French law asks for all three, and says what holds where the seller has agreed nothing else. */
function noticesOf({ data: { payment } }: Bill, isFrench: boolean, { labels }: Locale): Note[] {
  const fallback = isFrench ? labels : undefined;
  return withSubjects({
    PMD: payment?.late_penalty ?? fallback?.late_penalty,
    PMT: payment?.recovery_fee ?? fallback?.recovery_fee,
    AAB: payment?.early_discount ?? fallback?.early_discount,
  });
}

function notesOf({ data }: Bill, { labels }: Locale): Note[] {
  const texts = [
    data.title,
    data.reason && `${labels.reason}: ${data.reason}`,
    ...(data.custom_fields ?? []).map(({ label, value }) => `${label}: ${value}`),
    data.notes,
  ];
  return [...texts.flatMap((text) => (text ? { text } : [])), ...withSubjects({ REG: data.seller?.legal_note })];
}

function tradersOf({ data, calculation }: Bill, kind: EInvoiceKind): [Trader, Trader] {
  const [seller, buyer] = [traderOf(data.seller ?? {}, kind), traderOf(data.buyer ?? {}, kind)];
  // The standard has no place for a buyer's tax number, nor for VAT IDs on what is outside VAT (BR-O-02).
  buyer.taxNumber = undefined;
  if (calculation.breakdown.every(({ category }) => category === "outside_scope"))
    seller.vatId = buyer.vatId = undefined;
  if (!seller.vatId && !seller.registration && seller.taxNumber) seller.identifier = { id: seller.taxNumber };
  return [seller, buyer];
}

/** Throws one error with every problem. The data has been through `withXmlText`. */
export function describeInvoice(bill: Bill, kind: EInvoiceKind, locale: Locale): Invoice {
  const { ship_to: shipTo, buyer: written } = bill.data;
  const [seller, buyer] = tradersOf(bill, kind);
  const isGerman = kind === "xrechnung" || (kind === "peppol" && isWithin("DE", { seller, buyer }));
  const isBusiness = Boolean(written?.vat_id ?? written?.registration_number);
  const isFrench = kind === "factur-x" && isBusiness && isWithin("FR", { seller, buyer });
  const setting = { kind, seller, buyer, isGerman };
  const notices = noticesOf(bill, isFrench, locale);
  const hasAddress = Object.keys(shipTo?.address ?? {}).length > 0;
  const invoice: Invoice = {
    ...bill,
    ...setting,
    ...amountsOf(bill, locale),
    isFrench,
    shipTo: shipTo && { name: shipTo.name, address: hasAddress ? addressOf(shipTo.address) : undefined },
    means: meansOf(bill, setting, locale),
    // An amount due needs terms (BR-CO-25), also where it is the seller who owes it.
    terms: bill.isCredit && bill.calculation.due.gt(0) ? locale.labels.credit_terms : bill.settlement?.terms,
    notes: [...notesOf(bill, locale), ...notices],
    notices,
  };

  const problems = new Problems();
  checkCore(invoice, problems);
  if (isGerman) checkGermany(invoice, problems);
  if (kind === "peppol") checkPeppol(invoice, problems);
  if (isFrench) checkFrance(invoice, problems);
  const refusal = problems.refusal(kind);
  if (refusal) throw refusal;
  return invoice;
}
