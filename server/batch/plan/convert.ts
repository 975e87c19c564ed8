// Turns a column's cells into the type that the template declares.
import { Decimal } from "decimal.js";
import type { DataSchema } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";
import type { Cell, Table } from "../../files/tables/table.ts";
import { type DateOrder, dateReadings } from "./dates.ts";
import { currencySignIn, type DecimalSeparator, numberReadings } from "./numbers.ts";

export interface Conventions {
  decimal_separator?: DecimalSeparator | undefined;
  date_order?: DateOrder | undefined;
}

export type Converted = { value: unknown; currencySign?: string | undefined } | { fault: string };
export type Converter = (cell: Cell) => Converted;

const YES = /^(true|yes|y|1|x|on|✓|✔|wahr|ja|j|vrai|oui|verdadero|s[ií]|sì|sim)$/i;
const NO = /^(false|no|n|0|off|falsch|nein|nee|faux|non|falso|não)$/i;
/** What a spreadsheet leaves in a CSV in place of a value. */
const DAMAGED = /^(#(N\/A|NV|REF!|VALUE!|WERT!|DIV\/0!|NAME\?|NUM!|NULL!|#{3,})|\d[.,]\d+E\+\d\d)$/;

interface Notation<Convention> {
  readings: (text: string) => Map<Convention, string>;
  argument: keyof Conventions;
  given: Convention | undefined;
  /** For a column that shows no convention. */
  usual?: Convention | undefined;
}

/** A text with several readings takes the convention that the column's other cells allow, or stops the batch. */
function columnReader<Convention>(
  table: Table,
  column: number,
  { readings, argument, given, usual }: Notation<Convention>,
): (text: string) => string | undefined {
  const written = table.rows.flatMap(({ line, cells, fault }) => {
    const cell = cells[column];
    const isText = cell && !fault && !cell.fault && cell.value === undefined;
    return isText ? [{ line, text: cell.text, options: readings(cell.text) }] : [];
  });
  const readable = written.filter(({ options }) => options.size > 0);
  const allowed = [...(readable[0]?.options.keys() ?? [])].filter((convention) =>
    readable.every(({ options }) => options.has(convention)),
  );
  const values = new Map<string, string | undefined>();
  for (const { line, text, options } of readable) {
    const candidates = [[given], allowed.filter((convention) => convention === usual), allowed, [...options.keys()]]
      .map((conventions) => new Set(conventions.flatMap((convention) => (convention && options.get(convention)) ?? [])))
      .find(({ size }) => size > 0);
    const [value, other] = candidates ?? [];
    if (other !== undefined) {
      const choices = [...options].map(([convention, reading]) => `"${convention}" for ${reading}`).join(" or ");
      const place = `${table.isJson ? "Row" : "Line"} ${line}, column ${quote(table.headers[column] ?? "")}`;
      throw new GalleyError("invalid_input", `${place}: ${quote(text)} is ambiguous. Give ${argument}: ${choices}.`);
    }
    values.set(text, value);
  }
  return (text) => values.get(text);
}

function numberConverter(table: Table, column: number, schema: DataSchema, conventions: Conventions): Converter {
  const read = columnReader(table, column, {
    readings: numberReadings,
    argument: "decimal_separator",
    given: conventions.decimal_separator,
    usual: table.isJson ? "." : undefined,
  });
  return ({ text, value }) => {
    const plain = typeof value === "number" ? new Decimal(value).toFixed() : value === undefined && read(text);
    if (!plain) return { fault: "is not a number" };
    const currencySign = value === undefined ? currencySignIn(text) : undefined;
    if (schema.format === "decimal") return { value: plain, currencySign };
    if (schema.type === "integer" && !Number.isInteger(Number(plain))) return { fault: "is not a whole number" };
    if (!new Decimal(Number(plain)).eq(plain)) return { fault: "has more digits than a number can hold" };
    return { value: Number(plain), currencySign };
  };
}

function dateConverter(table: Table, column: number, { date_order: given }: Conventions): Converter {
  const read = columnReader(table, column, { readings: dateReadings, argument: "date_order", given });
  return ({ text, date = read(text) }) =>
    date ? { value: date } : { fault: "is not a real date. Write it as 2027-01-31" };
}

function toBoolean({ text }: Cell): Converted {
  return YES.test(text) || NO.test(text) ? { value: YES.test(text) } : { fault: "is neither yes nor no" };
}

function choiceConverter(choices: string[]): Converter {
  const fold = (text: string): string => `${text}`.toLowerCase().replace(/[\s_-]+/g, " ");
  // The template has the last word on a value that is not in the list.
  return ({ text }) => ({ value: choices.find((choice) => fold(choice) === fold(text)) ?? text });
}

function typedConverter(table: Table, column: number, schema: DataSchema, conventions: Conventions): Converter {
  const { type, format } = schema;
  if (format === "decimal" || type === "number" || type === "integer") {
    return numberConverter(table, column, schema, conventions);
  }
  if (format === "date") return dateConverter(table, column, conventions);
  if (type === "boolean") return toBoolean;
  if (schema.enum) return choiceConverter(schema.enum);
  if (type === "array" || type === "object") {
    return ({ value }) => (table.isJson && typeof value === "object" ? { value } : { fault: `is not an ${type}` });
  }
  return ({ text, value }) => {
    if (typeof value === "boolean" || (table.isJson && value !== undefined)) return { value };
    return DAMAGED.test(text)
      ? { fault: "is what a spreadsheet left of the value. Export it as text" }
      : { value: text };
  };
}

export function converterFor(table: Table, column: number, schema: DataSchema, conventions: Conventions): Converter {
  const convert = typedConverter(table, column, schema, conventions);
  return (cell) => (cell.fault ? { fault: `has no value: ${cell.fault}` } : convert(cell));
}
