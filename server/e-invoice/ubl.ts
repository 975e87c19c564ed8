// OASIS UBL 2.1, for Peppol BIS Billing 3.0.
import type { Decimal } from "decimal.js";
import { TAX_CATEGORIES } from "../invoice/sale.ts";
import type { Tax } from "../invoice/tax.ts";
import type { Address, Correction, Invoice, Trader } from "./model.ts";
import {
  amount,
  EN_16931,
  groupRateOf,
  identifier,
  type Node,
  PEPPOL_PROCESS,
  rateOf,
  termsOf,
  toXml,
  unlessZero,
} from "./xml.ts";

const NAMESPACE = "urn:oasis:names:specification:ubl:schema:xsd";
const PEPPOL = `${EN_16931}#compliant#urn:fdc:peppol.eu:2017:poacc:billing:3.0`;
const VAT = { "cbc:ID": "VAT" };
const DUE_ON_INVOICE_DATE = "3";

type Money = (value: Decimal | undefined) => Node;

function address(place: Address | undefined): Node {
  return {
    "cbc:StreetName": place?.lines[0],
    "cbc:AdditionalStreetName": place?.lines[1],
    "cbc:CityName": place?.city,
    "cbc:PostalZone": place?.postalCode,
    "cbc:CountrySubentity": place?.region,
    "cac:AddressLine": { "cbc:Line": place?.lines[2] },
    "cac:Country": { "cbc:IdentificationCode": place?.country },
  };
}

function party(trader: Trader, creditorId?: string): Node {
  const { vatId, taxNumber } = trader;
  return {
    "cac:Party": {
      "cbc:EndpointID": identifier(trader.endpoint),
      "cac:PartyIdentification": [
        { "cbc:ID": identifier(trader.identifier) },
        { "cbc:ID": { "@schemeID": "SEPA", "#text": creditorId } },
      ],
      "cac:PostalAddress": address(trader.address),
      "cac:PartyTaxScheme": [
        vatId && { "cbc:CompanyID": vatId, "cac:TaxScheme": VAT },
        taxNumber && { "cbc:CompanyID": taxNumber, "cac:TaxScheme": { "cbc:ID": "TAX" } },
      ],
      "cac:PartyLegalEntity": { "cbc:RegistrationName": trader.name, "cbc:CompanyID": identifier(trader.registration) },
      "cac:Contact": { "cbc:Name": trader.contact, "cbc:Telephone": trader.phone, "cbc:ElectronicMail": trader.email },
    },
  };
}

function category(tax: Tax): Node {
  return { "cbc:ID": TAX_CATEGORIES[tax.category], "cbc:Percent": rateOf(tax), "cac:TaxScheme": VAT };
}

function correction(item: Correction & { tax?: Tax }, money: Money): Node {
  return {
    "cbc:ChargeIndicator": `${item.isCharge}`,
    "cbc:AllowanceChargeReason": item.reason,
    "cbc:MultiplierFactorNumeric": item.share?.percent.toFixed(),
    "cbc:Amount": money(item.amount),
    "cbc:BaseAmount": money(item.share?.base),
    "cac:TaxCategory": item.tax && category(item.tax),
  };
}

/** Peppol allows one note (R002). Text between two # would pass for its subject (BR-CL-08), unless it has one. */
function noteOf({ notes }: Invoice): string {
  const text = notes.map((note) => note.text).join("\n");
  return /#.*#/s.test(text) ? `#AAI#${text}` : text;
}

function paymentMeans({ means, settlement }: Invoice): Node {
  const { reference, iban, account_name, bic, debit } = settlement ?? {};
  return (
    means && {
      "cbc:PaymentMeansCode": { "@name": means.text, "#text": means.code },
      "cbc:PaymentID": reference,
      "cac:PayeeFinancialAccount": iban && {
        "cbc:ID": iban,
        "cbc:Name": account_name,
        "cac:FinancialInstitutionBranch": { "cbc:ID": bic },
      },
      "cac:PaymentMandate": { "cbc:ID": debit?.mandate, "cac:PayerFinancialAccount": { "cbc:ID": debit?.iban } },
    }
  );
}

