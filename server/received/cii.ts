// Takes an invoice's facts from Cross Industry Invoice XML, as they are stated.
import type {
  InvoiceAccount,
  InvoiceAdjustment,
  InvoiceLine,
  InvoiceParty,
  InvoiceTax,
  StatedInvoice,
} from "../../shared/received-invoice.ts";
import { quote } from "../../shared/wording.ts";
import { textWindow } from "../pdf/text-window.ts";
import { type Element, UnreadableXml } from "./xml.ts";

type Holder = Element | undefined;

/** ZUGFeRD 1.0 has the same structure under older names. */
const RENAMED = new Map([
  ["SpecifiedExchangedDocumentContext", "ExchangedDocumentContext"],
  ["HeaderExchangedDocument", "ExchangedDocument"],
  ["SpecifiedSupplyChainTradeTransaction", "SupplyChainTradeTransaction"],
  ["ApplicableSupplyChainTradeAgreement", "ApplicableHeaderTradeAgreement"],
  ["ApplicableSupplyChainTradeDelivery", "ApplicableHeaderTradeDelivery"],
  ["ApplicableSupplyChainTradeSettlement", "ApplicableHeaderTradeSettlement"],
  ["SpecifiedSupplyChainTradeAgreement", "SpecifiedLineTradeAgreement"],
  ["SpecifiedSupplyChainTradeDelivery", "SpecifiedLineTradeDelivery"],
  ["SpecifiedSupplyChainTradeSettlement", "SpecifiedLineTradeSettlement"],
  ["SpecifiedTradeSettlementHeaderMonetarySummation", "SpecifiedTradeSettlementMonetarySummation"],
  ["SpecifiedTradeSettlementLineMonetarySummation", "SpecifiedTradeSettlementMonetarySummation"],
  ["ApplicablePercent", "RateApplicablePercent"],
]);

/** The first that the guideline's identifier matches. */
const PROFILES: [RegExp, string][] = [
  [/xrechnung/i, "XRECHNUNG"],
  [/extended/i, "EXTENDED"],
  [/basic-?wl/i, "BASIC WL"],
  [/basic/i, "BASIC"],
  [/minimum/i, "MINIMUM"],
  [/comfort/i, "COMFORT"],
  [/en16931/i, "EN 16931"],
];

