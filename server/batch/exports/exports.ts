// What a batch hands over. Each is made from its documents as they are now.
import { Readable } from "node:stream";
import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { pdfFilename } from "../../documents/filename.ts";
import type { Services } from "../../documents/services.ts";
import { Turns } from "../../documents/turns.ts";
import type { Batch } from "../batch.ts";
import { type Entry, pdfEntries } from "./entries.ts";

export const EXPORTS = {
  zip: { ending: ".zip", contentType: "application/zip" },
  totals: { ending: "-totals.csv", contentType: "text/csv; charset=utf-8" },
  merged: { ending: ".pdf", contentType: "application/pdf" },
} as const;

/** A merge holds all its PDFs in memory, so a workspace has one at a time. */
const merges = new Turns();

export type ExportKind = keyof typeof EXPORTS;

export function exportName({ batchKey }: Batch, kind: ExportKind): string {
  return pdfFilename(batchKey).replace(/\.pdf$/, EXPORTS[kind].ending);
}

/** Reads one PDF at a time, as the receiver takes them. */
async function zip(entries: Entry[]): Promise<Readable> {
  const archive = new (await import("yazl")).ZipFile();
  const output = archive.outputStream as Readable;
  archive.on("error", (error) => output.destroy(error));
  for (const { name, read } of entries.flatMap((entry) => (entry.xml ? [entry, entry.xml] : entry))) {
    // Some readers cannot stream an entry that is stored uncompressed, so it is compressed as little as can be.
    archive.addReadStreamLazy(name, { compressionLevel: 1 }, (done) => {
      read().then(
        (bytes) => done(null, Readable.from([bytes])),
        (error) => output.destroy(error),
      );
    });
  }
  archive.end();
  return output;
}

/** Why the batch cannot be one PDF, which is put together in memory. */
export async function mergeRefusal(services: Services, batch: Batch): Promise<string | undefined> {
  const entries = await pdfEntries(services, batch);
  const sum = (name: "pageCount" | "sizeBytes"): number => entries.reduce((total, entry) => total + entry[name], 0);
  if (sum("pageCount") <= LIMITS.pages && sum("sizeBytes") <= LIMITS.pdfBytes) return undefined;
  return `merged: one PDF holds at most ${LIMITS.pages} pages and ${LIMITS.pdfBytes / 2 ** 20} MiB. Use the ZIP, or smaller batches.`;
}

export async function openExport(services: Services, batch: Batch, kind: ExportKind): Promise<Readable> {
  if (kind === "totals") return Readable.from((await import("./totals-list.ts")).totalsList(services, batch));
  const entries = await pdfEntries(services, batch);
  if (entries.length === 0) throw new GalleyError("not_found", "This batch has no documents.");
  if (kind === "zip") return zip(entries);
  const refusal = await mergeRefusal(services, batch);
  if (refusal) throw new GalleyError("too_large", refusal);
  return merges.take(batch.key.workspace, async () => {
    const pdfs: Uint8Array[] = [];
    for (const { read } of entries) pdfs.push(await read());
    return Readable.from([await services.workers.run("mergePdfs", { title: batch.batchKey, pdfs })]);
  });
}
