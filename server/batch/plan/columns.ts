import type { Data } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import { foldName, quote, quoteAll } from "../../../shared/wording.ts";
import { valueAt } from "../../documents/data-paths.ts";
import type { Table } from "../../files/tables/table.ts";
import type { Field, Fields } from "./fields.ts";

export type ColumnMap = Record<string, string | null>;

export interface Mapping {
  filled: { column: number; field: Field }[];
  /** Columns that fill nothing, and that the caller did not ask to have ignored. */
  unmapped: number[];
}

export function findColumn(headers: string[], name: string): number {
  const exact = headers.indexOf(name);
  return exact >= 0 ? exact : headers.findIndex((header) => foldName(header) === foldName(name));
}

export function noSuchColumn(argument: string, name: string, headers: string[]): GalleyError {
  return new GalleyError("invalid_input", `${argument}: there is no column ${quote(name)}. Use ${quoteAll(headers)}.`);
}

function chosenFields(headers: string[], fields: Fields, map: ColumnMap): Map<number, Field | null> {
  return new Map(
    Object.entries(map).map(([header, path]) => {
      const column = findColumn(headers, header);
      if (column < 0) throw noSuchColumn("columns", header, headers);
      if (!path) return [column, null];
      const field =
        fields.all.find((known) => known.path === path) ??
        fields.named(path)[0]?.field ??
        fields.at(path.replace(/\[\]|\.\*/g, ""));
      if (field) return [column, field];
      const known = quoteAll(
        fields.all.map((other) => other.path),
        80,
      );
      throw new GalleyError("invalid_input", `columns: the template has no field ${quote(path)}. Use ${known}.`);
    }),
  );
}

export function mapColumns({ headers, isJson }: Table, fields: Fields, map: ColumnMap, common: Data): Mapping {
  const chosen = chosenFields(headers, fields, map);
  const taken = new Set([...chosen.values()].map((field) => field?.path));
  const hasWholeList = (list: string): boolean => headers.includes(list) || taken.has(list);
  const claims = headers.flatMap((header, column) => {
    const given = chosen.get(column);
    if (given !== undefined) return given ? [{ column, field: given, rank: -1 }] : [];
    // Where a list is given whole, a bare "tax_rate" is the document's.
    const [best, ...others] = fields
      .named(header)
      .filter(({ field: { list } }) => !list || !hasWholeList(list))
      .map(({ field, rank }) => ({
        field,
        rank: field.list && valueAt(common, field.list.split(".")) ? rank + 8 : rank,
      }))
      .sort((a, b) => a.rank - b.rank);
    const isPlain = best && others.every(({ field, rank }) => rank > best.rank || field === best.field);
    if (isPlain) return [{ column, ...best }];
    // JSON is already in the shape of a template's data.
    const field = isJson || fields.isUndeclared ? fields.at(header) : undefined;
    return field ? [{ column, field, rank: 1 }] : [];
  });
  const filled = claims.filter((claim) => {
    const rivals = claims.filter((other) => other !== claim && other.field.path === claim.field.path);
    if (rivals.some(({ rank }) => rank < claim.rank)) return false;
    const equal = rivals.find(({ rank }) => rank === claim.rank);
    if (!equal) return true;
    const both = quoteAll([claim, equal].map(({ column }) => headers[column] ?? ""));
    const message = `columns: ${both} would both fill ${quote(claim.field.path)}. Map one to another field, or to null.`;
    throw new GalleyError("invalid_input", message);
  });
  const isUsed = (column: number): boolean => chosen.has(column) || filled.some((claim) => claim.column === column);
  return { filled, unmapped: [...headers.keys()].filter((column) => !isUsed(column)) };
}
