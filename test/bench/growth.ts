import { download, startGalley } from "../support/galley.ts";
import { checkAlone } from "./checks.ts";
import { invoice, ROWS_FOR } from "./documents.ts";
import { megabytes } from "./memory.ts";
import { race } from "./timing.ts";

export async function benchGrowth(baseline) {
  const galley = await startGalley();
  console.log("\n| Rows | Pages | Baseline | Galley | Of which checks |\n|--:|--:|--:|--:|--:|");
  const all = [];
  for (const [rows, rounds] of [
    [500, 9],
    [5000, 3],
  ]) {
    const render = () => galley.ok("render_pdf", { html: invoice(rows) });
    const { url, page_count: pages } = await render();
    const pdf = await download(url);
    const checks = async () => checkAlone(pdf);
    const times = Object.values(await race({ peer: () => baseline.print(invoice(rows)), render, checks }, rounds));
    console.log(`| ${rows} | ${pages} | ${times.map((time) => `${time.toFixed(0)} ms`).join(" | ")} |`);
    all.push(times);
  }
  console.log(`| Growth | | ${all[1].map((time, index) => `${(time / all[0][index]).toFixed(1)}×`).join(" | ")} |`);
  await galley.close();
}

export async function benchMemory() {
  const galley = await startGalley();
  console.log("\n| Renders | Memory, with Chromium |\n|--:|--:|");
  for (let done = 1; done <= 5000; done++) {
    await galley.ok("render_pdf", { html: invoice(ROWS_FOR[1]) });
    if (done === 500 || done % 1000 === 0) console.log(`| ${done} | ${megabytes(galley.pid)} MB |`);
  }
  await galley.close();
}