/** The document types of UNTDID 1001 that credit the buyer. */
const CREDIT_NOTES = ["81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "502", "503", "532"];

const MOST_CHARACTERS = { field: 300, prose: 2000 };

function all(holder: Holder, path: string): Element[] {
  const named = (parents: Element[], wanted: string): Element[] =>
    parents.flatMap(({ children }) => children.filter(({ name }) => (RENAMED.get(name) ?? name) === wanted));
  return path.split("/").reduce(named, holder ? [holder] : []);
}

function one(holder: Holder, path: string): Holder {
  return all(holder, path)[0];
}

function joined(texts: (string | undefined)[], separator = "\n", most = MOST_CHARACTERS.prose): string | undefined {
  const { part, next } = textWindow(texts.flatMap((text) => text?.trim() || []).join(separator), 0, most);
  return next ? `${part}…` : part || undefined;
}

function field(stated: string | undefined): string | undefined {
  return joined([stated], "", MOST_CHARACTERS.field);
}

function text(holder: Holder, path: string): string | undefined {
  return field(one(holder, path)?.text);
}

function prose(holder: Holder, path: string): string | undefined {
  return joined(all(holder, path).map((element) => element.text));
}

function date(holder: Holder, path: string): string | undefined {
  return (text(holder, `${path}/DateTimeString`) ?? text(holder, path))?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
}

function partyOf(party: Holder): InvoiceParty | undefined {
  if (!party) return undefined;
  const place = (name: string): string | undefined => text(party, `PostalTradeAddress/${name}`);
  const town = joined([place("PostcodeCode"), place("CityName")], " ");
  const address = [...["LineOne", "LineTwo", "LineThree"].map(place), town, place("CountrySubDivisionName")];
  const registration = (scheme: string): string | undefined =>
    field(all(party, "SpecifiedTaxRegistration/ID").find(({ attributes }) => attributes.schemeID === scheme)?.text);
  const inbox = all(party, "URIUniversalCommunication/URIID").find(({ attributes }) => attributes.schemeID === "EM");
  return {
    name: text(party, "Name"),
    address: joined([...address, place("CountryID")], ", ", MOST_CHARACTERS.field),
    vat_id: registration("VA"),
    tax_number: registration("FC"),
    legal_id: text(party, "SpecifiedLegalOrganization/ID"),
    email: text(party, "DefinedTradeContact/EmailURIUniversalCommunication/URIID") ?? field(inbox?.text),
  };
}

function accountOf(means: Element): InvoiceAccount[] {
  return all(means, "PayeePartyCreditorFinancialAccount").map((account) => ({
    iban: text(account, "IBANID"),
    account_id: text(account, "ProprietaryID"),
    bic: text(means, "PayeeSpecifiedCreditorFinancialInstitution/BICID"),
    name: text(account, "AccountName"),
  }));
}

function taxedAs(tax: Holder): Pick<InvoiceLine, "tax_category" | "tax_rate"> {
  return { tax_category: text(tax, "CategoryCode"), tax_rate: text(tax, "RateApplicablePercent") };
}

function adjustmentsOf(settlement: Holder): InvoiceAdjustment[] {
  return [
    ...all(settlement, "SpecifiedTradeAllowanceCharge").map((item) => ({
      is_charge: /^(true|1)$/i.test(text(item, "ChargeIndicator/Indicator") ?? ""),
      amount: text(item, "ActualAmount"),
      reason: text(item, "Reason") ?? text(item, "ReasonCode"),
      ...taxedAs(one(item, "CategoryTradeTax")),
    })),
    ...all(settlement, "SpecifiedLogisticsServiceCharge").map((item) => ({
      is_charge: true,
      amount: text(item, "AppliedAmount"),
      reason: text(item, "Description"),
      ...taxedAs(one(item, "AppliedTradeTax")),
    })),
  ];
}

function lineOf(line: Element): InvoiceLine {
  const [heading, product] = [one(line, "AssociatedDocumentLineDocument"), one(line, "SpecifiedTradeProduct")];
  const price = one(line, "SpecifiedLineTradeAgreement/NetPriceProductTradePrice");
  const quantity = one(line, "SpecifiedLineTradeDelivery/BilledQuantity");
  const settlement = one(line, "SpecifiedLineTradeSettlement");
  const adjustments = adjustmentsOf(settlement);
  const role = text(heading, "LineStatusReasonCode");
  return {
    id: text(heading, "LineID"),
    role: role === "DETAIL" ? undefined : role,
    name: text(product, "Name"),
    description: prose(product, "Description"),
    note: prose(heading, "IncludedNote/Content"),
    item_id: text(product, "SellerAssignedID"),
    quantity: field(quantity?.text),
    unit: field(quantity?.attributes.unitCode),
    unit_price: text(price, "ChargeAmount"),
    price_per: text(price, "BasisQuantity"),
    adjustments: adjustments.length > 0 ? adjustments : undefined,
    ...taxedAs(one(settlement, "ApplicableTradeTax")),
    amount: text(settlement, "SpecifiedTradeSettlementMonetarySummation/LineTotalAmount"),
  };
}

function taxOf(tax: Element): InvoiceTax {
  return {
    category: text(tax, "CategoryCode"),
    rate: text(tax, "RateApplicablePercent"),
    base: text(tax, "BasisAmount"),
    tax: text(tax, "CalculatedAmount"),
    exemption: text(tax, "ExemptionReason") ?? text(tax, "ExemptionReasonCode"),
  };
}

function totalsOf(sums: Holder, currency: string | undefined): StatedInvoice["totals"] {
  // A total may be repeated in the currency that the seller accounts for tax in.
  const total = (name: string): string | undefined => {
    const stated = all(sums, name);
    const inCurrency = (code: string | undefined): Holder =>
      stated.find(({ attributes }) => attributes.currencyID === code);
    return field((inCurrency(currency) ?? inCurrency(undefined) ?? stated[0])?.text);
  };
  return {
    lines: total("LineTotalAmount"),
    allowances: total("AllowanceTotalAmount"),
    charges: total("ChargeTotalAmount"),
    net: total("TaxBasisTotalAmount"),
    tax: total("TaxTotalAmount"),
    gross: total("GrandTotalAmount"),
    prepaid: total("TotalPrepaidAmount"),
    rounding: total("RoundingAmount"),
    due: total("DuePayableAmount"),
  };
}

export function readCii(root: Element): StatedInvoice {
  const [heading, trade] = [one(root, "ExchangedDocument"), one(root, "SupplyChainTradeTransaction")];
  // The release candidate of ZUGFeRD 1.0 calls its root Invoice, as UBL does.
  if (!/^(CrossIndustry(Invoice|Document)|Invoice)$/.test(root.name) || !heading || !trade) {
    throw new UnreadableXml(`its ${quote(root.name)} element holds no invoice in the Cross Industry format`);
  }
  const agreement = one(trade, "ApplicableHeaderTradeAgreement");
  const settlement = one(trade, "ApplicableHeaderTradeSettlement");
  const guideline = text(root, "ExchangedDocumentContext/GuidelineSpecifiedDocumentContextParameter/ID") ?? "";
  const [typeCode, currency] = [text(heading, "TypeCode"), text(settlement, "InvoiceCurrencyCode")];
  const means = "SpecifiedTradeSettlementPaymentMeans";
  return {
    standard: root.name === "CrossIndustryInvoice" ? "Factur-X/ZUGFeRD" : "ZUGFeRD 1.0",
    profile: PROFILES.find(([pattern]) => pattern.test(guideline))?.[1],
    kind: CREDIT_NOTES.includes(typeCode ?? "") ? "credit_note" : "invoice",
    type_code: typeCode,
    number: text(heading, "ID"),
    issue_date: date(heading, "IssueDateTime"),
    due_date: date(settlement, "SpecifiedTradePaymentTerms/DueDateDateTime"),
    delivery_date: date(trade, "ApplicableHeaderTradeDelivery/ActualDeliverySupplyChainEvent/OccurrenceDateTime"),
    period_start: date(settlement, "BillingSpecifiedPeriod/StartDateTime"),
    period_end: date(settlement, "BillingSpecifiedPeriod/EndDateTime"),
    buyer_reference: text(agreement, "BuyerReference"),
    order_reference:
      text(agreement, "BuyerOrderReferencedDocument/IssuerAssignedID") ??
      text(agreement, "BuyerOrderReferencedDocument/ID"),
    preceding_invoice: text(settlement, "InvoiceReferencedDocument/IssuerAssignedID"),
    currency,
    seller: partyOf(one(agreement, "SellerTradeParty")),
    buyer: partyOf(one(agreement, "BuyerTradeParty")),
    payee: partyOf(one(settlement, "PayeeTradeParty")),
    payment: {
      means_code: text(settlement, `${means}/TypeCode`),
      accounts: all(settlement, means)
        .flatMap(accountOf)
        .filter(({ iban, account_id: id }) => iban ?? id),
      debited_iban: text(settlement, `${means}/PayerPartyDebtorFinancialAccount/IBANID`),
      reference: text(settlement, "PaymentReference"),
      terms: prose(settlement, "SpecifiedTradePaymentTerms/Description"),
    },
    totals: totalsOf(one(settlement, "SpecifiedTradeSettlementMonetarySummation"), currency),
    taxes: all(settlement, "ApplicableTradeTax").map(taxOf),
    adjustments: adjustmentsOf(settlement),
    notes: all(heading, "IncludedNote").flatMap((note) => prose(note, "Content") ?? []),
    lines: all(trade, "IncludedSupplyChainTradeLineItem").map(lineOf),
  };
}
