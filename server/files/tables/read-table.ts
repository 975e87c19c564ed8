import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { GalleyError } from "../../../shared/errors.ts";
import type { TablePreview } from "../../../shared/tools/files.ts";
import { quote } from "../../../shared/wording.ts";
import { readCsv } from "./csv.ts";
import { readJson } from "./json.ts";
import { type ReadOptions, type Table, unreadable } from "./table.ts";

const ZIP_START = "504b0304";
/** Both the old .xls and a workbook with a password. */
const COMPOUND_FILE_START = "d0cf11e0";
const PREVIEW = { rows: 3, columns: 40, characters: 60 };

function decode(bytes: Uint8Array, given = "utf-8"): string {
  const encoding = getBOMEncoding(bytes) ?? given;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const wayOut = 'Give its encoding (Excel\'s plain CSV is "windows-1252" in the West), or save it as UTF-8';
    throw new GalleyError("invalid_input", `encoding: the file is not ${quote(encoding)} text. ${wayOut}.`);
  }
}

export async function readTable(bytes: Uint8Array, options: ReadOptions): Promise<Table> {
  const start = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (start === ZIP_START) return (await import("./xlsx.ts")).readWorkbook(bytes, options);
  if (start === COMPOUND_FILE_START) {
    throw unreadable("it is an old .xls workbook, or has a password. Save it as XLSX without one, or as CSV.");
  }
  // Text that was copied out of a chat keeps its code fence. The lines stay, for the sake of their numbers.
  const text = decode(bytes, options.encoding).replace(/^```\w*(?=\r?\n)|(?<=\n)```\s{0,9}$/g, "");
  if (text.includes("\0") || /^\s*(<[!?a-z]|%PDF)/i.test(text)) throw unreadable("it is not CSV, XLSX or JSON text.");
  return /^\s*(\{\s*["'/}]|\[\s*[{[\]/])/.test(text) ? readJson(text, options) : readCsv(text, options);
}

export async function previewTable(bytes: Uint8Array): Promise<TablePreview & { notes: string[] }> {
  const { headers, rows, notes } = await readTable(bytes, { isKnown: () => false });
  const shown = headers.slice(0, PREVIEW.columns);
  const short = (text: string): string => JSON.parse(quote(text, PREVIEW.characters));
  if (shown.length < headers.length) notes.push(`These are the first ${shown.length} of ${headers.length} columns.`);
  return {
    headers: shown.map(short),
    row_count: rows.length,
    rows: rows.slice(0, PREVIEW.rows).map(({ cells }) => shown.map((_, column) => short(cells[column]?.text ?? ""))),
    notes,
  };
}
