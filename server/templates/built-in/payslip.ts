import type { Decimal } from "decimal.js";
import { group, text } from "../../invoice/fields.ts";
import { partyFields } from "../../invoice/shared-fields.ts";
import { type WageItem, wageFields, wagesOf } from "../../invoice/wages.ts";
import { closingRow, LONG_NOTES, pageOf } from "./parts/blocks.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { closingFields, openingFields, periodFields, periodOf } from "./parts/document-fields.ts";
import { SAMPLE_SELLER } from "./parts/samples.ts";
import { addressees, factsOf, naming, present, shownNumber } from "./parts/shown.ts";
import { hasLongNotes, keepingLastRows, tableLayout } from "./parts/table.ts";

const BODY = `
{{> builtin-opening}}
{{#each tables}}
<table style="font-size: {{@root.table_size}}em">
<thead><tr>
<th class="wide">{{this.label}}</th>
<th class="figure">{{#if has_basis}}{{@root.labels.basis}}{{/if}}</th>
{{#if @root.has_year}}<th class="figure column">{{@root.labels.year_to_date}}</th>{{/if}}
<th class="figure column">{{@root.labels.amount}}</th>
</tr></thead>
<tbody>
{{#each rows}}
<tr{{#if with_next}} class="with-next"{{/if}}>
<td><bdi>{{description}}</bdi></td>
<td class="figure soft">{{basis}}</td>
{{#if @root.has_year}}<td class="figure soft">{{year_to_date}}</td>{{/if}}
<td class="figure">{{amount}}</td>
</tr>
{{/each}}
<tr class="total"><td colspan="{{@root.label_span}}">{{@root.labels.total}}</td><td class="figure">{{total}}</td></tr>
{{#if @last}}${closingRow()}{{/if}}
</tbody>
</table>
{{/each}}
${LONG_NOTES}
`;

const CSS = `
table + table { margin-top: 5mm }
td { padding-block: .35em }
.column { min-width: 24mm }
.total { break-before: avoid; font-weight: 700 }
.total td { border: 0 }
`;

export const payslip = defineBuiltIn({
  id: "payslip",
  name: "Payslip",
  description:
    "Works out gross and net pay from the earnings and deductions that you give. The seller is the employer.",
  html: pageOf(BODY, CSS),
  fields: {
    ...openingFields,
    ...periodFields,
    employee: group("Employee", {
      name: text("Name"),
      address: partyFields.address,
      number: text("Employee number", 100).optional(),
      role: text("Position").optional(),
      tax_number: partyFields.tax_number,
    }),
    ...wageFields,
    payment_method: text("Paid by").optional(),
    ...closingFields,
  },
  sampleData: {
    issue_date: "2027-03-26",
    period_start: "2027-03-01",
    period_end: "2027-03-31",
    locale: "en-IE",
    currency: "EUR",
    seller: SAMPLE_SELLER,
    employee: {
      name: "A. Sample",
      number: "0027",
      role: "Senior designer",
      address: { street: "7 Model Terrace", postal_code: "D08 X2Y3", city: "Dublin", country: "IE" },
    },
    earnings: [
      { description: "Salary", amount: "4600.00", year_to_date: "13800.00" },
      { description: "Overtime", quantity: 6.5, rate: "39.80", year_to_date: "417.90" },
    ],
    deductions: [
      { description: "Income tax", amount: "823.48", year_to_date: "2327.16" },
      { description: "Social insurance", percent: 4.2, year_to_date: "597.16" },
      { description: "Pension", percent: 5, base: "4600.00", year_to_date: "690.00" },
    ],
    employer_contributions: [{ description: "Pension", percent: 6, base: "4600.00", year_to_date: "828.00" }],
    payment_method: "Bank transfer",
  },
  work(data, locale, today) {
    const { labels } = locale;
    const { employee } = data;
    const issued = data.issue_date ?? today;
    const wages = wagesOf(data);
    const money = (amount: Decimal.Value): string => locale.money(amount, data.currency);
    const basisOf = ({ quantity, rate, percent, base }: WageItem): string =>
      (percent && base
        ? [locale.percent(percent), money(base)]
        : present(quantity && locale.number(quantity), rate && money(rate))
      ).join(" × ");
    const tables = (["earnings", "deductions", "employer_contributions"] as const).flatMap((name) => {
      const rows = wages[name].items.map((item) => ({
        description: item.description,
        basis: basisOf(item),
        year_to_date: item.year_to_date ? money(item.year_to_date) : "",
        amount: money(item.amount),
      }));
      const table = {
        label: labels[name],
        rows: keepingLastRows(rows),
        has_basis: rows.some(({ basis }) => basis),
        total: money(wages[name].total),
      };
      return rows.length > 0 ? [table] : [];
    });
    const heading = data.title ?? labels.payslip;
    const hasYear = tables.some(({ rows }) => rows.some((row) => row.year_to_date));
    const context = {
      ...naming([heading, employee.name, data.period_end ?? issued], data.seller?.name, locale),
      heading,
      addressees: addressees([[labels.employee, employee]], locale),
      facts: factsOf(
        [
          [labels.number, shownNumber(data.number, locale)],
          [labels.pay_date, locale.date(issued)],
          [labels.period, periodOf(data, locale)],
          [labels.employee_number, employee.number],
          [labels.role, employee.role],
          [labels.payment_method, data.payment_method],
        ],
        data.custom_fields,
      ),
      tables,
      ...tableLayout(
        tables.flatMap(({ rows }) => rows),
        hasYear ? 4 : 3,
        (row) => row.basis,
        (row) => row.year_to_date,
        (row) => row.amount,
      ),
      has_year: hasYear,
      has_long_notes: hasLongNotes(data),
      sums: factsOf([
        [labels.gross_pay, money(wages.earnings.total)],
        [labels.deductions, money(wages.deductions.total.negated())],
        [labels.net_pay, money(wages.net)],
      ]),
    };
    return { context, facts: { customer: employee.name, date: issued } };
  },
});
