import { describeInvoice } from "../../e-invoice/describe.ts";
import { calculate, totalsOf } from "../../invoice/calculate.ts";
import { date, group, text } from "../../invoice/fields.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { openingFields } from "./parts/document-fields.ts";
import { prepareSale, saleDocumentFields, saleHtml } from "./parts/sale-document.ts";
import { SAMPLE_LINES, SAMPLE_SALE } from "./parts/samples.ts";
import { assigned } from "./parts/shown.ts";

export const creditNote = defineBuiltIn({
  id: "credit-note",
  name: "Credit note",
  description: "Credits all or part of an invoice and cites it. Amounts are positive, as on the invoice.",
  html: saleHtml(),
  fields: {
    ...openingFields,
    original: group("Invoice credited", {
      number: text("Number", 100),
      issue_date: date("Date").optional(),
    }).optional(),
    reason: text("Reason").optional(),
    ...saleDocumentFields,
  },
  sampleData: {
    number: "CN-2027-0007",
    issue_date: "2027-03-12",
    original: { number: "INV-2027-0042", issue_date: "2027-03-01" },
    reason: "Damaged in transit",
    ...SAMPLE_SALE,
    lines: SAMPLE_LINES.slice(-1),
    notes: "This amount will be set against your next invoice.",
  },
  work(data, locale, today, eInvoice) {
    const { labels } = locale;
    const { original } = data;
    const calculation = calculate(data);
    const issued = data.issue_date ?? today;
    const bill = { isCredit: true, data, number: assigned(data.number), issued, calculation };
    return prepareSale(data, locale, {
      name: labels.credit_note,
      buyerLabel: labels.customer,
      totalLabel: labels.amount_credited,
      issued,
      facts: [
        [labels.original, original?.number],
        [labels.original_date, original?.issue_date && locale.date(original.issue_date)],
        [labels.reason, data.reason],
      ],
      calculation,
      totals: totalsOf(calculation, data.totals),
      invoice: eInvoice && describeInvoice(bill, eInvoice, locale),
    });
  },
});
