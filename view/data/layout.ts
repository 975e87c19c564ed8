// Lays the form out as sections of cells, and cuts a section into pages. Pure.
import type { Edit, Edits, NewItems } from "./edits.ts";
import { type InputKind, isNumeric, kindOf } from "./inputs.ts";
import { isGroup, itemOf, type Place, propertiesOf } from "./places.ts";
import { type Tree, textsIn } from "./tree.ts";

/** A row has six columns. */
export const COLUMNS = 6;
/** What fits the narrowest form: in characters. A label is in smaller type. */
const FITS = { twoLines: 80, line: 38, half: 16, third: 11, choices: 26 };
const MAX_CHOICE_ROWS = 3;

/** `group` is the item or group that a cell is announced under. */
type Placed = { key: string; group: Place; columns: number; rows: number };

export type Heading = Placed & { type: "heading"; place: Place; hiddenCount: number; isNew: boolean; exists: boolean };
export type Field = Placed & { type: "field"; place: Place; kind: InputKind | "radios"; value: unknown };
export type Problem = Placed & { type: "problem"; edit: Edit };
export type Link = Placed & { type: "link"; place: Place; hint: string };
export type Cell = Heading | Field | Problem | Link;

export interface FormState {
  newItems: NewItems;
  /** Groups that show their empty optional fields, and fields that stay though they were emptied. */
  revealed: ReadonlySet<string>;
  /** Text to find, by the key of a list. */
  searches: ReadonlyMap<string, string>;
  allowsDropdowns: boolean;
}

export interface Section {
  heading: Heading;
  cells: Cell[];
  tree: Tree | undefined;
}

function choiceRows({ schema, isRequired }: Place): number {
  const options = [...(schema.enum ?? []), ...(isRequired ? [] : ["None"])];
  return Math.ceil(options.reduce((sum, option) => sum + Math.max(4, `${option}`.length + 1), 0) / FITS.choices);
}

function fieldOf(place: Place, group: Place, value: unknown, { allowsDropdowns }: FormState): Field {
  const kind = kindOf(place.schema, value);
  const field = { type: "field", key: place.key, place, group, kind, value, columns: COLUMNS, rows: 1 } as const;
  if (kind === "multiline") {
    const text = `${value ?? ""}`;
    if (text.length > FITS.twoLines || /\n.*\n/.test(text)) return { ...field, rows: 2.4 };
    // In a list, most descriptions are a few words.
    return group.isItem && text.length <= FITS.line && !text.includes("\n") ? field : { ...field, rows: 1.4 };
  }
  if (kind === "choice" && !allowsDropdowns) {
    const rows = choiceRows(place);
    return rows <= MAX_CHOICE_ROWS ? { ...field, kind: "radios", rows: rows + 0.4 } : { ...field, kind: "text" };
  }
  const length = Math.max(place.label.length * 0.7, `${value ?? ""}`.length);
  if (isNumeric(kind) && length <= FITS.third) return { ...field, columns: 2 };
  const isProse = kind === "text" && place.name === Object.keys(group.schema.properties ?? {})[0] && group.parent;
  const isWide = isProse || kind === "email" || kind === "image" || kind === "boolean" || length > FITS.half;
  return isWide ? field : { ...field, columns: 3 };
}

/** The place's heading and all that is under it. An item shows the fields that `like`, the one before it, has. */
function cellsOf(place: Place, tree: Tree | undefined, state: FormState, like?: Tree): [Heading, ...Cell[]] {
  const heading: Heading = {
    ...{ type: "heading", key: `${place.key}:heading`, place, group: place, columns: COLUMNS, rows: 1 },
    ...{ hiddenCount: 0, isNew: place.isItem && !tree, exists: tree !== undefined },
  };
  if (place.schema.type === "array") return [heading, ...itemCells(place, tree, state)];
  if (!isGroup(place)) return [heading, fieldOf(place, place, tree?.value, state)];

  const properties = propertiesOf(place, tree).filter((child) => place.parent || !isGroup(child));
  const isBegun = tree !== undefined || place.isRequired;
  const isUsual = ({ name, key, isRequired }: Place): boolean =>
    (isRequired && isBegun) || Boolean((tree ?? like)?.children.has(name)) || state.revealed.has(key);
  const isOpen = state.revealed.has(`${place.key}:all`);
  const usual = properties.filter(isUsual);
  const shown = isOpen ? properties : usual;
  const fields = shown.filter((child) => !isGroup(child));
  return [
    { ...heading, hiddenCount: properties.length - shown.length },
    ...fields.map((child) => fieldOf(child, place, tree?.children.get(child.name)?.value, state)),
    ...shown.filter(isGroup).flatMap((child) => cellsOf(child, tree?.children.get(child.name), state)),
  ];
}

