// Lays out a report's chart. The template draws it, so that its labels are escaped like any other data.
import { z } from "zod";
import type { Data } from "../../../../shared/data.ts";
import { exact } from "../../../invoice/exact.ts";
import { decimal, group, list, text } from "../../../invoice/fields.ts";
import type { Locale } from "./locale.ts";
import { shorten } from "./shown.ts";

/** In the units of the line chart's viewBox. */
const PLOT = { width: 640, top: 10, bottom: 190, character: 7.5 };
const LABEL_CHARACTERS = 12;
const MAX_DOTS = 40;

export const chartSchema = group("Chart", {
  type: z.enum(["bar", "line"]).meta({ title: "Kind" }).optional(),
  title: text("Title").describe("The place to name the unit").optional(),
  points: list("Points", group("Point", { label: text("Label"), value: decimal("Value") }), 1, 1000),
});

type Point = z.infer<typeof chartSchema>["points"][number];

export const CHART_HTML = `<figure class="chart">
{{#if caption}}<figcaption class="label"><bdi>{{caption}}</bdi></figcaption>{{/if}}
{{#if bars}}<table class="bars">{{#each bars}}<tr>
<th scope="row"><bdi>{{this.label}}</bdi></th>
<td><svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true"><rect x="{{x}}" width="{{width}}" height="1"/></svg></td>
<td class="figure">{{this.value}}</td>
</tr>{{/each}}</table>{{/if}}
{{#with plot}}<svg class="plot" viewBox="0 0 ${PLOT.width} ${PLOT.bottom + 26}" role="img" aria-label="{{alt}}">
{{#each ticks}}<path class="grid" d="M{{x}} {{y}}H${PLOT.width}"/><text x="{{x}}" y="{{y}}" dx="-8" dy="4" text-anchor="end">{{this.label}}</text>{{/each}}
{{#each marks}}<text x="{{x}}" y="${PLOT.bottom + 20}" text-anchor="middle">{{this.label}}</text>{{/each}}
<polyline points="{{trace}}"/>{{#each dots}}<circle cx="{{x}}" cy="{{y}}" r="3"/>{{/each}}
</svg>{{/with}}
</figure>`;

export const CHART_CSS = `
.chart { margin: 5mm 0 }
.bars :is(th, td) { padding-block: .25em; border: 0; font-weight: inherit; vertical-align: middle }
.bars td:nth-child(2) { width: 62% }
.bars svg { display: block; width: 100%; height: 4.5mm; fill: var(--accent) }
[dir=rtl] .bars svg { transform: scaleX(-1) }
.plot { display: block; width: 100%; direction: ltr; font-size: 11px; fill: var(--soft) }
.plot .grid { stroke: var(--rule) }
.plot polyline { fill: none; stroke: var(--ink); stroke-width: 2; stroke-linejoin: round }
.plot circle { fill: var(--ink) }
`;

/** Always includes zero, so that lengths and heights compare fairly. */
function rangeOf(points: Point[]): { low: number; span: number } {
  const values = points.map(({ value }) => Number(value));
  const low = Math.min(0, ...values);
  return { low, span: Math.max(0, ...values) - low || 1 };
}

function barsOf(points: Point[], locale: Locale): Data[] {
  const { low, span } = rangeOf(points);
  const share = (length: number): string => ((100 * length) / span).toFixed(2);
  return points.map(({ label, value }) => ({
    label,
    value: locale.number(value),
    x: share(Math.min(0, Number(value)) - low),
    width: share(Math.abs(Number(value))),
  }));
}

function plotOf(points: Point[], locale: Locale): Data {
  const { low, span } = rangeOf(points);
  const power = exact(10).pow(Math.floor(Math.log10(span / 5)));
  const step = power.times([1, 2, 5].find((factor) => power.times(factor * 5).gte(span)) ?? 10);
  const first = Math.floor(low / step.toNumber());
  const steps = Math.ceil((low + span) / step.toNumber()) - first;
  const yOf = (value: number): string =>
    (PLOT.bottom - ((value / step.toNumber() - first) / steps) * (PLOT.bottom - PLOT.top)).toFixed(1);
  const levels = Array.from({ length: steps + 1 }, (_, index) => step.times(first + index));
  const left = 10 + PLOT.character * Math.max(...levels.map((level) => locale.number(level).length));

  const labels = points.map(({ label }) => shorten(label, LABEL_CHARACTERS));
  // The extra width leaves room for capitals and for Chinese or Japanese.
  const labelWidth = 1.6 * PLOT.character * Math.max(...labels.map(({ length }) => length));
  const pitch = (PLOT.width - left - labelWidth) / Math.max(1, points.length - 1);
  const dots = points.map(({ value }, index) => ({
    x: (left + labelWidth / 2 + index * pitch).toFixed(1),
    y: yOf(Number(value)),
    label: labels[index],
  }));
  return {
    ticks: levels.map((level) => ({ x: left, y: yOf(level.toNumber()), label: locale.number(level) })),
    marks: dots.filter((_, index) => index % Math.ceil(labelWidth / pitch) === 0),
    trace: dots.map(({ x, y }) => `${x},${y}`).join(" "),
    dots: dots.length <= MAX_DOTS ? dots : [],
    alt: shorten(points.map(({ label, value }) => `${label}: ${value}`).join(", "), 500),
  };
}

export function shownChart({ type, title, points }: z.infer<typeof chartSchema>, locale: Locale): Data {
  return { caption: title, ...(type === "line" ? { plot: plotOf(points, locale) } : { bars: barsOf(points, locale) }) };
}
