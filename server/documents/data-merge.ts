// Two writers on one document's data: neither overwrites the other without being told.
import type { Data, DataChanges } from "../../shared/data.ts";
import { plural, quote } from "../../shared/wording.ts";
import {
  type Difference,
  differences,
  isContainer,
  isSameValue,
  type Path,
  toPath,
  valueAt,
  withValues,
} from "./data-paths.ts";

const MAX_PHRASES = 20;

function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((key, index) => path[index] === key);
}

function showValue(value: unknown): string {
  if (value === undefined) return "not set";
  if (Array.isArray(value)) return plural(value.length, "item");
  if (typeof value === "string") return quote(value);
  return isContainer(value) ? quote(JSON.stringify(value).replaceAll('"', ""), 160) : `${value}`;
}

function textsOf(items: unknown[]): Set<string> {
  return new Set(items.map((item) => JSON.stringify(item)));
}

/** A list that lost items is told as those items, since a count alone would not say which. */
function asRemovals({ path, from, to }: Difference): Difference[] | undefined {
  if (!Array.isArray(from) || !Array.isArray(to) || to.length >= from.length) return undefined;
  const kept = textsOf(to);
  const gone = from.flatMap((item, index) => (kept.has(JSON.stringify(item)) ? [] : [index]));
  const earlier = textsOf(from);
  const fresh = to.flatMap((item, index) => (earlier.has(JSON.stringify(item)) ? [] : [index]));
  if (gone.length === 0) return undefined;
  return [
    ...gone.map((index) => ({ path: [...path, `${index}`], from: from[index], to: undefined })),
    ...fresh.map((index) => ({ path: [...path, `${index}`], from: undefined, to: to[index] })),
  ];
}

/** Phrases such as `data.lines.0.quantity: 1 → 3`. */
export function describeDifferences(changes: Difference[]): string[] {
  const phrases = changes
    .flatMap((change) => asRemovals(change) ?? [change])
    .map(({ path, from, to }) => {
      const name = `data.${path.map((key) => (/^\w{1,40}$/.test(key) ? key : quote(key, 40))).join(".")}`;
      return to === undefined
        ? `${name}: ${showValue(from)} was removed`
        : `${name}: ${showValue(from)} → ${showValue(to)}`;
    });
  const more = phrases.length - MAX_PHRASES;
  return more > 0 ? [...phrases.slice(0, MAX_PHRASES), `${more} more changes to the data`] : phrases;
}

export interface Merge {
  /** Undefined if anything clashes. */
  data: Data | undefined;
  /** The other side's changes that this one would undo. */
  clashes: Difference[];
}

/**
 * Applies what a writer changed in `base` to `current`. With `mayReplace`, a plain value may replace the other side's
 * at the very same path, since the writer named that field.
 */
export function mergeThreeWays(base: Data, wanted: Data, current: Data, mayReplace = false): Merge {
  const mine = differences(base, wanted);
  const clashesWith = (theirs: Difference, own: Difference): boolean => {
    if (!startsWith(own.path, theirs.path) && !startsWith(theirs.path, own.path)) return false;
    const isSameField = own.path.length === theirs.path.length && ![own.from, own.to, theirs.to].some(isContainer);
    return !(mayReplace && isSameField) && !isSameValue(valueAt(wanted, theirs.path), theirs.to);
  };
  const clashes = differences(base, current).filter((theirs) => mine.some((own) => clashesWith(theirs, own)));
  if (clashes.length > 0) return { data: undefined, clashes };
  const pending = mine.filter(({ path, to }) => !isSameValue(valueAt(current, path), to));
  return {
    data: withValues(
      current,
      pending.map(({ path, to }) => [path, to]),
    ),
    clashes,
  };
}