function totals(invoice: Invoice, money: Money): Record<string, Node> {
  const { net, tax, gross, prepaid, rounding, due } = invoice.calculation;
  return {
    "cac:TaxTotal": {
      "cbc:TaxAmount": money(tax),
      "cac:TaxSubtotal": invoice.taxes.map((group) => ({
        "cbc:TaxableAmount": money(group.base),
        "cbc:TaxAmount": money(group.amount),
        "cac:TaxCategory": {
          "cbc:ID": TAX_CATEGORIES[group.category],
          "cbc:Percent": groupRateOf(group, invoice),
          "cbc:TaxExemptionReasonCode": group.exemptionCode,
          "cbc:TaxExemptionReason": group.exemptionReason,
          "cac:TaxScheme": VAT,
        },
      })),
    },
    "cac:LegalMonetaryTotal": {
      "cbc:LineExtensionAmount": money(invoice.lineTotal),
      "cbc:TaxExclusiveAmount": money(net),
      "cbc:TaxInclusiveAmount": money(gross),
      "cbc:AllowanceTotalAmount": money(invoice.allowanceTotal),
      "cbc:ChargeTotalAmount": money(invoice.chargeTotal),
      "cbc:PrepaidAmount": money(unlessZero(prepaid)),
      "cbc:PayableRoundingAmount": money(unlessZero(rounding)),
      "cbc:PayableAmount": money(due),
    },
  };
}

export function writeUbl(invoice: Invoice): string {
  const { data, isCredit, shipTo } = invoice;
  const root = isCredit ? "CreditNote" : "Invoice";
  const money: Money = (value) => ({ "@currencyID": data.currency, "#text": amount(value) });
  return toXml({
    [root]: {
      "@xmlns": `${NAMESPACE}:${root}-2`,
      "@xmlns:cac": `${NAMESPACE}:CommonAggregateComponents-2`,
      "@xmlns:cbc": `${NAMESPACE}:CommonBasicComponents-2`,
      "cbc:CustomizationID": PEPPOL,
      "cbc:ProfileID": PEPPOL_PROCESS,
      "cbc:ID": invoice.number,
      "cbc:IssueDate": invoice.issued,
      "cbc:DueDate": invoice.dueDate,
      [`cbc:${root}TypeCode`]: isCredit ? "381" : "380",
      "cbc:Note": noteOf(invoice),
      "cbc:DocumentCurrencyCode": data.currency,
      "cbc:BuyerReference": data.buyer_reference,
      "cac:InvoicePeriod": {
        "cbc:StartDate": data.period_start,
        "cbc:EndDate": data.period_end,
        "cbc:DescriptionCode": data.seller?.vat_on_debits && DUE_ON_INVOICE_DATE,
      },
      "cac:OrderReference": { "cbc:ID": data.order_number },
      "cac:BillingReference": {
        "cac:InvoiceDocumentReference": { "cbc:ID": data.original?.number, "cbc:IssueDate": data.original?.issue_date },
      },
      "cac:AccountingSupplierParty": party(invoice.seller, invoice.settlement?.debit?.creditorId),
      "cac:AccountingCustomerParty": party(invoice.buyer),
      "cac:Delivery": {
        "cbc:ActualDeliveryDate": data.delivery_date,
        "cac:DeliveryLocation": { "cac:Address": address(shipTo?.address) },
        "cac:DeliveryParty": { "cac:PartyName": { "cbc:Name": shipTo?.name } },
      },
      "cac:PaymentMeans": paymentMeans(invoice),
      "cac:PaymentTerms": { "cbc:Note": termsOf(invoice) },
      "cac:AllowanceCharge": invoice.corrections.map((item) => correction(item, money)),
      ...totals(invoice, money),
      [`cac:${root}Line`]: invoice.lines.map((line, index) => ({
        "cbc:ID": `${index + 1}`,
        "cbc:Note": line.uncodedUnit,
        [isCredit ? "cbc:CreditedQuantity" : "cbc:InvoicedQuantity"]: {
          "@unitCode": line.unitCode,
          "#text": line.quantity.toFixed(),
        },
        "cbc:LineExtensionAmount": money(line.net),
        "cac:AllowanceCharge": line.correction && correction(line.correction, money),
        "cac:Item": {
          "cbc:Description": line.details,
          "cbc:Name": line.name,
          "cac:ClassifiedTaxCategory": category(line.tax),
        },
        "cac:Price": { "cbc:PriceAmount": money(line.price) },
      })),
    },
  });
}
