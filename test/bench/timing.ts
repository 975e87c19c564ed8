import { setTimeout as delay } from "node:timers/promises";

/** Lets one contender's clean-up finish before the next is timed. */
const REST_MS = 20;

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes the contenders in turn, round after round, and gives each one's median in milliseconds. */
export async function race(contenders: Record<string, () => Promise<unknown>>, rounds: number) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  const warmUpRounds = Math.ceil(rounds / 4);
  for (let round = -warmUpRounds; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const startedAt = performance.now();
      await run();
      if (round >= 0) times[name].push(performance.now() - startedAt);
      await delay(REST_MS);
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}
