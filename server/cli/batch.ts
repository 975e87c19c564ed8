import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { parseInput } from "../../shared/parse-input.ts";
import { type BatchResult, batchInput } from "../../shared/tools/batch.ts";
import { blobName } from "../../storage/file-blobs.ts";
import { pdfEntries } from "../batch/exports/entries.ts";
import { keyOfBatch, requireBatch } from "../batch/lookup.ts";
import { renderBatch } from "../batch/render-batch.ts";
import { batchLines } from "../batch/result-text.ts";
import { xmlFilename } from "../documents/conformance.ts";
import type { Services } from "../documents/services.ts";
import { assertFileSize } from "../fetch/file-source.ts";
import { LOCAL_CALLER } from "./local-caller.ts";
import { readDataFile } from "./source-file.ts";
import { closeOnSignals, startGalley } from "./wiring.ts";

interface BatchOptions {
  output?: string;
  key?: string;
  data?: string;
  column?: string[];
  groupBy?: string[];
  filename?: string;
  preset?: string;
  sheet?: string;
  encoding?: string;
  decimalSeparator?: string;
  dateOrder?: string;
  eInvoice?: string;
  pdfa?: boolean;
  accessible?: boolean;
  dryRun?: boolean;
  finalize?: boolean;
  merged?: boolean;
}

/** Messages name the tool's arguments, which have other names here. */
function withFlags(text: string): string {
  return text
    .replace(/\bbatch_key\b/g, "--key")
    .replace(
      /\b(decimal_separator|date_order|group_by|e_invoice)\b|^(sheet|encoding)(?=:)/g,
      (name) => `--${name.replace("_", "-")}`,
    )
    .replace(/^columns:/, "--column:")
    .replace(/In columns, map each to a field, or to null/, "Give each as --column HEADER=FIELD, or as HEADER=");
}

async function readTableFile(path: string): Promise<Uint8Array> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new GalleyError("not_found", `${path}: there is no such file.`);
  assertFileSize(path, file.size);
  return readFile(path);
}

function columnEntry(pair: string): [string, string] {
  const [, header, field = ""] = /^(.+)=([^=]*)$/.exec(pair) ?? [];
  if (header) return [header, field];
  throw new GalleyError("invalid_input", "--column: write it as HEADER=FIELD, or as HEADER= to ignore the column.");
}

/**
 * Never overwrites, and leaves out what the folder has under any name, so that a second run doubles nothing.
 * Gives the name that the bytes have there.
 */
async function folderWriter(folder: string): Promise<(filename: string, bytes: Buffer) => Promise<string>> {
  const present = new Map<string, string>();
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    const isLike = entry.isFile() && /\.(pdf|csv|xml)$/.test(path) && (await stat(path)).size <= LIMITS.pdfBytes;
    if (isLike) present.set(blobName(await readFile(path)), entry.name);
  }
  return async (filename, bytes) => {
    const known = present.get(blobName(bytes));
    if (known) return known;
    const { name, ext } = parse(filename);
    let path = join(folder, filename);
    for (let copy = 2; existsSync(path); copy++) path = join(folder, `${name}-${copy}${ext}`);
    await writeFile(path, bytes, { flag: "wx" });
    return basename(path);
  };
}

async function writeResults(services: Services, result: BatchResult, folder: string): Promise<void> {
  const batch = await requireBatch(services, keyOfBatch(LOCAL_CALLER, result.batch_key ?? ""));
  const write = await folderWriter(folder);
  for (const { name, read, xml } of await pdfEntries(services, batch)) {
    const written = await write(name, await read());
    if (xml) await write(xmlFilename(written), await xml.read());
  }
  for (const url of [result.totals_url, result.merged_url]) {
    if (url) await write(basename(fileURLToPath(url)), await readFile(new URL(url)));
  }
}

function showProgress(done: number, total: number): void {
  if (process.stderr.isTTY) process.stderr.write(done < total ? `\r${done} of ${total}` : "\r\x1b[K");
}

export async function batchFile(template: string, path: string, options: BatchOptions): Promise<void> {
  const input = parseInput(batchInput, {
    template_id: template,
    batch_key: options.key,
    data: options.data ? await readDataFile(options.data) : undefined,
    columns: options.column && Object.fromEntries(options.column.map(columnEntry)),
    group_by: options.groupBy,
    filename: options.filename,
    format: options.preset ? { preset: options.preset } : undefined,
    sheet: options.sheet,
    encoding: options.encoding,
    decimal_separator: options.decimalSeparator,
    date_order: options.dateOrder,
    e_invoice: options.eInvoice,
    pdfa: options.pdfa,
    accessible: options.accessible,
    dry_run: options.dryRun,
    finalize: options.finalize,
    merged: options.merged,
  });
  const bytes = await readTableFile(path);
  const folder = options.output ?? `${parse(path).name}-pdfs`;
  if (!input.dry_run) {
    await mkdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
      throw new GalleyError("invalid_input", `-o: the folder ${folder} cannot be made (${error.code}).`);
    });
  }
  const galley = await startGalley({ roots: [dirname(path)] });
  closeOnSignals(galley);
  try {
    const { services } = galley;
    const caller = { ...LOCAL_CALLER, onProgress: showProgress };
    // No host is waiting, so the one call takes as long as it needs.
    const result = await renderBatch(services, caller, input, { bytes, deadline: Infinity });
    if (!input.dry_run) await writeResults(services, result, folder);
    const { zip_url: _zip, totals_url: _totals, merged_url: _merged, ...shown } = result;
    for (const line of batchLines({ ...shown, notes: shown.notes.map(withFlags) })) console.log(line);
    if (!input.dry_run) console.log(`The PDFs and the totals list are in ${folder}.`);
    if (result.failed + result.remaining > 0) process.exitCode = 1;
  } catch (error) {
    throw error instanceof GalleyError ? new GalleyError(error.code, withFlags(error.message)) : error;
  } finally {
    await galley.close();
  }
}
