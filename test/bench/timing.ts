import { setTimeout as delay } from "node:timers/promises";

/** Lets one contender's clean-up finish before the next is timed. */
const REST_MS = 20;

/** A contender that times itself returns its milliseconds. */
type Contender = () => Promise<unknown>;

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes the contenders in turn, round after round, and gives each one's median in milliseconds. */
export async function race(contenders: Record<string, Contender>, rounds: number) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  const warmUpRounds = Math.ceil(rounds / 4);
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const startedAt = performance.now();
      const own = await run();
      if (round >= 0) times[name].push(typeof own === "number" ? own : performance.now() - startedAt);
      await delay(REST_MS);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

export function printHeading(title: string, peer: string) {
  console.log(`\n| ${title} | ${peer} | Galley | Ratio |\n|---|--:|--:|--:|`);
}

export function printRow(step: string, peerMs: number, galleyMs: number) {
  const ms = (time: number) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
  console.log(`| ${step} | ${ms(peerMs)} | ${ms(galleyMs)} | ${(peerMs / galleyMs).toFixed(2)}× |`);
}
