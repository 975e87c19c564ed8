// Hybrid invoices as other programs write them.
import { AFRelationship, PDFDocument, PDFName, StandardFonts } from "@cantoo/pdf-lib";

export const IBAN = "DE02120300000000202051";

export const GUIDELINES = {
  MINIMUM: "urn:factur-x.eu:1p0:minimum",
  "BASIC WL": "urn:factur-x.eu:1p0:basicwl",
  BASIC: "urn:cen.eu:en16931:2017#compliant#urn:factur-x.eu:1p0:basic",
  "EN 16931": "urn:cen.eu:en16931:2017",
  EXTENDED: "urn:cen.eu:en16931:2017#conformant#urn:factur-x.eu:1p0:extended",
  XRECHNUNG: "urn:cen.eu:en16931:2017#compliant#urn:xeinkauf.de:kosit:xrechnung_3.0",
};

/** `tag("A/B", text)` nests, and gives nothing for undefined. */
export function tag(path: string, ...content: (string | undefined)[]) {
  if (content.every((part) => part === undefined)) return "";
  const wrap = (inner: string, name: string) => `<ram:${name}>${inner}</ram:${name.split(" ")[0]}>`;
  return path.split("/").reduceRight(wrap, content.join(""));
}

const taxed = (name: string, rate: string) => tag(name, tag("CategoryCode", "S"), tag("RateApplicablePercent", rate));

function lineXml({ name = "Item", quantity = "1", amount, price = amount, rate = "19", role }, index: number) {
  return tag(
    "IncludedSupplyChainTradeLineItem",
    tag("AssociatedDocumentLineDocument", tag("LineID", `${index + 1}`), tag("LineStatusReasonCode", role)),
    tag("SpecifiedTradeProduct/Name", name),
    tag("SpecifiedLineTradeAgreement/NetPriceProductTradePrice/ChargeAmount", price),
    tag('SpecifiedLineTradeDelivery/BilledQuantity unitCode="H87"', quantity),
    tag(
      "SpecifiedLineTradeSettlement",
      taxed("ApplicableTradeTax", rate),
      tag("SpecifiedTradeSettlementLineMonetarySummation/LineTotalAmount", amount),
    ),
  );
}

export const LINES = [
  { name: "Paper, A4", quantity: "20.0000", price: "9.9000", amount: "198.00" },
  { name: "Bücher", quantity: "50", price: "25.5", amount: "1275.00", rate: "7" },
];

export const TOTALS = {
  lines: "1473.00",
  allowances: "10.00",
  charges: "5.50",
  net: "1468.50",
  tax: "126.02",
  gross: "1594.52",
  prepaid: "60.00",
  rounding: "0.03",
  due: "1534.55",
};

/** By default a correct invoice. 19% of 193.50 is 36.765, which tells the ways of rounding apart. */
export function invoiceXml({
  guideline = GUIDELINES["EN 16931"],
  type = "380",
  seller = "Müller &amp; Söhne GmbH",
  lines = LINES as object[],
  taxes = [
    ["193.50", "19", "36.77"],
    ["1275.00", "7", "89.25"],
  ],
  adjustments = [
    ["false", "10.00"],
    ["true", "5.50"],
  ],
  totals: changed = {},
  extra = "",
} = {}) {
  const totals = { ...TOTALS, ...changed };
  const day = (name: string, value: string) => tag(`${name}/DateTimeString format="102"`, value);
  const address = [tag("PostcodeCode", "80333"), tag("LineOne", "Musterweg 1"), tag("CityName", "München")];
  const settlement = [
    tag("PaymentReference", "RE-0042"),
    tag("InvoiceCurrencyCode", "EUR"),
    tag("SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount/IBANID", IBAN),
    ...taxes.map(([base, rate, tax]) =>
      tag(
        "ApplicableTradeTax",
        tag("CalculatedAmount", tax),
        tag("BasisAmount", base),
        tag("CategoryCode", "S"),
        tag("RateApplicablePercent", rate),
      ),
    ),
    ...adjustments.map(([isCharge, amount]) =>
      tag(
        "SpecifiedTradeAllowanceCharge",
        tag("ChargeIndicator/Indicator", isCharge),
        tag("ActualAmount", amount),
        taxed("CategoryTradeTax", "19"),
      ),
    ),
    extra,
    day("SpecifiedTradePaymentTerms/DueDateDateTime", "20270331"),
    tag(
      "SpecifiedTradeSettlementHeaderMonetarySummation",
      tag("LineTotalAmount", totals.lines),
      tag("ChargeTotalAmount", totals.charges),
      tag("AllowanceTotalAmount", totals.allowances),
      tag("TaxBasisTotalAmount", totals.net),
      tag('TaxTotalAmount currencyID="GBP"', "1.11"),
      tag('TaxTotalAmount currencyID="EUR"', totals.tax),
      tag("RoundingAmount", totals.rounding),
      tag("GrandTotalAmount", totals.gross),
      tag("TotalPrepaidAmount", totals.prepaid),
      tag("DuePayableAmount", totals.due),
    ),
  ];
  const body = [
    tag("ExchangedDocumentContext/GuidelineSpecifiedDocumentContextParameter/ID", guideline),
    tag("ExchangedDocument", tag("ID", "0042"), tag("TypeCode", type), day("IssueDateTime", "20270301")),
    tag(
      "SupplyChainTradeTransaction",
      lines.map(lineXml).join("\n"),
      tag(
        "ApplicableHeaderTradeAgreement",
        tag(
          "SellerTradeParty",
          tag("Name", seller),
          tag("PostalTradeAddress", ...address, tag("CountryID", "DE")),
          tag('SpecifiedTaxRegistration/ID schemeID="VA"', "DE123456789"),
        ),
        tag("BuyerTradeParty/Name", "Example Buyer Ltd"),
      ),
      tag("ApplicableHeaderTradeSettlement", ...settlement),
    ),
  ];
  const root = 'CrossIndustryInvoice xmlns:ram="urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100"';
  return `<?xml version="1.0" encoding="UTF-8"?>\n${tag(root, ...body)}`;
}

