import { randomUUID } from "node:crypto";
import { invoice } from "../../server/templates/built-in/invoice.ts";
import { fillTemplate } from "../../server/templates/fill.ts";
import { type Galley, startGalley } from "../support/galley.ts";
import { megabytes } from "./memory.ts";
import { median } from "./timing.ts";

const COMMON = { currency: "EUR", issue_date: "2027-03-01", seller: { name: "Example Seller GmbH" } };
const ROUNDS = 3;
const MEMORY_SAMPLES = 5;

function invoices(count: number) {
  const run = randomUUID().slice(0, 8);
  return Array.from({ length: count }, (_, index) => ({
    number: `${run}-${index + 1}`,
    buyer: { name: `Example Buyer ${index + 1}`, address: { street: "2 Sample Street", city: "Exampleton" } },
    lines: Array.from({ length: 8 }, (_, row) => ({
      description: `Consulting, order ${index + 1}-${row + 1}`,
      quantity: row + 1,
      unit_price: (((index * 37 + row * 101) % 9000) / 10).toFixed(2),
      tax_rate: row % 3 === 0 ? 7 : 19,
    })),
  }));
}

/** From the first call to the ZIP, resuming as a model would. */
async function timeBatch(galley: Galley, count: number, samples = 0) {
  const memory: number[] = [];
  const onprogress = ({ progress }) => {
    if (progress >= ((memory.length + 1) * count) / samples) memory.push(megabytes(galley.pid));
  };
  const batch_key = randomUUID();
  let input: object = { batch_key, template_id: "invoice", data: COMMON, rows: invoices(count) };
  const startedAt = performance.now();
  for (; ; input = { batch_key }) {
    const call = await galley.client.callTool({ name: "render_batch", arguments: input }, { onprogress });
    const result = call.structuredContent;
    if (result?.status === "running") continue;
    if (result?.succeeded !== count) throw new Error(JSON.stringify(call.content));
    return { seconds: (performance.now() - startedAt) / 1000, memory };
  }
}

/** The HTML is filled beforehand, so the baseline is timed on printing alone. */
async function timeBaseline(baseline, count: number) {
  const { html: body, components, id: kind } = invoice;
  const clock = { time: new Date().toISOString(), timeZone: "UTC" };
  const fill = (data) =>
    fillTemplate({ body, bodyType: "html", components, kind, clock, data: { ...COMMON, ...data } });
  const pages = await Promise.all(invoices(count).map(fill));
  const startedAt = performance.now();
  for (const page of pages) await baseline.print(page.body);
  return (performance.now() - startedAt) / 1000;
}

export async function benchBatch(baseline, count = 200) {
  const galley = await startGalley();
  const warmUp = Math.ceil(count / 10);
  await timeBaseline(baseline, warmUp);
  await timeBatch(galley, warmUp);
  console.log(
    "\n| render_batch | Baseline | Galley | Each | Memory at each fifth, with Chromium |\n|---|--:|--:|--:|--:|",
  );
  const row = (size: number, { seconds, memory }, base: string, comparison: string) => {
    const each = `${((seconds * 1000) / size).toFixed(1)} ms`;
    console.log(
      `| ${size} invoices | ${base} | ${seconds.toFixed(1)} s (${comparison}) | ${each} | ${memory.map((size) => `${size} MB`).join(", ")} |`,
    );
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await timeBaseline(baseline, count), (await timeBatch(galley, count)).seconds]);
  const base = median(rounds.map(([seconds]) => seconds));
  const small = { seconds: median(rounds.map(([, seconds]) => seconds)), memory: [] };
  row(count, small, `${base.toFixed(1)} s`, `${(base / small.seconds).toFixed(2)}×`);
  const large = await timeBatch(galley, count * 10, MEMORY_SAMPLES);
  row(count * 10, large, "", `${(large.seconds / small.seconds).toFixed(1)} times as long`);
  await galley.close();
}
