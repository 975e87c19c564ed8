import { availableParallelism } from "node:os";
import { download, startGalley } from "../support/galley.ts";
import { startBaseline } from "./baseline.ts";
import { benchBatch } from "./batch.ts";
import { checkAlone } from "./checks.ts";
import { invoice } from "./documents.ts";
import { race } from "./timing.ts";

const baseline = await startBaseline();
const [stdio, http] = [await startGalley(), await startGalley({ transport: "http" })];
console.log(`Node ${process.versions.node}, Chromium ${baseline.version}, ${availableParallelism()} cores; medians\n`);

console.log("| render_pdf | Baseline | Galley, stdio | Galley, HTTP |\n|---|--:|--:|--:|");
for (const [rows, rounds] of [
  [15, 80],
  [440, 16],
]) {
  const { page_count: pages } = await stdio.ok("render_pdf", { html: invoice(rows) });
  const times = await race(
    {
      baseline: () => baseline.print(invoice(rows)),
      stdio: () => stdio.ok("render_pdf", { html: invoice(rows) }),
      http: () => http.ok("render_pdf", { html: invoice(rows) }),
    },
    rounds,
  );
  const cell = (time: number) => `${time.toFixed(1)} ms (${(times.baseline / time).toFixed(2)}×)`;
  console.log(
    `| ${pages} page${pages > 1 ? "s" : ""} | ${times.baseline.toFixed(1)} ms | ${cell(times.stdio)} | ${cell(times.http)} |`,
  );
}

console.log("\n| Pages | render_pdf | Of which checks | Checks for each page |\n|--:|--:|--:|--:|");
for (const rows of [440, 2200, 8800]) {
  const { url, page_count: pages } = await stdio.ok("render_pdf", { html: invoice(rows) });
  const pdf = await download(url);
  const times = await race(
    { render: () => stdio.ok("render_pdf", { html: invoice(rows) }), checks: async () => checkAlone(pdf) },
    3,
  );
  console.log(
    `| ${pages} | ${times.render.toFixed(0)} ms | ${times.checks.toFixed(0)} ms | ${(times.checks / pages).toFixed(2)} ms |`,
  );
}

await benchBatch(baseline, stdio);

await Promise.all([baseline.close(), stdio.close(), http.close()]);
