import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { create as contentDisposition } from "content-disposition";
import type { Context } from "hono";
import parseRange from "range-parser";
import { storedPdf } from "../documents/bytes.ts";
import type { Found } from "../documents/lookup.ts";
import type { Services } from "../documents/services.ts";

const UNSATISFIABLE = -1;

/** Streams a revision's PDF, or the one range of it that was asked for. Other requests for ranges get the whole. */
export async function pdfResponse(services: Services, context: Context, found: Found): Promise<Response> {
  const { sizeBytes, filename } = found.revision;
  const ranges = parseRange(sizeBytes, context.req.header("range") ?? "", { combine: true });
  if (ranges === UNSATISFIABLE) return context.body(null, 416, { "content-range": `bytes */${sizeBytes}` });
  const range = Array.isArray(ranges) && ranges.type === "bytes" && ranges.length === 1 ? ranges[0] : undefined;
  const headers = {
    "content-type": "application/pdf",
    "content-disposition": contentDisposition(filename, { type: "inline" }),
    "accept-ranges": "bytes",
    "content-length": `${range ? range.end - range.start + 1 : sizeBytes}`,
    ...(range && { "content-range": `bytes ${range.start}-${range.end}/${sizeBytes}` }),
  };
  const status = range ? 206 : 200;
  if (context.req.method === "HEAD") return context.body(null, status, headers);
  const { path } = await storedPdf(services, found);
  const file = createReadStream(path, { ...range, signal: context.req.raw.signal });
  return context.body(Readable.toWeb(file) as ReadableStream, status, headers);
}
