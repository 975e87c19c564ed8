import type { Decimal } from "decimal.js";
import { accountFields, balancesOf } from "../../invoice/account.ts";
import { text } from "../../invoice/fields.ts";
import { settlementOf } from "../../invoice/settlement.ts";
import { paymentSchema } from "../../invoice/shared-fields.ts";
import { closingRow, LONG_NOTES, pageOf } from "./parts/blocks.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { buyerSchema, closingFields, openingFields, periodFields, periodOf } from "./parts/document-fields.ts";
import { shownPayment } from "./parts/pay.ts";
import { SAMPLE_PAYMENT, SAMPLE_SALE } from "./parts/samples.ts";
import { addressees, assigned, factsOf, naming, shownNumber } from "./parts/shown.ts";
import { hasLongNotes, keepingLastRows, tableLayout } from "./parts/table.ts";

const BODY = `
{{> builtin-opening}}
<table style="font-size: {{@root.table_size}}em">
<thead><tr>
{{#if has_dates}}<th>{{labels.date}}</th>{{/if}}
<th class="wide">{{labels.description}}</th>
<th class="figure">{{labels.debit}}</th>
<th class="figure">{{labels.credit}}</th>
<th class="figure">{{labels.balance}}</th>
</tr></thead>
<tbody>
{{> builtin-carry}}
<tr class="soft with-next"><td class="figure" colspan="{{label_span}}">{{labels.opening_balance}}</td><td class="figure">{{opening}}</td></tr>
{{#each rows}}
<tr data-carry="{{balance}}"{{#if with_next}} class="with-next"{{/if}}>
{{#if @root.has_dates}}<td class="whole soft">{{day}}</td>{{/if}}
<td class="text"><bdi>{{description}}</bdi>{{#if reference}} <span class="small soft"><bdi>{{reference}}</bdi></span>{{/if}}</td>
<td class="figure">{{debit}}</td>
<td class="figure">{{credit}}</td>
<td class="figure">{{balance}}</td>
</tr>
{{/each}}
${closingRow("{{> builtin-payment}}")}
</tbody>
</table>
${LONG_NOTES}
`;

export const statement = defineBuiltIn({
  id: "statement",
  name: "Statement",
  description: "A customer's charges and payments, with a running balance that carries over pages.",
  html: pageOf(BODY, "td { padding-block: .35em }"),
  fields: {
    ...openingFields,
    ...periodFields,
    buyer: buyerSchema,
    account_number: text("Account number", 100).optional(),
    ...accountFields,
    ...closingFields,
    payment: paymentSchema.optional(),
  },
  sampleData: {
    issue_date: "2027-04-01",
    period_start: "2027-01-01",
    period_end: "2027-03-31",
    account_number: "C-1048",
    ...SAMPLE_SALE,
    opening_balance: "1230.00",
    lines: [
      { date: "2027-01-14", description: "Payment received", credit: "1230.00" },
      { date: "2027-02-02", description: "Invoice", reference: "INV-2027-0017", debit: "861.00" },
      { date: "2027-03-01", description: "Invoice", reference: "INV-2027-0042", debit: "5590.43" },
      { date: "2027-03-04", description: "Payment received", credit: "861.00" },
      { date: "2027-03-12", description: "Credit note", reference: "CN-2027-0007", credit: "476.70" },
    ],
    payment: SAMPLE_PAYMENT,
  },
  work(data, locale, today) {
    const { labels } = locale;
    const issued = data.issue_date ?? today;
    const { opening, entries, debits, credits, closing } = balancesOf(data);
    const money = (amount: Decimal): string => locale.money(amount, data.currency);
    const rows = entries.map(({ source, debit, credit, balance }) => ({
      day: source.date ? locale.date(source.date, "medium") : "",
      description: source.description,
      reference: source.reference,
      debit: debit.isZero() ? "" : money(debit),
      credit: credit.isZero() ? "" : money(credit),
      balance: money(balance),
    }));
    const heading = data.title ?? labels.statement;
    const hasDates = rows.some(({ day }) => day);
    const context = {
      ...naming(
        [heading, assigned(data.number) ?? data.buyer?.name, data.period_end ?? issued],
        data.seller?.name,
        locale,
      ),
      heading,
      addressees: addressees([[labels.customer, data.buyer]], locale),
      facts: factsOf(
        [
          [labels.number, shownNumber(data.number, locale)],
          [labels.date, locale.date(issued)],
          [labels.period, periodOf(data, locale)],
          [labels.account_number, data.account_number],
        ],
        data.custom_fields,
      ),
      has_dates: hasDates,
      has_long_notes: hasLongNotes(data),
      opening: money(opening),
      rows: keepingLastRows(rows),
      ...tableLayout(
        rows,
        hasDates ? 5 : 4,
        (row) => row.day,
        (row) => row.debit,
        (row) => row.credit,
        (row) => row.balance,
      ),
      sums: factsOf([
        [labels.opening_balance, money(opening)],
        [labels.debit, money(debits)],
        [labels.credit, money(credits.negated())],
        [labels.closing_balance, money(closing)],
      ]),
      pay: shownPayment(settlementOf(data, closing, data.account_number ?? assigned(data.number)), locale),
    };
    return { context, facts: { customer: data.buyer?.name, date: issued } };
  },
});
