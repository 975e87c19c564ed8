// What an invoice, a credit note, a quote and a receipt have in common.
import { z } from "zod";
import type { Totals } from "../../../../shared/data.ts";
import type { Invoice } from "../../../e-invoice/model.ts";
import type { Calculation } from "../../../invoice/calculate.ts";
import { date, group, text } from "../../../invoice/fields.ts";
import { saleFields } from "../../../invoice/sale.ts";
import { partyFields } from "../../../invoice/shared-fields.ts";
import type { PreparedData } from "../../template.ts";
import { closingRow, LONG_NOTES, pageOf } from "./blocks.ts";
import type { Checked } from "./define.ts";
import { buyerSchema, closingFields, type openingFields, periodFields, periodOf } from "./document-fields.ts";
import { withImplied } from "./electronic.ts";
import type { Locale } from "./locale.ts";
import type { ShownPayment } from "./pay.ts";
import { saleFigures, taxNotesOf } from "./sale-figures.ts";
import { addressees, assigned, factsOf, naming, present, shownParty } from "./shown.ts";
import { hasLongNotes } from "./table.ts";

export const saleDocumentFields = {
  buyer: buyerSchema,
  ...saleFields,
  buyer_reference: text("Customer's reference").describe("Also the place for a Leitweg-ID").optional(),
  order_number: text("Order number").optional(),
  supply_type: z.enum(["goods", "services", "both"]).meta({ title: "Kind of supply" }).optional(),
  delivery_date: date("Delivery date").optional(),
  ...periodFields,
  ship_to: group("Deliver to", { name: partyFields.name, address: partyFields.address }).optional(),
  ...closingFields,
};

export type SaleDocument = Checked<typeof openingFields & typeof saleDocumentFields>;

/** `aside` stands beside the totals. */
export function saleHtml(aside = ""): string {
  return pageOf(
    `
{{> builtin-opening}}
<table style="font-size: {{@root.table_size}}em">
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
<td class="text"><bdi>{{description}}</bdi>{{#if details}}<p class="small soft text"><bdi>{{details}}</bdi></p>{{/if}}</td>
<td class="figure">{{quantity}}{{#if unit}} <bdi class="soft{{#if has_long_unit}} unit{{/if}}">{{unit}}</bdi>{{/if}}</td>
<td class="figure">{{unit_price}}</td>
{{#if @root.columns.discount}}<td class="figure">{{discount}}</td>{{/if}}
{{#if @root.columns.tax}}<td class="figure">{{#if is_untaxed}}<span class="unit small">{{tax}}</span>{{else}}{{tax}}{{/if}}</td>{{/if}}
<td class="figure">{{amount}}</td>
</tr>
{{/each}}
${closingRow(`{{#if tax_notes.length}}<div>{{#each tax_notes}}<p class="text"><bdi>{{this}}</bdi></p>{{/each}}</div>{{/if}}\n${aside}`)}
</tbody>
</table>
${LONG_NOTES}
`,
    ".unit { display: block; width: max-content; max-width: 11em; margin-inline-start: auto; white-space: normal }",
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
  invoice?: Invoice | undefined;
}

function noticesOf({ seller, payment }: SaleDocument, { invoice }: Particulars, { labels }: Locale): string[] {
  const own = [payment?.late_penalty, payment?.recovery_fee, payment?.early_discount];
  return present(
    seller?.vat_on_debits && labels.vat_on_debits,
    invoice?.isCredit && invoice.terms,
    ...(invoice?.notices.map(({ text }) => text) ?? own),
  );
}

export function prepareSale(data: SaleDocument, locale: Locale, particulars: Particulars): PreparedData {
  const { labels } = locale;
  const { name, buyerLabel, totalLabel, issued, calculation, totals, pay, invoice } = particulars;
  const heading = data.title ?? name;
  const number = assigned(data.number) ?? labels.draft;
  const facts = factsOf(
    [
      [labels.number, number],
      [labels.date, locale.date(issued)],
      ...particulars.facts,
      [labels.delivery_date, data.delivery_date && locale.date(data.delivery_date)],
      [labels.period, periodOf(data, locale)],
      [labels.supply_type, data.supply_type && labels[`supply_${data.supply_type}`]],
      [labels.order_number, data.order_number],
      [labels.buyer_reference, data.buyer_reference],
    ],
    data.custom_fields,
  );
  const context = {
    ...naming([heading, number], data.seller?.name, locale),
    ...saleFigures(data, calculation, totalLabel, locale, invoice),
    tax_notes: present(...taxNotesOf(data, calculation, locale), ...noticesOf(data, particulars, locale)),
    sender: shownParty(withImplied(data.seller, invoice?.seller), locale),
    issue_date: issued,
    has_long_notes: hasLongNotes(data),
    heading,
    addressees: addressees(
      [
        [buyerLabel, withImplied(data.buyer, invoice?.buyer)],
        [labels.ship_to, data.ship_to],
      ],
      locale,
    ),
    facts,
    totals,
    pay,
  };
  return { context, totals, invoice, facts: { customer: data.buyer?.name, date: issued } };
}
