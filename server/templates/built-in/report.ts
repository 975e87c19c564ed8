import type { z } from "zod";
import type { Data } from "../../../shared/data.ts";
import { group, list, refuse, text } from "../../invoice/fields.ts";
import { pageOf } from "./parts/blocks.ts";
import { CHART_CSS, CHART_HTML, chartSchema, shownChart } from "./parts/chart.ts";
import { defineBuiltIn } from "./parts/define.ts";
import { customFieldsSchema, openingFields, periodFields, periodOf } from "./parts/document-fields.ts";
import type { Locale } from "./parts/locale.ts";
import { SAMPLE_REPORT } from "./parts/long-samples.ts";
import { proseField, proseOf } from "./parts/prose.ts";
import { factsOf, naming, present, shownNumber, sizeFor } from "./parts/shown.ts";

/** Such as "12", "-4.5%", "€1,200" or "3 400 kg". */
const FIGURE = /^\D{0,4}\d[\d.,'’\s]*\D{0,4}$/;
/** Figures stay on one line while a table has room for that. */
const ROOM_FOR_FIGURES = 70;

const BODY = `
{{> builtin-cover}}
{{#if (or overview.length metrics.length)}}
<h2 data-toc-skip>{{labels.summary}}</h2>
{{#if overview.length}}<div class="prose">{{> builtin-prose overview}}</div>{{/if}}
<div class="metrics">{{#each metrics}}<div><p class="small soft"><bdi>{{this.label}}</bdi></p><b><bdi>{{this.value}}</bdi></b>{{#if note}}<p class="small"><bdi>{{note}}</bdi></p>{{/if}}</div>{{/each}}</div>
{{/if}}
{{#if has_contents}}<h2 data-toc-skip>{{labels.contents}}</h2><nav data-toc></nav>{{/if}}
{{#each chapters}}
<section>
<h2><span class="index">{{index}}</span> <bdi>{{this.heading}}</bdi></h2>
{{#if paragraphs.length}}<div class="prose">{{> builtin-prose paragraphs}}</div>{{/if}}
{{#with chart}}${CHART_HTML}{{/with}}
{{#with table}}<table class="data">
{{#if caption}}<caption class="label"><bdi>{{caption}}</bdi></caption>{{/if}}
<thead><tr>{{#each columns}}<th class="{{kind}}"><bdi>{{words}}</bdi></th>{{/each}}</tr></thead>
<tbody>{{#each rows}}<tr>{{#each this}}<td class="{{kind}}"><bdi>{{words}}</bdi></td>{{/each}}</tr>{{/each}}</tbody>
</table>{{/with}}
</section>
{{/each}}
`;

const CSS = `
.cover + h2 { margin-top: 0 }
.index { margin-inline-end: .35em; font-weight: 400; color: var(--soft) }
.metrics { display: grid; grid-template-columns: repeat(auto-fit, minmax(38mm, 1fr)); gap: 3mm; margin-top: 5mm }
.metrics > div { padding: 3.5mm 4mm; background: var(--tint); break-inside: avoid }
.metrics b { font-size: 1.8em; line-height: 1.35; color: var(--ink) }
.data { margin: 5mm 0 }
.data caption { text-align: start }
.data th { overflow-wrap: anywhere; color: var(--soft) }
.data :is(th + th, td + td) { padding-inline-start: 2.5mm }
.data :is(th, td).brief { overflow-wrap: normal }
.tight { text-align: right }
${CHART_CSS}`;

const tableSchema = group("Table", {
  title: text("Title").optional(),
  columns: list("Columns", text("Column"), 1, 12),
  rows: list("Rows", list("Row", text("Cell", 2000).nullable().meta({ title: "Cell" }), 0, 12)).describe(
    "Cells print as they are given",
  ),
});

const sectionSchema = group("Section", {
  heading: text("Heading"),
  body: proseField("Text").optional(),
  chart: chartSchema.optional(),
  table: tableSchema.optional(),
});

function shownTable({ title, columns, rows }: z.infer<typeof tableSchema>, path: string, locale: Locale): Data {
  const uneven = rows.findIndex(({ length }) => length !== columns.length);
  if (uneven >= 0) refuse(`${path}.rows.${uneven}`, `Give ${columns.length} cells, one for each column`);
  const room = ROOM_FOR_FIGURES / columns.length;
  const kinds = columns.map((heading, index) => {
    const cells = present(...rows.map((row) => row[index] ?? ""));
    const isBrief = [heading, ...cells].every((cell) => cell.split(/\s/).every(({ length }) => length <= room));
    const isFigures = index > 0 && cells.length > 0 && cells.every((cell) => FIGURE.test(cell) || /^[-–—]$/.test(cell));
    const alignment = cells.every(({ length }) => length <= room) ? "figure" : "tight";
    return { isFigures, kind: present(isFigures && alignment, isBrief && "brief").join(" ") };
  });
  return {
    caption: title,
    columns: columns.map((words, index) => ({ words, kind: kinds[index]?.kind })),
    rows: rows.map((row) =>
      row.map((cell, index) => ({
        words: cell && kinds[index]?.isFigures ? locale.inOrder(cell) : (cell ?? ""),
        kind: kinds[index]?.kind,
      })),
    ),
  };
}

export const report = defineBuiltIn({
  id: "report",
  name: "Report",
  description: "A cover, a summary with key figures, contents, and sections with text, tables and bar or line charts.",
  html: pageOf(BODY, CSS),
  fields: {
    title: text("Title", 500),
    subtitle: text("Subtitle", 500).optional(),
    ...openingFields,
    ...periodFields,
    author: text("Prepared by").optional(),
    prepared_for: text("Prepared for").optional(),
    summary: proseField("Summary").optional(),
    metrics: list(
      "Key figures",
      group("Key figure", { label: text("Label"), value: text("Value", 100), note: text("Note").optional() }),
      0,
      24,
    ).optional(),
    sections: list("Sections", sectionSchema, 1, 1000),
    custom_fields: customFieldsSchema,
  },
  sampleData: SAMPLE_REPORT,
  work(data, locale, today) {
    const { labels } = locale;
    const issued = data.issue_date ?? today;
    const context = {
      ...naming([data.title], data.seller?.name, locale),
      heading: data.title,
      title_size: sizeFor(data.title, 3.8),
      leads: present(data.subtitle),
      facts: factsOf(
        [
          [labels.prepared_for, data.prepared_for],
          [labels.author, data.author ?? data.seller?.name],
          [labels.period, periodOf(data, locale)],
          [labels.date, locale.date(issued)],
          [labels.number, shownNumber(data.number, locale)],
        ],
        data.custom_fields,
      ),
      overview: proseOf(data.summary),
      has_contents: data.sections.length > 1,
      chapters: data.sections.map(({ heading, body, chart, table }, index) => ({
        index: index + 1,
        heading,
        paragraphs: proseOf(body),
        chart: chart && shownChart(chart, locale),
        table: table && shownTable(table, `sections.${index}.table`, locale),
      })),
    };
    return { context, facts: { customer: data.prepared_for, date: issued } };
  },
});
