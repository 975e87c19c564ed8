// From a file or rows to the data of each document. Pure, and run in a worker.

import type { DataSchema } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { foldName, quote, quoteAll } from "../../../shared/wording.ts";
import { valueAt } from "../../documents/data-paths.ts";
import { nameLines } from "../../files/tables/grid.ts";
import { tableFromObjects } from "../../files/tables/json.ts";
import { readTable } from "../../files/tables/read-table.ts";
import type { Table } from "../../files/tables/table.ts";
import { type BatchOptions, digestOf, type Job, type Plan, type Planned } from "../batch.ts";
import { findColumn, mapColumns, noSuchColumn } from "./columns.ts";
import { converterFor } from "./convert.ts";
import { Fields } from "./fields.ts";
import { assemble, type Column, type Group, groupRows } from "./group.ts";

export interface PlanRequest {
  source: Uint8Array | unknown[];
  schema: DataSchema;
  isBuiltIn: boolean;
  options: BatchOptions;
}

const PLACEHOLDER = /\{\{?\s*([^{}]+?)\s*\}\}?/g;
const PROBLEMS_KEPT = 10;

/** By its header, or by the field that it fills. */
function columnNamed(name: string, { headers }: Table, columns: Column[]): number {
  return columns.find(({ field }) => field.path === name)?.column ?? findColumn(headers, name);
}

function explicitNumber({ data }: Job): string | undefined {
  const number = `${data.number ?? ""}`;
  return number === "" || number.toLowerCase() === "auto" ? undefined : number;
}

function groupingColumns(table: Table, columns: Column[], { group_by: names }: BatchOptions): number[] {
  if (names) {
    return [names].flat().map((name) => {
      const column = columnNamed(name, table, columns);
      if (column < 0) throw noSuchColumn("group_by", name, table.headers);
      return column;
    });
  }
  // Rows with one number are one invoice's lines.
  const number = columns.find(({ field }) => field.path === "number")?.column;
  if (number === undefined || !columns.some(({ field }) => field.list)) return [];
  const texts = table.rows.flatMap(({ cells }) => cells[number]?.text.toLowerCase() || []);
  return texts.length === 0 || texts.includes("auto") ? [] : [number];
}

/** `{number}` is left for the document to fill, since the number may not have been assigned yet. */
function fileNamer(
  table: Table,
  columns: Column[],
  options: BatchOptions,
): (group: Group, job: Job) => string | undefined {
  return ({ rows }, job) =>
    options.filename?.replace(PLACEHOLDER, (_, name: string) => {
      const value = valueAt(job.data, name.split(".")) ?? valueAt(options.data, name.split("."));
      if (name === "number") return explicitNumber(job) ?? "{number}";
      if (value !== undefined && typeof value !== "object") return `${value}`;
      const column = columnNamed(name, table, columns);
      if (column < 0) throw noSuchColumn("filename", name, table.headers);
      return rows.find(({ cells }) => cells[column])?.cells[column]?.text ?? "";
    });
}

function planGroups(table: Table, groups: Group[], columns: Column[], { options, isBuiltIn }: PlanRequest): Planned[] {
  const nameFile = fileNamer(table, columns, options);
  const common = digestOf(options.data ?? {});
  const numberLines = new Map<string, number>();
  const copies = new Map<string, number>();
  return groups.map((group) => {
    const [{ line, cells }] = group.rows;
    const { job, problems } = assemble(group, columns, table);
    job.filename = nameFile(group, job);
    const number = isBuiltIn ? explicitNumber(job) : undefined;
    const first = number && numberLines.get(number);
    if (first) {
      const other = nameLines([first], table.isJson ? "row" : "line");
      problems.push({ line, message: `number: ${quote(number)} is also on ${other}. Give each document its own.` });
    } else if (number) numberLines.set(number, line);

    const texts = table.headers.flatMap((header, column) => (cells[column] ? [[header, cells[column].text]] : []));
    const name = digestOf(group.key ?? number ?? Object.fromEntries(texts));
    copies.set(name, (copies.get(name) ?? 0) + 1);
    const head = { line, identity: `${name}-${copies.get(name)}` };
    return problems.length > 0
      ? { ...head, digest: digestOf(problems), problems: problems.slice(0, PROBLEMS_KEPT) }
      : { ...head, digest: digestOf([common, job.data]), job };
  });
}

export async function planBatch(request: PlanRequest): Promise<Plan> {
  const { source, options } = request;
  const fields = new Fields(request.schema, request.isBuiltIn);
  const mapped = new Set([...Object.keys(options.columns ?? {}), ...[options.group_by ?? []].flat()].map(foldName));
  const isKnown = (text: string): boolean =>
    text.length < 200 && (mapped.has(foldName(text)) || fields.named(text).length > 0);
  const table = Array.isArray(source) ? tableFromObjects(source) : await readTable(source, { ...options, isKnown });
  const { headers, rows, notes } = table;
  if (rows.length === 0) throw new GalleyError("invalid_input", "The table has no rows below its header.");

  const { filled, unmapped } = mapColumns(table, fields, options.columns ?? {}, options.data ?? {});
  if (filled.length === 0) {
    const known = quoteAll(
      fields.all.map(({ path }) => path),
      80,
    );
    throw new GalleyError("invalid_input", `columns: none of ${quoteAll(headers)} is a field. Map them to ${known}.`);
  }
  const paths = [...filled.map(({ field }) => field.path), ...Object.keys(options.data ?? {})];
  const hasOtherTax = paths.some((path) => path === "tax_rate" || path.endsWith("tax_category"));
  const needed =
    request.isBuiltIn && !table.isJson ? ["lines.quantity", ...(hasOtherTax ? [] : ["lines.tax_rate"])] : [];
  const columns = filled.map(({ column, field }) => ({
    column,
    field,
    convert: converterFor(table, column, field.schema, options),
    isNeeded: needed.includes(field.path) && rows.some(({ cells }) => cells[column]),
  }));
  const by = groupingColumns(table, columns, options);
  const continued: number[] = [];
  const groups = groupRows(table, by, columns, continued);
  if (groups.length > LIMITS.batchDocuments) {
    throw new GalleyError("too_large", `A batch makes at most ${LIMITS.batchDocuments} documents. Split the rows.`);
  }
  const unit = table.isJson ? "row" : "line";
  const header = (column: number): string => headers[column] ?? "";
  if (!options.group_by && groups.length < rows.length) notes.push(`Rows were grouped by ${quoteAll(by.map(header))}.`);
  if (continued.length > 0)
    notes.push(`Added to the document above, for lack of a key: ${nameLines(continued, unit)}.`);

  const inNames = [...(options.filename ?? "").matchAll(PLACEHOLDER)].map(([, name = ""]) => findColumn(headers, name));
  const isLost = (column: number): boolean =>
    !by.includes(column) && !inNames.includes(column) && rows.some(({ cells }) => cells[column]?.text);
  return {
    documents: planGroups(table, groups, columns, request),
    unit,
    columns: Object.fromEntries(filled.map(({ column, field }) => [header(column), field.path])),
    unmapped: unmapped.filter(isLost).map(header),
    notes,
  };
}
