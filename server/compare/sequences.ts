// Where two sequences differ, in time that grows with their length rather than with its square.
import { diffArrays } from "diff";
import type { Span } from "../pdf/page-text.ts";

export interface Run {
  before: Span;
  after: Span;
}

/** The exact search costs the square of this. Past it, a stretch is split at what both sides have once. */
const MAX_EDITS = 200;
/** So many items in a row make a landmark. Fewer are tried where those find none. */
const LANDMARK_LENGTHS = [6, 2, 1];

export function lengthOf({ start, end }: Span): number {
  return end - start;
}

/** The longest selection of pairs whose second numbers rise. */
function longestRising(pairs: [number, number][]): [number, number][] {
  interface Link {
    pair: [number, number];
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle]?.pair[1] ?? 0) < pair[1]) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair, previous: tails[low - 1] };
  }
  const chain: [number, number][] = [];
  for (let link = tails.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

function uniquePlaces(items: string[], { start, end }: Span, length: number): Map<string, number | undefined> {
  const places = new Map<string, number | undefined>();
  for (let at = start; at + length <= end; at++) {
    const key = items.slice(at, at + length).join("\n");
    places.set(key, places.has(key) ? undefined : at);
  }
  return places;
}

function landmarks(a: string[], b: string[], run: Run, length: number): [number, number][] {
  const inB = uniquePlaces(b, run.after, length);
  const pairs: [number, number][] = [];
  for (const [key, at] of uniquePlaces(a, run.before, length)) {
    const other = inB.get(key);
    if (at !== undefined && other !== undefined) pairs.push([at, other]);
  }
  return longestRising(pairs);
}

function trimmed(a: string[], b: string[], run: Run): Run {
  const [before, after] = [{ ...run.before }, { ...run.after }];
  const hasBoth = (): boolean => lengthOf(before) > 0 && lengthOf(after) > 0;
  for (; hasBoth() && a[before.start] === b[after.start]; after.start++) before.start++;
  for (; hasBoth() && a[before.end - 1] === b[after.end - 1]; after.end--) before.end--;
  return { before, after };
}

function exactRuns(a: string[], b: string[], { before, after }: Run, maxEditLength: number): Run[] | undefined {
  const parts = diffArrays(a.slice(before.start, before.end), b.slice(after.start, after.end), { maxEditLength });
  if (!parts) return undefined;
  const runs: Run[] = [];
  let [inA, inB] = [before.start, after.start];
  for (const { added, removed, count } of parts) {
    const [endA, endB] = [added ? inA : inA + count, removed ? inB : inB + count];
    const last = runs.at(-1);
    if (last?.before.end === inA && last.after.end === inB && (added || removed)) {
      [last.before.end, last.after.end] = [endA, endB];
    } else if (added || removed) runs.push({ before: { start: inA, end: endA }, after: { start: inB, end: endB } });
    [inA, inB] = [endA, endB];
  }
  return runs;
}

function runsWithin(a: string[], b: string[], whole: Run, [length, ...shorter]: number[]): Run[] {
  const run = trimmed(a, b, whole);
  const { before, after } = run;
  if (lengthOf(before) === 0 || lengthOf(after) === 0) return lengthOf(before) + lengthOf(after) > 0 ? [run] : [];
  if (length === undefined) return exactRuns(a, b, run, 5 * MAX_EDITS) ?? [run];
  const exact = exactRuns(a, b, run, MAX_EDITS);
  if (exact) return exact;
  let [inA, inB] = [before.start, after.start];
  return [...landmarks(a, b, run, length), [before.end, after.end] as const].flatMap(([endA, endB]) => {
    const between = { before: { start: inA, end: endA }, after: { start: inB, end: endB } };
    [inA, inB] = [endA + 1, endB + 1];
    return runsWithin(a, b, between, shorter);
  });
}

/** The stretches that differ, in order. What lies between them is the same on both sides. */
export function differingRuns(before: string[], after: string[]): Run[] {
  const whole = { before: { start: 0, end: before.length }, after: { start: 0, end: after.length } };
  return runsWithin(before, after, whole, LANDMARK_LENGTHS);
}