/** A correct invoice of this many lines of 1.00. */
export function longXml(count: number) {
  const [net, tax, gross] = [100, 19, 119].map((cents) => ((count * cents) / 100).toFixed(2));
  const none = { allowances: undefined, charges: undefined, prepaid: undefined, rounding: undefined };
  return invoiceXml({
    lines: Array.from({ length: count }, (_, index) => ({ name: `Item ${index + 1}`, amount: "1.00" })),
    taxes: [[net, "19", tax]],
    adjustments: [],
    totals: { ...none, lines: net, net, tax, gross, due: gross },
  });
}

export function asVersion1(xml: string) {
  return xml
    .replace(/urn:cen[^<]*/, "urn:ferd:CrossIndustryDocument:invoice:1p0:comfort")
    .replaceAll(":CrossIndustryInvoice", ":CrossIndustryDocument")
    .replaceAll(":ExchangedDocumentContext", ":SpecifiedExchangedDocumentContext")
    .replaceAll(":ExchangedDocument>", ":HeaderExchangedDocument>")
    .replaceAll(":SupplyChainTradeTransaction", ":SpecifiedSupplyChainTradeTransaction")
    .replace(/(Header|Line)Trade(Agreement|Delivery|Settlement)/g, "SupplyChainTrade$2")
    .replace(/(Header|Line)Monetary/g, "Monetary")
    .replaceAll("RateApplicablePercent", "ApplicablePercent");
}

const CLAIM = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:fx="urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#">
<fx:DocumentType>INVOICE</fx:DocumentType></rdf:Description></rdf:RDF></x:xmpmeta>`;

export const PRINTED = ["Rechnung 0042", "Zu zahlen: 1.534,55 EUR", "IBAN DE02 1203 0000 0000 2020 51"];

/** `place` is where the attachment is named: in the list of attachments, or only elsewhere. A tab starts a column. */
export async function hybrid(
  xml: string | Uint8Array | undefined,
  { name = "factur-x.xml", pages = [PRINTED], place = "list", claim = "plain" } = {},
) {
  const document = await PDFDocument.create();
  const { catalog, context } = document;
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const rows of pages) {
    const page = document.addPage();
    for (const [row, text] of rows.entries()) {
      for (const [column, cell] of text.split("\t").entries()) {
        page.drawText(cell, { x: 60 + 40 * column, y: 760 - 30 * row, size: 14, font });
      }
    }
  }
  if (claim !== "none") {
    const stream = context[claim === "compressed" ? "flateStream" : "stream"](CLAIM, {
      Type: "Metadata",
      Subtype: "XML",
    });
    catalog.set(PDFName.of("Metadata"), context.register(stream));
  }
  if (xml !== undefined) {
    await document.attach(Buffer.from(xml), name, { mimeType: "text/xml", afRelationship: AFRelationship.Alternative });
    await document.flush();
    if (place !== "list") catalog.delete(PDFName.of("Names"));
    if (place === "annotation") {
      const annotation = { Subtype: "FileAttachment", Rect: [0, 0, 9, 9], FS: catalog.lookup(PDFName.of("AF")).get(0) };
      document.getPage(0).node.addAnnot(context.register(context.obj(annotation)));
      catalog.delete(PDFName.of("AF"));
    }
  }
  return document.save();
}
