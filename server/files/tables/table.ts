import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";

export interface Cell {
  /** What the person sees. */
  text: string;
  /** What XLSX or JSON holds, where that is not text. A percentage is as it is shown: 21 for 21%. */
  value?: unknown;
  /** YYYY-MM-DD, if a spreadsheet's cell can be read as a date. */
  date?: string | undefined;
  /** Why the cell has no usable value. */
  fault?: string;
}

export interface Row {
  /** From 1, as an editor or a spreadsheet shows it. */
  line: number;
  /** Undefined where blank. */
  cells: (Cell | undefined)[];
  fault?: string;
}

export interface Table {
  /** Unique. */
  headers: string[];
  rows: Row[];
  /** JSON has rows but no lines to speak of, and its numbers have a decimal point. */
  isJson: boolean;
  /** What was skipped or chosen. */
  notes: string[];
}

export interface ReadOptions {
  sheet?: string | undefined;
  encoding?: string | undefined;
  /** Whether a text names a column that is expected, which tells the header from what stands above it. */
  isKnown: (header: string) => boolean;
}

export function unreadable(message: string): GalleyError {
  return new GalleyError("invalid_input", `file: ${message}`);
}

export function assertTableSize(rows: number, columns: number): void {
  if (rows > LIMITS.tableRows) {
    throw new GalleyError("too_large", `The table has more than ${LIMITS.tableRows} rows. Split it.`);
  }
  if (columns > LIMITS.tableColumns) {
    throw new GalleyError(
      "too_large",
      `The table has more than ${LIMITS.tableColumns} columns. Remove the unused ones.`,
    );
  }
}

export function textCell(text: string): Cell | undefined {
  const trimmed = text.trim();
  return trimmed === "" ? undefined : { text: trimmed };
}

export function filledCells({ cells }: Row): Cell[] {
  return cells.filter((cell) => cell !== undefined);
}
