import { z } from "zod";
import { describeInvoice } from "../../e-invoice/describe.ts";
import { calculate, totalsOf } from "../../invoice/calculate.ts";
import { checkOrder, dueDateOf } from "../../invoice/dates.ts";
import { date } from "../../invoice/fields.ts";
import { prepaidSchema } from "../../invoice/sale.ts";
import { directDebitSchema, settlementOf } from "../../invoice/settlement.ts";
import { paymentSchema } from "../../invoice/shared-fields.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { openingFields } from "./parts/document-fields.ts";
import { shownPayment } from "./parts/pay.ts";
import { prepareSale, saleDocumentFields, saleHtml } from "./parts/sale-document.ts";
import { SAMPLE_LINES, SAMPLE_PAYMENT, SAMPLE_SALE } from "./parts/samples.ts";
import { assigned } from "./parts/shown.ts";

const days = z.int("Give a whole number of days").min(0).max(3650);

export const invoice = defineBuiltIn({
  id: "invoice",
  name: "Invoice",
  description:
    "Works out discounts, taxes and the amount due, and adds a payment QR code. Needs only currency and lines.",
  html: saleHtml("{{> builtin-payment}}"),
  fields: {
    ...openingFields,
    due_date: date("Due date").optional(),
    due_in_days: z
      .preprocess((value) => (typeof value === "string" ? Number(value) : value), days)
      .meta({ title: "Due in (days)", description: "In place of a due date" })
      .optional(),
    ...saleDocumentFields,
    prepaid: prepaidSchema.optional(),
    payment: paymentSchema.optional(),
    direct_debit: directDebitSchema.optional(),
  },
  sampleData: {
    number: "INV-2027-0042",
    issue_date: "2027-03-01",
    due_in_days: 30,
    ...SAMPLE_SALE,
    lines: SAMPLE_LINES,
    order_number: "PO-7781",
    payment: { ...SAMPLE_PAYMENT, terms: "Please pay by bank transfer within 30 days." },
  },
  work(data, locale, today, eInvoice) {
    const { labels } = locale;
    const issued = data.issue_date ?? today;
    const dueDate = dueDateOf(issued, data.due_date, data.due_in_days);
    checkOrder(data.issue_date, dueDate, "issue_date", "due_date");
    const calculation = calculate(data);
    const number = assigned(data.number);
    const settlement = settlementOf(data, calculation.due, number);
    const bill = { isCredit: false, data, number, issued, dueDate, calculation, settlement };
    const prepared = prepareSale(data, locale, {
      name: labels.invoice,
      buyerLabel: labels.bill_to,
      totalLabel: labels.amount_due,
      issued,
      facts: [[labels.due_date, dueDate && locale.date(dueDate)]],
      calculation,
      totals: totalsOf(calculation, data.totals),
      pay: shownPayment(settlement, locale),
      invoice: eInvoice && describeInvoice(bill, eInvoice, locale),
    });
    return { ...prepared, context: { ...prepared.context, due_date: dueDate } };
  },
});