function itemCells(list: Place, tree: Tree | undefined, state: FormState): Cell[] {
  const items = [...(tree?.children ?? [])];
  const search = state.searches.get(list.key)?.trim().toLowerCase();
  const isFound = (item: Tree, index: number): boolean =>
    !search ||
    search === `${index + 1}` ||
    (!/^\d{1,3}$/.test(search) && textsIn(item.value).some((text) => text.toLowerCase().includes(search)));
  const stored = items.flatMap(([name, item], index) =>
    isFound(item, index) ? cellsOf(itemOf(list, name, index, item.value), item, state) : [],
  );
  const added = state.newItems.get(list.key);
  if (!added) return stored;
  return [
    ...stored,
    ...cellsOf({ ...added, label: itemOf(list, added.name, items.length).label }, undefined, state, items.at(-1)?.[1]),
  ];
}

/** The root's own fields, then each group and list; those that are empty and optional come last. */
export function sectionsOf(root: Place, tree: Tree, state: FormState): Section[] {
  const section = (place: Place, part: Tree | undefined): Section => {
    const [heading, ...cells] = cellsOf(place, part, state);
    return { heading, cells, tree: part };
  };
  const rank = ({ name, isRequired, schema }: Place): number =>
    !tree.children.has(name) && !isRequired ? 2 : isRequired && schema.type === "array" ? 0 : 1;
  const groups = propertiesOf(root, tree)
    .filter(isGroup)
    .sort((a, b) => rank(a) - rank(b));
  const details = section(root, tree);
  const sections = groups.map((group) => section(group, tree.children.get(group.name)));
  return details.cells.length + details.heading.hiddenCount > 0 ? [details, ...sections] : sections;
}

function problemOf(cell: Cell, edits: Edits): Problem[] {
  const edit = cell.type === "field" || cell.type === "heading" ? edits.get(cell.place.key) : undefined;
  if (!edit?.problem || (edit.text === undefined) !== (cell.type === "heading")) return [];
  return [{ type: "problem", key: `${edit.place.key}:problem`, group: cell.group, edit, columns: COLUMNS, rows: 2.1 }];
}

/** Full rows, each followed by its fields' problems. */
function rowsOf({ heading, cells }: Pick<Section, "heading" | "cells">, edits: Edits): Cell[][] {
  const rows: Cell[][] = [];
  let columnsLeft = 0;
  for (const cell of cells) {
    const row = rows.at(-1);
    if (row && cell.columns <= columnsLeft) row.push(cell);
    else {
      rows.push([cell]);
      columnsLeft = COLUMNS;
    }
    columnsLeft -= cell.columns;
  }
  const withProblems = rows.map((row) => [...row, ...row.flatMap((cell) => problemOf(cell, edits))]);
  return [problemOf(heading, edits), ...withProblems].filter((row) => row.length > 0);
}

function heightOf(row: readonly Cell[]): number {
  return row.reduce((sum, cell, index) => sum + (index === 0 || cell.type === "problem" ? cell.rows : 0), 0);
}

/** An item or group that fits a page is not split. */
export function pagesOf(section: Pick<Section, "heading" | "cells">, edits: Edits, rowsPerPage: number): Cell[][] {
  const blocks: Cell[][][] = [];
  for (const row of rowsOf(section, edits)) {
    if (row[0]?.type === "heading" || !blocks.at(-1)?.push(row)) blocks.push([row]);
  }
  const pages: Cell[][] = [];
  let rowsLeft = 0;
  for (const block of blocks) {
    const height = block.reduce((sum, row) => sum + heightOf(row), 0);
    const needed = height <= rowsPerPage ? height : heightOf(block[0] ?? []) + heightOf(block[1] ?? []);
    for (const [index, row] of block.entries()) {
      if (pages.length === 0 || (index === 0 ? needed : heightOf(row)) > rowsLeft) {
        pages.push([]);
        rowsLeft = rowsPerPage;
      }
      pages.at(-1)?.push(...row);
      rowsLeft -= heightOf(row);
    }
  }
  return pages;
}
