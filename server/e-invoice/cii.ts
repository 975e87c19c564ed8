// UN/CEFACT's Cross Industry Invoice, for Factur-X and XRechnung.
import { TAX_CATEGORIES } from "../invoice/sale.ts";
import type { Tax } from "../invoice/tax.ts";
import type { Address, Correction, Invoice, InvoiceLine, Trader } from "./model.ts";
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

const NAMESPACE = "urn:un:unece:uncefact:data:standard";
const XRECHNUNG = `${EN_16931}#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0`;
const FRENCH_PROCESSES = { goods: "B1", services: "S1", both: "M1" } as const;
const DUE_ON_INVOICE_DATE = "5";

function date(day: string | undefined, prefix = "udt"): Node {
  return { [`${prefix}:DateTimeString`]: { "@format": "102", "#text": day?.replaceAll("-", "") } };
}

function address(place: Address | undefined): Node {
  return {
    "ram:PostcodeCode": place?.postalCode,
    "ram:LineOne": place?.lines[0],
    "ram:LineTwo": place?.lines[1],
    "ram:LineThree": place?.lines[2],
    "ram:CityName": place?.city,
    "ram:CountryID": place?.country,
    "ram:CountrySubDivisionName": place?.region,
  };
}

function party(trader: Trader): Node {
  return {
    [trader.identifier?.scheme ? "ram:GlobalID" : "ram:ID"]: identifier(trader.identifier),
    "ram:Name": trader.name,
    "ram:SpecifiedLegalOrganization": { "ram:ID": identifier(trader.registration) },
    "ram:DefinedTradeContact": {
      "ram:PersonName": trader.contact,
      "ram:TelephoneUniversalCommunication": { "ram:CompleteNumber": trader.phone },
      "ram:EmailURIUniversalCommunication": { "ram:URIID": trader.email },
    },
    "ram:PostalTradeAddress": address(trader.address),
    "ram:URIUniversalCommunication": { "ram:URIID": identifier(trader.endpoint) },
    "ram:SpecifiedTaxRegistration": [
      { "ram:ID": { "@schemeID": "VA", "#text": trader.vatId } },
      { "ram:ID": { "@schemeID": "FC", "#text": trader.taxNumber } },
    ],
  };
}

function category(tax: Tax): Node {
  return {
    "ram:TypeCode": "VAT",
    "ram:CategoryCode": TAX_CATEGORIES[tax.category],
    "ram:RateApplicablePercent": rateOf(tax),
  };
}

function correction(item: Correction & { tax?: Tax }): Node {
  return {
    "ram:ChargeIndicator": { "udt:Indicator": `${item.isCharge}` },
    "ram:CalculationPercent": item.share?.percent.toFixed(),
    "ram:BasisAmount": amount(item.share?.base),
    "ram:ActualAmount": amount(item.amount),
    "ram:Reason": item.reason,
    "ram:CategoryTradeTax": item.tax && category(item.tax),
  };
}

function line(item: InvoiceLine, index: number): Node {
  return {
    "ram:AssociatedDocumentLineDocument": {
      "ram:LineID": `${index + 1}`,
      "ram:IncludedNote": { "ram:Content": item.uncodedUnit },
    },
    "ram:SpecifiedTradeProduct": { "ram:Name": item.name, "ram:Description": item.details },
    "ram:SpecifiedLineTradeAgreement": { "ram:NetPriceProductTradePrice": { "ram:ChargeAmount": amount(item.price) } },
    "ram:SpecifiedLineTradeDelivery": {
      "ram:BilledQuantity": { "@unitCode": item.unitCode, "#text": item.quantity.toFixed() },
    },
    "ram:SpecifiedLineTradeSettlement": {
      "ram:ApplicableTradeTax": category(item.tax),
      "ram:SpecifiedTradeAllowanceCharge": item.correction && correction(item.correction),
      "ram:SpecifiedTradeSettlementLineMonetarySummation": { "ram:LineTotalAmount": amount(item.net) },
    },
  };
}

