// `npm run bench` runs every part; `npm run bench -- view start` runs those that are named.
import { availableParallelism } from "node:os";
import { startBaseline } from "./baseline.ts";
import { benchBatch } from "./batch.ts";
import { benchGrowth, benchMemory } from "./growth.ts";
import { benchRender } from "./render.ts";
import { benchStart } from "./start.ts";
import { benchView } from "./view.ts";

const PARTS = {
  render: benchRender,
  view: benchView,
  start: benchStart,
  growth: benchGrowth,
  memory: benchMemory,
  batch: benchBatch,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (names.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}`);

const baseline = await startBaseline();
console.log(`Node ${process.versions.node}, Chromium ${baseline.version}, ${availableParallelism()} cores; medians`);
for (const name of names) await PARTS[name](baseline);
await baseline.close();
