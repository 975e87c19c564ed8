import { stat } from "node:fs/promises";
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { linkInput, PageSizes, readChunkInput, readChunkOutput } from "../../shared/tools/view.ts";
import type { PdfSource, StoredPdf } from "../pdf/source.ts";
import { xmlOf } from "./conformance.ts";
import { linkTerms } from "./links.ts";
import { type Found, findRevision } from "./lookup.ts";
import { asRuns } from "./print-recipe.ts";
import type { Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";

type Chunk = z.infer<typeof readChunkOutput>;

export interface Pages {
  pdf: PdfSource;
  pageCount: number;
  pageSizes: PageSizes;
}

export async function storedPdf({ store }: Services, { key, revision }: Found): Promise<StoredPdf> {
  return { path: await store.blobs.localPath(key, revision.pdf) };
}

/** A PDF that was stored without its password has no pages on record, so they are counted in the file. */
export async function pagesOf(services: Services, found: Found, password: string | undefined): Promise<Pages> {
  const pdf = await storedPdf(services, found);
  const { pageCount, pageSizes } = found.revision;
  if (pageCount > 0) return { pdf, pageCount, pageSizes };
  const sizes = await services.workers.run("measurePages", { pdf, password });
  return { pdf, pageCount: sizes.length, pageSizes: asRuns(sizes) };
}

export function asChunk(bytes: Uint8Array, offset: number, totalBytes: number): Chunk {
  return {
    bytes: Buffer.from(bytes).toString("base64"),
    offset,
    byte_count: bytes.length,
    total_bytes: totalBytes,
    has_more: offset + bytes.length < totalBytes,
  };
}

function storedXml(revision: Revision): { blob: string; filename: string } {
  const xml = xmlOf(revision);
  if (!xml) throw new GalleyError("invalid_input", "file: this revision has no XML file.");
  return xml;
}

export async function readChunk(
  services: Services,
  caller: Caller,
  input: z.infer<typeof readChunkInput>,
): Promise<Chunk> {
  const { key, revision } = await findRevision(services, caller, input);
  const { file = "pdf" } = input;
  const xml = file === "xml" ? storedXml(revision) : undefined;
  const blob = xml?.blob ?? revision.pdf;
  const size = xml ? (await stat(await services.store.blobs.localPath(key, blob))).size : revision.sizeBytes;
  if (input.offset > size) {
    throw new GalleyError("invalid_input", `offset: the ${file.toUpperCase()} has only ${size} bytes.`);
  }
  const length = Math.min(input.length, LIMITS.chunkBytes);
  const bytes = await services.store.blobs.readRange(key, blob, input.offset, length);
  return { ...asChunk(bytes, input.offset, size), ...(xml && { xml_filename: xml.filename }) };
}

export async function linkToFile(
  services: Services,
  caller: Caller,
  input: z.infer<typeof linkInput>,
): Promise<{ url: string }> {
  const found = await findRevision(services, caller, input);
  if (input.file !== "xml") return { url: await services.links.httpPdfUrl(found, linkTerms(caller)) };
  storedXml(found.revision);
  return { url: await services.links.httpXmlUrl(found, linkTerms(caller)) };
}
