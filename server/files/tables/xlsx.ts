import { unzipSync } from "fflate";
import type { Sheet } from "hucre";
import { colToLetter, readXlsx } from "hucre/xlsx";
import { format, isPercentFormat } from "numfmt";
import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { quote } from "../../../shared/wording.ts";
import { HEAD_ROWS, nameLines, tableFromGrid } from "./grid.ts";
import { assertTableSize, type Cell, type ReadOptions, type Row, type Table, textCell, unreadable } from "./table.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const EPOCHS = { "1900": Date.UTC(1899, 11, 30), "1904": Date.UTC(1904, 0, 1) };
/** A plain number from 1954 to 2119, in days, may be a date that lost its format. */
const DATE_SERIALS = { min: 20_000, max: 80_000 };
/** Past the limits by a margin, so that a table that runs over them is seen to. */
const AREA = { rows: 2 * LIMITS.tableRows, columns: LIMITS.tableColumns + 1 };

/** The reader stops at each part's declared size, but takes 0 for "unknown". */
function assertUnzipsWithinLimit(bytes: Uint8Array): void {
  let total = 0;
  unzipSync(bytes, {
    filter: ({ size, originalSize }) => {
      total += originalSize === 0 && size > 16 ? Infinity : originalSize;
      return false;
    },
  });
  if (total <= LIMITS.unzippedBytes) return;
  const limit = `${LIMITS.unzippedBytes / 2 ** 20} MiB`;
  throw new GalleyError("too_large", `file: the workbook unpacks to more than ${limit}. Save the one sheet as CSV.`);
}

function numberCell(stored: number, pattern: string | undefined, epoch: number): Cell {
  // Spreadsheets keep 15 digits; the rest is binary noise.
  const tidy = (number: number): number => Number(number.toPrecision(15));
  const value = tidy(pattern && isPercentFormat(pattern) ? stored * 100 : stored);
  const isPlain = !pattern || /^(general|@)$/i.test(pattern) || /E[+-]/.test(pattern);
  const text = isPlain ? `${value}` : format(pattern, stored, { throws: false, nbsp: false }).trim();
  if (Math.abs(value) >= 1e15) return { text, fault: "the spreadsheet kept only 15 of its digits. Store it as text" };
  const isSerial = stored >= DATE_SERIALS.min && stored <= DATE_SERIALS.max;
  return { text, value, date: isSerial ? new Date(epoch + stored * DAY_MS).toISOString().slice(0, 10) : undefined };
}

function readCell(sheet: Sheet, row: number, column: number, epoch: number): Cell | undefined {
  const value = sheet.rows[row]?.[column] ?? null;
  const details = sheet.cells?.get(`${row},${column}`);
  if (details?.type === "error")
    return { text: `${value}`, fault: "its formula failed. Correct it in the spreadsheet" };
  if (value === null) {
    if (details?.formula === undefined) return undefined;
    return { text: `=${details.formula}`, fault: "its formula has no saved result. Open the workbook and save it" };
  }
  if (typeof value === "number") return numberCell(value, details?.style?.numFmt, epoch);
  if (typeof value === "boolean") return { text: value ? "TRUE" : "FALSE", value };
  if (typeof value === "string") return textCell(value);
  if (Number.isNaN(value.getTime())) return { text: "#####", fault: "it is formatted as a date but is none" };
  const [date = "", time = ""] = value.toISOString().split("T");
  const clock = time.slice(0, 5);
  // A time of day is stored as a moment on the calendar's first day.
  if (value.getTime() < epoch + 2 * DAY_MS) return { text: clock };
  return { text: clock === "00:00" ? date : `${date} ${clock}`, value, date };
}

function gridOf(sheet: Sheet, epoch: number): Row[] {
  const grid = sheet.rows.map((values, row) => ({
    line: row + 1,
    cells: values.map((_, column) => readCell(sheet, row, column, epoch)),
  }));
  if (grid[AREA.rows - 1]?.cells.some(Boolean)) assertTableSize(AREA.rows, 0);
  // A cell that is merged downwards holds for each of its rows.
  for (const { startRow, endRow, startCol } of sheet.merges ?? []) {
    for (const { cells } of grid.slice(startRow + 1, endRow + 1)) {
      if (cells.some(Boolean)) cells[startCol] ??= grid[startRow]?.cells[startCol];
    }
  }
  return grid.filter(({ cells }) => cells.some(Boolean));
}

function names(sheets: { name: string }[]): string {
  return sheets
    .slice(0, 20)
    .map(({ name }) => quote(name))
    .join(", ");
}

async function openWorkbook(bytes: Uint8Array): ReturnType<typeof readXlsx> {
  try {
    assertUnzipsWithinLimit(bytes);
    return await readXlsx(bytes, { readStyles: true, range: `A1:${colToLetter(AREA.columns - 1)}${AREA.rows}` });
  } catch (error) {
    if (error instanceof GalleyError) throw error;
    throw unreadable("it is not an XLSX workbook, or is damaged. Save it again as XLSX or CSV.");
  }
}

export async function readWorkbook(bytes: Uint8Array, options: ReadOptions): Promise<Table> {
  const workbook = await openWorkbook(bytes);
  const wanted = options.sheet?.trim().toLowerCase();
  const sheets = workbook.sheets
    .filter((sheet) => (wanted ? sheet.name.trim().toLowerCase() === wanted : !sheet.hidden && !sheet.veryHidden))
    .map((sheet) => ({ ...sheet, grid: gridOf(sheet, EPOCHS[workbook.dateSystem ?? "1900"]) }))
    .filter(({ grid }) => grid.length > 1)
    .map((sheet) => {
      const { headers } = tableFromGrid(sheet.grid.slice(0, HEAD_ROWS), options);
      return { ...sheet, known: headers.filter(options.isKnown).length };
    });
  const [best, second] = sheets.toSorted((a, b) => b.known - a.known);
  if (!best && !wanted) throw unreadable("no sheet has rows below a header.");
  if (!best) throw new GalleyError("invalid_input", `sheet: name one that has rows, of ${names(workbook.sheets)}.`);
  if (best.known > 0 && second?.known === best.known) {
    throw new GalleyError("invalid_input", `sheet: several could be meant. Name one of ${names(sheets)}.`);
  }
  const table = tableFromGrid(best.grid, options);
  if (second) table.notes.unshift(`Read the sheet ${quote(best.name)}, of ${names(sheets)}; sheet names another.`);
  const hidden = table.rows.flatMap(({ line }) => (best.rowDefs?.get(line - 1)?.hidden ? [line] : []));
  if (hidden.length > 0) table.notes.push(`Hidden or filtered rows are included: ${nameLines(hidden)}.`);
  return table;
}
