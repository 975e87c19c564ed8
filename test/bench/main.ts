import { availableParallelism } from "node:os";
import { startGalley } from "../support/galley.ts";
import { startBaseline } from "./baseline.ts";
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

await Promise.all([baseline.close(), stdio.close(), http.close()]);
