import { CsvError, parse } from "csv-parse/sync";
import { LIMITS } from "../../../shared/limits.ts";
import { HEAD_ROWS, knownCount, tableFromGrid } from "./grid.ts";
import { assertTableSize, type ReadOptions, type Row, type Table, textCell, unreadable } from "./table.ts";

/** The comma is last, because it also turns up inside the cells of files that use another. */
const DELIMITERS = ["\t", ";", "|", ","];
const MAX_ROW_CHARACTERS = 2 ** 20;

/** Hands over each row that is not blank, so that what was read before a fault is not lost. */
function readRows(text: string, delimiter: string, rows: Row[], limit: number): void {
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      max_record_size: MAX_ROW_CHARACTERS,
      to: limit,
      on_record: (record: string[], { lines }) => {
        // ="007" is how exports keep a spreadsheet from dropping the zeros.
        const cells = record.map((cell) => textCell(cell.replace(/^="([^"]*)"$/, "$1")));
        const isFilled = cells.some(Boolean);
        if (isFilled) rows.push({ line, cells });
        line = lines + 1;
        return isFilled ? [] : null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_MAX_RECORD_SIZE" ? "is too long, or opens" : "opens";
    throw unreadable(`line ${line} ${cause} a double quote that is not closed. Write a quote inside a value as "".`);
  }
}

/** The delimiter that brings out the most expected headers, and then splits the most lines. */
function findDelimiter(text: string, { isKnown }: ReadOptions): string {
  const trials = DELIMITERS.map((delimiter) => {
    const rows: Row[] = [];
    try {
      readRows(text.slice(0, MAX_ROW_CHARACTERS), delimiter, rows, HEAD_ROWS);
    } catch {
      // Under the wrong delimiter quotes seem broken. Under the right one, the full reading reports them.
    }
    const split = rows.filter(({ cells }) => cells.length > 1);
    return { delimiter, known: Math.max(0, ...split.map((row) => knownCount(row, isKnown))), split: split.length };
  });
  const [best] = trials.toSorted((a, b) => b.known - a.known || b.split - a.split);
  return best?.split ? best.delimiter : ",";
}

export function readCsv(saved: string, options: ReadOptions): Table {
  const text = saved.replace(/\r+\n?/g, (breaks) => (breaks.endsWith("\n") ? "\n" : "\n".repeat(breaks.length)));
  const [declaration = "", declared] = /^"?sep=(.)"?(?=\n)/i.exec(text) ?? [];
  const delimiter = declared ?? findDelimiter(text, options);
  const rows: Row[] = [];
  const limit = LIMITS.tableRows + HEAD_ROWS + 1;
  readRows(text.slice(declaration.length), delimiter, rows, limit);
  assertTableSize(rows.length - HEAD_ROWS, 0);
  return tableFromGrid(rows, options, delimiter);
}
