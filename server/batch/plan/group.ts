// Puts rows together into documents.
import type { Data } from "../../../shared/data.ts";
import type { Failure } from "../../../shared/tools/batch.ts";
import { quote } from "../../../shared/wording.ts";
import { setAt, valueAt } from "../../documents/data-paths.ts";
import { opensWithSumLabel } from "../../files/tables/grid.ts";
import type { Cell, Row, Table } from "../../files/tables/table.ts";
import type { Job } from "../batch.ts";
import type { Converter } from "./convert.ts";
import type { Field } from "./fields.ts";

export interface Column {
  column: number;
  field: Field;
  convert: Converter;
  /** A blank would take a default, which beside filled cells is more likely an oversight. */
  isNeeded: boolean;
}

export interface Group {
  /** What its rows have in the grouping columns. */
  key: string | undefined;
  rows: [Row, ...Row[]];
}

/** Groups come in the order of their first rows. `continued` gets the lines that took the key of the row above. */
export function groupRows(table: Table, by: number[], columns: Column[], continued: number[]): Group[] {
  if (by.length === 0) return table.rows.map((row) => ({ key: undefined, rows: [row] }));
  const groups = new Map<string | Row, Group>();
  let above: Group | undefined;
  for (const row of table.rows) {
    const texts = by.map((column) => row.cells[column]?.text.normalize() ?? "");
    const filled = columns.filter(({ column }) => row.cells[column]?.text);
    const key = texts.some(Boolean) ? JSON.stringify(texts) : undefined;
    // People write the customer once, and only the items on the rows below.
    const continues = !key && filled.length > 0 && !opensWithSumLabel(row) && filled.every(({ field }) => field.list);
    const group = continues ? above : groups.get(key ?? row);
    if (group) {
      group.rows.push(row);
      if (continues) continued.push(row.line);
      above = group;
    } else {
      const blank = `It has no ${quote(table.headers[by[0] ?? 0] ?? "")}, so it belongs to no document.`;
      above = { key, rows: [key || row.fault ? row : { ...row, fault: blank }] };
      groups.set(key ?? row, above);
    }
  }
  return [...groups.values()];
}

function append(data: Data, list: string, items: unknown[]): void {
  const path = list.split(".");
  if (!Array.isArray(valueAt(data, path))) setAt(data, path, []);
  for (const item of items) (valueAt(data, path) as unknown[]).push(item);
}

/** JSON can say that a text is empty, as opposed to missing. */
function isGiven(cell: Cell | undefined, { schema }: Field): cell is Cell {
  const isText = (schema.type ?? "string") === "string" && schema.format !== "date" && schema.format !== "decimal";
  return cell !== undefined && (cell.text !== "" || cell.value !== undefined || isText);
}

function isSame(a: unknown, b: unknown, { schema }: Field): boolean {
  const plain = (value: unknown): string =>
    schema.format === "decimal" ? `${value}`.replace(/\.0*$|(\.\d*[1-9])0+$/, "$1") : JSON.stringify(value);
  return plain(a) === plain(b);
}

export function assemble({ rows }: Group, columns: Column[], table: Table): { job: Job; problems: Failure[] } {
  const job: Job = { data: {}, itemLines: {}, currencySigns: {} };
  const problems: Failure[] = [];
  const firstGiven = new Map<Field, { line: number; text: string; value: unknown }>();
  const nameOf = (column: number, { path }: Field): string =>
    `${path} (column ${quote(table.headers[column] ?? "", 40)})`;
  for (const { line, cells, fault } of rows) {
    if (fault) {
      problems.push({ line, message: fault });
      continue;
    }
    const items = new Map<string, Data>();
    for (const { column, field, convert } of columns) {
      const cell = cells[column];
      if (!isGiven(cell, field)) continue;
      const place = `${nameOf(column, field)}: ${quote(cell.text, 40)}`;
      const converted = convert(cell);
      if ("fault" in converted) {
        problems.push({ line, message: `${place} ${converted.fault}.` });
        continue;
      }
      const { value, currencySign } = converted;
      if (currencySign) job.currencySigns[currencySign] ??= { line, message: place };
      const earlier = firstGiven.get(field);
      if (field.list) {
        const item = items.get(field.list) ?? {};
        setAt(item, field.path.slice(field.list.length + 1).split("."), value);
        items.set(field.list, item);
      } else if (Array.isArray(value)) append(job.data, field.path, value);
      else if (!earlier?.text) {
        firstGiven.set(field, { line, text: cell.text, value });
        setAt(job.data, field.path.split("."), value);
      } else if (cell.text && !isSame(earlier.value, value, field)) {
        const other = `${quote(earlier.text, 40)} on ${table.isJson ? "row" : "line"} ${earlier.line}`;
        problems.push({ line, message: `${place} differs from ${other}, which is part of the same document.` });
      }
    }
    for (const { column, field, isNeeded } of columns) {
      if (!isNeeded || cells[column] || !items.has(field.list ?? "")) continue;
      problems.push({
        line,
        message: `${nameOf(column, field)}: it is blank, though other rows have one. Fill it in.`,
      });
    }
    for (const [list, item] of items) {
      append(job.data, list, [item]);
      job.itemLines[list] ??= [];
      job.itemLines[list].push(line);
    }
  }
  return { job, problems };
}