/** The person's changes after which one of these paths means another item than the agent believes. */
export function shiftsUnder(agents: Data, current: Data, changes: DataChanges): Difference[] {
  const [paths, values] = [Object.keys(changes).map(toPath), Object.values(changes)];
  return differences(agents, current).filter(({ path, from, to }) => {
    const isMoved = (own: Path): boolean => {
      const item = own.slice(0, path.length + 1);
      return own.length > path.length && !isSameValue(valueAt(agents, item), valueAt(current, item));
    };
    const isAddedItem = from === undefined && Array.isArray(valueAt(agents, path.slice(0, -1)));
    const isRearranged = Array.isArray(from) && Array.isArray(to);
    return paths.some(
      (own, index) =>
        startsWith(own, path) &&
        (isRearranged ? isMoved(own) : isAddedItem && own.length === path.length && values[index] !== null),
    );
  });
}

/**
 * The person's change to a list, or their added item, which still stands after the agent has only edited inside it.
 * `from` then has the agent's edits. Undefined if it is another kind of change, or an edited item is not in `from`.
 */
function despiteEdits(change: Difference, written: Difference[], after: Data): Difference | undefined {
  const { path, from, to } = change;
  if (written.some((edit) => startsWith(path, edit.path))) return undefined;
  if (from === undefined) return Array.isArray(valueAt(after, path.slice(0, -1))) ? change : undefined;
  const now = valueAt(after, path);
  if (!Array.isArray(from) || !Array.isArray(to) || !Array.isArray(now)) return undefined;
  const places = new Map<string, number[]>();
  for (const [index, item] of from.entries()) {
    const text = JSON.stringify(item);
    if (!places.get(text)?.push(index)) places.set(text, [index]);
  }
  const edited = [...from];
  for (const [index, item] of to.entries()) {
    const place = places.get(JSON.stringify(item))?.shift();
    if (place !== undefined) edited[place] = now[index];
    else if (!isSameValue(item, now[index])) return undefined;
  }
  return { ...change, from: [...edited, ...now.slice(to.length)] };
}

/** After the agent's write: the data without those of the person's changes that still stand, and those that do not. */
export function splitOffPersons(agents: Data, before: Data, after: Data): { agents: Data; replaced: Difference[] } {
  const written = differences(before, after);
  const isReplaced = (change: Difference): boolean =>
    written.some(({ path }) => startsWith(path, change.path) || startsWith(change.path, path));
  const persons = differences(agents, before);
  const isLost = ({ path, from, to }: Difference): boolean => {
    const now = valueAt(after, path);
    if (!isContainer(to)) return !isSameValue(now, to);
    // What the person removed from a list is back, or what they added is gone.
    if (Array.isArray(from) && Array.isArray(to) && Array.isArray(now)) {
      const [had, chosen, has] = [textsOf(from), textsOf(to), textsOf(now)];
      return (
        [...had].some((item) => !chosen.has(item) && has.has(item)) ||
        [...chosen].some((item) => !had.has(item) && !has.has(item))
      );
    }
    const list = valueAt(after, path.slice(0, -1));
    const hasMoved = Array.isArray(list) && list.some((item) => isSameValue(item, to));
    return !hasMoved && written.some((change) => startsWith(path, change.path));
  };
  const standing = persons.flatMap((change) =>
    isReplaced(change) ? (isLost(change) ? [] : (despiteEdits(change, written, after) ?? [])) : [change],
  );
  const lost = persons.filter((change) => isReplaced(change) && isLost(change));
  // An added item stays in the agent's copy if the agent has added another after it, or the indexes would shift.
  const canRevert = ({ path, from }: Difference): boolean => {
    const list = valueAt(after, path.slice(0, -1));
    return (
      from !== undefined ||
      !Array.isArray(list) ||
      list.length === (valueAt(before, path.slice(0, -1)) as unknown[]).length
    );
  };
  return {
    agents: withValues(
      after,
      standing
        .filter(canRevert)
        .toReversed()
        .map(({ path, from }) => [path, from]),
    ),
    replaced: lost.map(({ path, to }) => ({ path, from: to, to: valueAt(after, path) })),
  };
}
