// Finds the table in a sheet's rows: below any title, and without its sums.
import { quote } from "../../../shared/wording.ts";
import {
  assertTableSize,
  type Cell,
  filledCells,
  type ReadOptions,
  type Row,
  type Table,
  unreadable,
} from "./table.ts";

/** How far down the header may be, in rows that are not blank. */
export const HEAD_ROWS = 40;
const LINES_NAMED = 5;
const SUM_LABEL =
  /^(grand |sub-?|sous-)?(totals?|totaal|totale|totaux|sum|summe|suma|somme|gesamt(summe|betrag)?|zwischensumme|المجموع|合计|合計)( général| general)? ?:?$/i;
const FIGURE = /^(?=.{1,60}$)(?=.*\d)\P{L}*([A-Z]{3}|kr|zł)?\P{L}*$/u;

function isWords({ text, value }: Cell): boolean {
  return value === undefined && !FIGURE.test(text);
}

export function knownCount(row: Row, isKnown: ReadOptions["isKnown"]): number {
  return new Set(filledCells(row).flatMap(({ text }) => (isKnown(text) ? [text] : []))).size;
}

function headerIndex(rows: Row[], isKnown: ReadOptions["isKnown"]): number {
  const head = rows.slice(0, HEAD_ROWS);
  const words = head.map((row) => new Set(filledCells(row).flatMap((cell) => (isWords(cell) ? [cell.text] : []))).size);
  const most = Math.max(...words);
  // A label above the table, such as "Date", may be a field's name too, but its row is narrow.
  const known = head.map((row, index) => ((words[index] ?? 0) * 2 > most ? knownCount(row, isKnown) : 0));
  const mostKnown = Math.max(...known);
  return mostKnown > 1 ? known.indexOf(mostKnown) : words.findIndex((count) => count >= most * 0.75);
}

/** A customer may be called "Total", so the row must hold nothing else but figures, and have gaps or come last. */
function isSumRow(row: Row, width: number, isLast: boolean): boolean {
  const cells = filledCells(row);
  const [label, ...otherWords] = cells.filter(isWords);
  return (
    label !== undefined && SUM_LABEL.test(label.text) && otherWords.length === 0 && (isLast || cells.length < width)
  );
}

/** As in "Total for March". */
export function opensWithSumLabel(row: Row): boolean {
  return SUM_LABEL.test(filledCells(row)[0]?.text.split(" ", 1)[0] ?? "");
}

function uniqueHeaders(header: Row, width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, column) => {
    const name = header.cells[column]?.text.replace(/\s+/g, " ") ?? `Column ${column + 1}`;
    let unique = name;
    for (let copy = 2; taken.has(unique); copy++) unique = `${name} (${copy})`;
    taken.add(unique);
    return unique;
  });
}

export function nameLines(lines: number[], unit = "line"): string {
  const more = lines.length > LINES_NAMED ? ` and ${lines.length - LINES_NAMED} more` : "";
  return `${unit}${lines.length > 1 ? "s" : ""} ${lines.slice(0, LINES_NAMED).join(", ")}${more}`;
}

/** With `delimiter`, a cell beyond the header means that the row was split in the wrong place. */
export function tableFromGrid(grid: Row[], { isKnown }: ReadOptions, delimiter?: string): Table {
  const filled = grid.filter((row) => row.cells.some(Boolean));
  const start = headerIndex(filled, isKnown);
  const header = filled[start];
  if (!header) throw unreadable("it has no rows.");
  const body = filled.slice(start + 1);
  const widthOf = ({ cells }: Row): number => cells.findLastIndex(Boolean) + 1;
  const width = delimiter ? widthOf(header) : body.reduce((most, row) => Math.max(most, widthOf(row)), widthOf(header));
  assertTableSize(body.length, width);

  const rows: Row[] = [];
  const sums: number[] = [];
  const headerWidth = filledCells(header).length;
  for (const row of body) {
    if (header.cells.every((cell, column) => cell?.text === row.cells[column]?.text)) continue;
    if (isSumRow(row, headerWidth, row === body.at(-1))) sums.push(row.line);
    else if (widthOf(row) <= width) rows.push(row);
    else {
      const fault = `It has ${widthOf(row)} cells but the header has ${width}. Put values that contain ${JSON.stringify(delimiter)} in double quotes.`;
      rows.push({ ...row, fault });
    }
  }
  const above = filled[0] && filledCells(filled[0])[0]?.text;
  const notes = [
    ...(start > 0
      ? [`The header is on line ${header.line}; what is above it was skipped (${quote(above ?? "")}).`]
      : []),
    ...(sums.length > 0 ? [`Skipped as totals: ${nameLines(sums)}.`] : []),
  ];
  return { headers: uniqueHeaders(header, width), rows, isJson: false, notes };
}
