import { calculate, totalsOf } from "../../invoice/calculate.ts";
import { ZERO } from "../../invoice/exact.ts";
import { text } from "../../invoice/fields.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { openingFields } from "./parts/document-fields.ts";
import { prepareSale, saleDocumentFields, saleHtml } from "./parts/sale-document.ts";
import { SAMPLE_SALE } from "./parts/samples.ts";

export const receipt = defineBuiltIn({
  id: "receipt",
  name: "Receipt",
  description: "Confirms a payment in full, with an invoice's arithmetic. Nothing is left due.",
  html: saleHtml(),
  fields: {
    ...openingFields,
    payment_method: text("Paid by").optional(),
    invoice_number: text("Invoice paid", 100).optional(),
    ...saleDocumentFields,
  },
  sampleData: {
    number: "R-2027-0311",
    issue_date: "2027-03-18",
    payment_method: "Card ending 4242",
    ...SAMPLE_SALE,
    prices_include_tax: true,
    tax_rate: 23,
    lines: [
      { description: "Typography workshop, one day", quantity: 2, unit_price: "180.00" },
      { description: "Type specimen poster", quantity: 3, unit_price: "24.50" },
    ],
    notes: "Thank you for your payment.",
  },
  work(data, locale, today) {
    const { labels } = locale;
    const calculation = calculate(data);
    return prepareSale(data, locale, {
      name: labels.receipt,
      buyerLabel: labels.received_from,
      totalLabel: labels.amount_paid,
      issued: data.issue_date ?? today,
      facts: [
        [labels.payment_method, data.payment_method],
        [labels.invoice, data.invoice_number],
      ],
      calculation,
      totals: totalsOf({ ...calculation, prepaid: calculation.due, due: ZERO }, data.totals),
    });
  },
});