function settlementOf(invoice: Invoice): Node {
  const { data, calculation, settlement, means } = invoice;
  return {
    "ram:CreditorReferenceID": settlement?.debit?.creditorId,
    "ram:PaymentReference": settlement?.reference,
    "ram:InvoiceCurrencyCode": calculation.currency,
    "ram:SpecifiedTradeSettlementPaymentMeans": means && {
      "ram:TypeCode": means.code,
      "ram:Information": means.text,
      "ram:PayerPartyDebtorFinancialAccount": { "ram:IBANID": settlement?.debit?.iban },
      "ram:PayeePartyCreditorFinancialAccount": settlement?.iban && {
        "ram:IBANID": settlement.iban,
        "ram:AccountName": settlement.account_name,
      },
      "ram:PayeeSpecifiedCreditorFinancialInstitution": settlement?.iban && { "ram:BICID": settlement.bic },
    },
    "ram:ApplicableTradeTax": invoice.taxes.map((group) => ({
      "ram:CalculatedAmount": amount(group.amount),
      "ram:TypeCode": "VAT",
      "ram:ExemptionReason": group.exemptionReason,
      "ram:BasisAmount": amount(group.base),
      "ram:CategoryCode": TAX_CATEGORIES[group.category],
      "ram:ExemptionReasonCode": group.exemptionCode,
      "ram:DueDateTypeCode": data.seller?.vat_on_debits && DUE_ON_INVOICE_DATE,
      "ram:RateApplicablePercent": groupRateOf(group, invoice),
    })),
    "ram:BillingSpecifiedPeriod": {
      "ram:StartDateTime": date(data.period_start),
      "ram:EndDateTime": date(data.period_end),
    },
    "ram:SpecifiedTradeAllowanceCharge": invoice.corrections.map(correction),
    "ram:SpecifiedTradePaymentTerms": {
      "ram:Description": termsOf(invoice),
      "ram:DueDateDateTime": date(invoice.dueDate),
      "ram:DirectDebitMandateID": settlement?.debit?.mandate,
    },
    "ram:SpecifiedTradeSettlementHeaderMonetarySummation": {
      "ram:LineTotalAmount": amount(invoice.lineTotal),
      "ram:ChargeTotalAmount": amount(invoice.chargeTotal),
      "ram:AllowanceTotalAmount": amount(invoice.allowanceTotal),
      "ram:TaxBasisTotalAmount": amount(calculation.net),
      "ram:TaxTotalAmount": { "@currencyID": calculation.currency, "#text": amount(calculation.tax) },
      "ram:RoundingAmount": amount(unlessZero(calculation.rounding)),
      "ram:GrandTotalAmount": amount(calculation.gross),
      "ram:TotalPrepaidAmount": amount(unlessZero(calculation.prepaid)),
      "ram:DuePayableAmount": amount(calculation.due),
    },
    "ram:InvoiceReferencedDocument": {
      "ram:IssuerAssignedID": data.original?.number,
      "ram:FormattedIssueDateTime": date(data.original?.issue_date, "qdt"),
    },
  };
}

export function writeCii(invoice: Invoice): string {
  const { data, kind, shipTo, isFrench } = invoice;
  const process =
    kind === "xrechnung" ? PEPPOL_PROCESS : isFrench && data.supply_type && FRENCH_PROCESSES[data.supply_type];
  return toXml({
    "rsm:CrossIndustryInvoice": {
      "@xmlns:rsm": `${NAMESPACE}:CrossIndustryInvoice:100`,
      "@xmlns:ram": `${NAMESPACE}:ReusableAggregateBusinessInformationEntity:100`,
      "@xmlns:qdt": `${NAMESPACE}:QualifiedDataType:100`,
      "@xmlns:udt": `${NAMESPACE}:UnqualifiedDataType:100`,
      "rsm:ExchangedDocumentContext": {
        "ram:BusinessProcessSpecifiedDocumentContextParameter": { "ram:ID": process },
        "ram:GuidelineSpecifiedDocumentContextParameter": { "ram:ID": kind === "xrechnung" ? XRECHNUNG : EN_16931 },
      },
      "rsm:ExchangedDocument": {
        "ram:ID": invoice.number,
        "ram:TypeCode": invoice.isCredit ? "381" : "380",
        "ram:IssueDateTime": date(invoice.issued),
        "ram:IncludedNote": invoice.notes.map(({ text, subject }) => ({
          "ram:Content": text,
          "ram:SubjectCode": subject,
        })),
      },
      "rsm:SupplyChainTradeTransaction": {
        "ram:IncludedSupplyChainTradeLineItem": invoice.lines.map(line),
        "ram:ApplicableHeaderTradeAgreement": {
          "ram:BuyerReference": data.buyer_reference,
          "ram:SellerTradeParty": party(invoice.seller),
          "ram:BuyerTradeParty": party(invoice.buyer),
          "ram:BuyerOrderReferencedDocument": { "ram:IssuerAssignedID": data.order_number },
        },
        "ram:ApplicableHeaderTradeDelivery": {
          "ram:ShipToTradeParty": { "ram:Name": shipTo?.name, "ram:PostalTradeAddress": address(shipTo?.address) },
          "ram:ActualDeliverySupplyChainEvent": { "ram:OccurrenceDateTime": date(data.delivery_date) },
        },
        "ram:ApplicableHeaderTradeSettlement": settlementOf(invoice),
      },
    },
  });
}
