// What an invoice, a credit note, a quote and a receipt have in common.
import type { Totals } from "../../../../shared/data.ts";
import type { Calculation } from "../../../invoice/calculate.ts";
import { checkOrder } from "../../../invoice/dates.ts";
import { date, group, multiline, text } from "../../../invoice/fields.ts";
import { saleFields } from "../../../invoice/sale.ts";
import { partyFields } from "../../../invoice/shared-fields.ts";
import type { PreparedData } from "../../template.ts";
import { pageOf } from "./blocks.ts";
import type { Checked } from "./define.ts";
import type { Locale } from "./locale.ts";
import type { ShownPayment } from "./pay.ts";
import { saleFigures } from "./sale-figures.ts";
import { addressees, assigned, customFieldsSchema, factsOf, naming } from "./shown.ts";

export const openingFields = {
  number: text("Number", 100)
    .describe('With "auto", it is a draft until finalizing assigns the next number')
    .optional(),
  issue_date: date("Date").describe("Today if not given").optional(),
};

export const saleDocumentFields = {
  buyer: group("Customer", partyFields).optional(),
  ...saleFields,
  title: text("Heading", 200).describe('In place of the usual one, such as "Tax invoice"').optional(),
  buyer_reference: text("Customer's reference").optional(),
  order_number: text("Order number").optional(),
  delivery_date: date("Delivery date").optional(),
  period_start: date("Period from").optional(),
  period_end: date("Period to").optional(),
  ship_to: group("Deliver to", { name: partyFields.name, address: partyFields.address }).optional(),
  custom_fields: customFieldsSchema,
  notes: multiline("Notes").optional(),
};

/** `ending` follows the totals. */
export function saleHtml(ending = ""): string {
  return pageOf(
    `
{{> builtin-opening}}
<table>
<thead><tr>
<th class="wide">{{labels.description}}</th>
<th class="figure">{{labels.quantity}}</th>
<th class="figure whole">{{labels.unit_price}}</th>
{{#if columns.discount}}<th class="figure">{{labels.discount}}</th>{{/if}}
{{#if columns.tax}}<th class="figure">{{columns.tax}}</th>{{/if}}
<th class="figure">{{labels.amount}}</th>
</tr></thead>
<tbody>
{{> builtin-carry}}
{{#each rows}}
<tr data-carry="{{carry}}"{{#if with_next}} class="with-next"{{/if}}>
<td class="text"><bdi>{{description}}</bdi>{{#if details}}<p class="small soft"><bdi>{{details}}</bdi></p>{{/if}}</td>
<td class="figure">{{quantity}}{{#if unit}} <bdi class="soft{{#if has_long_unit}} unit{{/if}}">{{unit}}</bdi>{{/if}}</td>
<td class="figure">{{unit_price}}</td>
{{#if @root.columns.discount}}<td class="figure">{{discount}}</td>{{/if}}
{{#if @root.columns.tax}}<td class="figure">{{tax}}</td>{{/if}}
<td class="figure">{{amount}}</td>
</tr>
{{/each}}
</tbody>
</table>
<section class="closing">
<div class="small">{{#each tax_notes}}<p class="text"><bdi>{{this}}</bdi></p>{{/each}}</div>
{{> builtin-sums}}
</section>
${ending}
{{> builtin-small-print}}
`,
    ".unit { display: block; width: 7em; margin-inline-start: auto; white-space: normal }",
  );
}

/** Where one kind of document differs from the others. */
interface Particulars {
  name: string;
  buyerLabel: string;
  totalLabel: string;
  issued: string;
  facts: [string, string | undefined][];
  calculation: Calculation;
  totals: Totals;
  pay?: ShownPayment | undefined;
}

export function prepareSale(
  data: Checked<typeof openingFields & typeof saleDocumentFields>,
  locale: Locale,
  particulars: Particulars,
): PreparedData {
  const { labels } = locale;
  const { name, buyerLabel, totalLabel, issued, calculation, totals, pay } = particulars;
  checkOrder(data.period_start, data.period_end, "period_start", "period_end");
  const heading = data.title ?? name;
  const number = assigned(data.number) ?? labels.draft;
  const facts = factsOf(
    [
      [labels.number, number],
      [labels.date, locale.date(issued)],
      ...particulars.facts,
      [labels.delivery_date, data.delivery_date && locale.date(data.delivery_date)],
      [labels.period, locale.period(data.period_start, data.period_end)],
      [labels.order_number, data.order_number],
      [labels.buyer_reference, data.buyer_reference],
    ],
    data.custom_fields,
  );
  const context = {
    ...naming(`${heading} ${number}`, data.seller?.name),
    ...saleFigures(data, calculation, totalLabel, locale),
    issue_date: issued,
    heading,
    addressees: addressees(
      [
        [buyerLabel, data.buyer],
        [labels.ship_to, data.ship_to],
      ],
      locale,
    ),
    facts,
    totals,
    pay,
  };
  return { context, totals, facts: { customer: data.buyer?.name, date: issued } };
}
