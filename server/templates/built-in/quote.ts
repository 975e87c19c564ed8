import { calculate, totalsOf } from "../../invoice/calculate.ts";
import { checkOrder } from "../../invoice/dates.ts";
import { date, flag } from "../../invoice/fields.ts";
import { paymentSchema } from "../../invoice/shared-fields.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { openingFields } from "./parts/document-fields.ts";
import { prepareSale, saleDocumentFields, saleHtml } from "./parts/sale-document.ts";
import { SAMPLE_LINES, SAMPLE_SALE } from "./parts/samples.ts";

export const quote = defineBuiltIn({
  id: "quote",
  name: "Quote",
  description: "An offer with an invoice's arithmetic, a date that it is valid until and a line to sign.",
  html: saleHtml(`{{#if payment.terms}}<section><p class="label">{{labels.payment}}</p><p class="text"><bdi>{{payment.terms}}</bdi></p></section>{{/if}}
{{#if signature_line}}<section style="display: flow-root"><p class="signature small soft">{{labels.acceptance}}</p></section>{{/if}}`),
  fields: {
    ...openingFields,
    valid_until: date("Valid until").optional(),
    ...saleDocumentFields,
    signature_line: flag("Line for the customer's signature").optional(),
    payment: paymentSchema.optional(),
  },
  sampleData: {
    number: "Q-2027-0019",
    issue_date: "2027-01-18",
    valid_until: "2027-02-17",
    ...SAMPLE_SALE,
    lines: SAMPLE_LINES,
    discount_percent: 5,
    signature_line: true,
    payment: { terms: "Half on acceptance, and half on delivery." },
  },
  work(data, locale, today) {
    const { labels } = locale;
    checkOrder(data.issue_date, data.valid_until, "issue_date", "valid_until");
    const calculation = calculate(data);
    return prepareSale(data, locale, {
      name: labels.quote,
      buyerLabel: labels.prepared_for,
      totalLabel: labels.total,
      issued: data.issue_date ?? today,
      facts: [[labels.valid_until, data.valid_until && locale.date(data.valid_until)]],
      calculation,
      totals: totalsOf(calculation, data.totals),
    });
  },
});
