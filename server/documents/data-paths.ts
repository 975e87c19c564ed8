// JSON data as paths such as "lines.0.quantity": comparing, merging and changing it.
import { isDeepStrictEqual } from "node:util";
import type { Data, DataChanges } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import { isRecord } from "../../shared/is-record.ts";
import { quote } from "../../shared/wording.ts";

export type Path = string[];

/** Undefined on either side means that there is no such field or item. */
export interface Difference {
  path: Path;
  from: unknown;
  to: unknown;
}

export function isContainer(value: unknown): value is Data | unknown[] {
  return typeof value === "object" && value !== null;
}

function own(container: unknown, key: string): unknown {
  return isContainer(container) && Object.hasOwn(container, key) ? (container as Data)[key] : undefined;
}

export function valueAt(data: unknown, path: Path): unknown {
  return path.reduce(own, data);
}

/** A form sends 3 as "3", which is no change. */
export function isSameValue(a: unknown, b: unknown): boolean {
  const isScalar = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
  return isScalar(a) && isScalar(b) ? `${a}` === `${b}` : isDeepStrictEqual(a ?? null, b ?? null);
}

/** Whether an index still means the same item: nothing was removed, and no item moved to another's place. */
function keepsItsOrder(before: unknown[], after: unknown[]): boolean {
  if (after.length < before.length) return false;
  const touched = before.filter((item, index) => !isSameValue(item, after[index]));
  const displaced = new Set(touched.filter(isContainer).map((item) => JSON.stringify(item)));
  const hasMoved = (item: unknown, index: number): boolean =>
    !isSameValue(item, before[index]) && displaced.has(JSON.stringify(item));
  return displaced.size === 0 || !after.some(hasMoved);
}

/** The smallest changes that turn one value into another. */
export function differences(from: unknown, to: unknown, path: Path = []): Difference[] {
  if (isSameValue(from, to)) return [];
  if (isRecord(from) && isRecord(to)) {
    const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
    return keys.flatMap((key) => differences(own(from, key), own(to, key), [...path, key]));
  }
  if (Array.isArray(from) && Array.isArray(to) && keepsItsOrder(from, to)) {
    return to.flatMap((item, index) => {
      const inside = differences(from[index], item, [...path, `${index}`]);
      // An item with most of its fields changed is another item.
      const isReplaced = isRecord(item) && inside.length > 2 && inside.length > Object.keys(item).length / 2;
      return isReplaced ? [{ path: [...path, `${index}`], from: from[index], to: item }] : inside;
    });
  }
  return [{ path, from: from ?? undefined, to: to ?? undefined }];
}

/** Objects merge field by field, null removes a field, and anything else replaces what was there. */
export function mergeData(under: Data, over: Data): Data {
  const entries = Object.entries({ ...under, ...over }).flatMap(([key, value]): [string, unknown][] => {
    if (!Object.hasOwn(over, key)) return [[key, value]];
    const below = own(under, key);
    if (value === null || value === undefined) return [];
    return [[key, isRecord(value) ? mergeData(isRecord(below) ? below : {}, value) : value]];
  });
  return Object.fromEntries(entries);
}

export function setAt(root: Data, path: Path, value: unknown): void {
  const refuse = (problem: string): GalleyError =>
    new GalleyError("invalid_input", `data: ${quote(path.join("."))} ${problem}.`);
  let container: Data | unknown[] = root;
  for (const [depth, key] of path.entries()) {
    if (key === "" || key === "__proto__") throw refuse('is not a path. Write it like "lines.0.quantity"');
    if (Array.isArray(container) && !(/^\d+$/.test(key) && Number(key) <= container.length)) {
      throw refuse(`is not in the list, which has ${container.length} items. The first is 0`);
    }
    const next = path[depth + 1];
    if (next === undefined) {
      if (value !== null && value !== undefined) (container as Data)[key] = structuredClone(value);
      else if (Array.isArray(container)) container.splice(Number(key), 1);
      else delete container[key];
      return;
    }
    const child: unknown = own(container, key) ?? (value === null ? undefined : next === "0" ? [] : {});
    if (child === undefined) return;
    if (!isContainer(child)) throw refuse("goes through a value that has no fields");
    (container as Data)[key] = child;
    container = child;
  }
}

export function withValues(data: Data, values: [Path, unknown][]): Data {
  const copy = structuredClone(data);
  for (const [path, value] of values) setAt(copy, path, value);
  return copy;
}

export function toPath(text: string): Path {
  return text.replace(/\[(\d+)\]/g, ".$1").split(".");
}

/** Items are removed last and from the end, so that every index means the item that it meant before the call. */
export function withRemovalsLast(changes: DataChanges): DataChanges {
  const entries = Object.entries(changes).map(([text, value]) => [toPath(text).join("."), value] as const);
  const isRemoval = ([text, value]: readonly [string, unknown]): boolean => value === null && /\.\d+$/.test(text);
  const removals = entries.filter(isRemoval).sort(([a], [b]) => b.localeCompare(a, "en", { numeric: true }));
  return Object.fromEntries([...entries.filter((entry) => !isRemoval(entry)), ...removals]);
}

export function withChanges(data: Data, changes: DataChanges): Data {
  return withValues(
    data,
    Object.entries(changes).map(([text, value]) => [toPath(text), value]),
  );
}
