// How a table of figures sits on its pages.
import type { Party } from "../../../invoice/shared-fields.ts";
import { present } from "./shown.ts";

const LAST_ROWS = { count: 3, characters: 400 };
/** Widths in a table, generously guessed. */
const EM = { page: 51, description: 12, heading: 4, character: 0.57, gap: 1.6 };
const SMALLEST_TABLE = 0.66;
const SHORT_NOTES = { lines: 8, charactersInLine: 100 };

/** Marks the rows that go to a new page with the totals, so that those have company. Tall or few rows stay put. */
export function keepingLastRows<Row extends { description: string; details?: string | undefined }>(
  rows: Row[],
): (Row & { with_next?: true })[] {
  const last = rows.slice(-LAST_ROWS.count);
  const words = last.flatMap(({ description, details }) => present(description, details)).join("\n");
  const isShort = rows.length <= 2 * LAST_ROWS.count;
  if (isShort || words.length > LAST_ROWS.characters || words.split("\n").length > 3 * LAST_ROWS.count) return rows;
  return [...rows.slice(0, -LAST_ROWS.count), ...last.map((row) => ({ ...row, with_next: true as const }))];
}

export function hasLongNotes({ notes, seller }: { notes?: string | undefined; seller?: Party | undefined }): boolean {
  const lines = present(notes, seller?.legal_note).flatMap((text) => text.split("\n"));
  return (
    lines.reduce((count, { length }) => count + 1 + Math.floor(length / SHORT_NOTES.charactersInLine), 0) >
    SHORT_NOTES.lines
  );
}

/** Figures never wrap, so very long ones make the table smaller instead. The totals keep their size. */
export function tableLayout<Row>(
  rows: Row[],
  columnCount: number,
  ...figures: ((row: Row) => string)[]
): Record<"table_size" | "closing_size" | "column_count" | "label_span", number> {
  const widths = figures
    .map((cell) => Math.max(0, ...rows.map((row) => cell(row).length)))
    .filter((length) => length > 0);
  const needed = widths.reduce(
    (total, length) => total + Math.max(EM.heading, EM.character * length) + EM.gap,
    EM.description,
  );
  const percent = Math.floor(100 * Math.min(1, Math.max(SMALLEST_TABLE, EM.page / needed)));
  return {
    table_size: percent / 100,
    closing_size: Math.round(10_000 / percent) / 100,
    column_count: columnCount,
    label_span: columnCount - 1,
  };
}
