// npm run accuracy -- [documents] [first seed]
import { startGalley } from "../support/galley.ts";
import { runTrial } from "./trial.ts";

const [count = 570, firstSeed = 1000] = process.argv.slice(2).map(Number);
const galley = await startGalley();
let [found, alarmed] = [0, 0];
for (let seed = firstSeed; seed < firstSeed + count; seed++) {
  const { name, isFound, falseAlarms } = await runTrial(galley, seed);
  if (isFound) found++;
  else console.log(`seed ${seed}: missed "${name}"`);
  if (falseAlarms.length > 0) alarmed++;
  for (const { kind, page, message } of falseAlarms)
    console.log(`seed ${seed}: false ${kind} on page ${page}: ${message}`);
}
const percent = (part: number) => `${part} of ${count} (${((100 * part) / count).toFixed(1)}%)`;
console.log(`Faults found: ${percent(found)}\nClean documents given a warning or an error: ${percent(alarmed)}`);
await galley.close();
