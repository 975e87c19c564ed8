import type { Data } from "../../../shared/data.ts";
import { isRecord } from "../../../shared/is-record.ts";
import { quote } from "../../../shared/wording.ts";
import { tableFromGrid } from "./grid.ts";
import { assertTableSize, type Cell, type ReadOptions, type Row, type Table, unreadable } from "./table.ts";

/** Objects that lie deeper stay whole, as lists do. */
const FLATTENED_LEVELS = 6;

function jsonCell(value: unknown): Cell | undefined {
  if (value === null || value === undefined) return undefined;
  if (typeof value === "string") return { text: value.trim() };
  const text = typeof value === "object" ? JSON.stringify(value) : `${value}`;
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? { text, fault: "a JSON number cannot hold so many digits. Give it as a string" } : { text, value };
}

function flatten(object: Data, path: string[] = []): [string, unknown][] {
  return Object.entries(object).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) && path.length < FLATTENED_LEVELS
      ? flatten(value, [...path, name])
      : value === null
        ? []
        : [[[...path, name].join("."), value]],
  );
}

/** Each path into the objects becomes a column, so that they are mapped and typed as a sheet's are. */
export function tableFromObjects(objects: unknown[]): Table {
  assertTableSize(objects.length, 0);
  const columns = new Map<string, number>();
  const rows = objects.map((object, index): Row => {
    const row: Row = { line: index + 1, cells: [] };
    if (!isRecord(object)) return { ...row, fault: "Give an object, with a value for each field." };
    for (const [header, value] of flatten(object)) {
      const column = columns.get(header) ?? columns.size;
      assertTableSize(0, column + 1);
      columns.set(header, column);
      row.cells[column] = jsonCell(value);
    }
    return row;
  });
  return { headers: [...columns.keys()], rows, isJson: true, notes: [] };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position && ` near line ${text.slice(0, Number(position)).split("\n").length}`;
    throw unreadable(`it is not valid JSON${line ?? ""}. Look for a comment, or a comma or quote too many or too few.`);
  }
}

function parseJsonLines(text: string): unknown[] {
  const lines = text.split(/\r?\n/).filter((line) => line.trim() !== "");
  assertTableSize(lines.length, 0);
  return lines.map((line) => {
    try {
      return JSON.parse(line);
    } catch {
      // It becomes a bad row.
      return null;
    }
  });
}

export function readJson(text: string, options: ReadOptions): Table {
  const isJsonLines = /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(text);
  const json = isJsonLines ? parseJsonLines(text) : parseJson(text);
  if (Array.isArray(json)) {
    if (json.length === 0 || !json.every(Array.isArray)) return tableFromObjects(json);
    const grid = json.map((values, index) => ({ line: index + 1, cells: values.map(jsonCell) }));
    return { ...tableFromGrid(grid, options), isJson: true };
  }
  // An export wraps its rows in an object. A list that the template knows is part of one document instead.
  const lists = flatten(json as Data).filter(([, value]) => Array.isArray(value) && value.some(isRecord));
  const [only, ...others] = lists;
  if (!only || others.length > 0 || options.isKnown(only[0])) return tableFromObjects([json]);
  return {
    ...tableFromObjects(only[1] as unknown[]),
    notes: [`Read the list ${quote(only[0])}, and nothing beside it.`],
  };
}
