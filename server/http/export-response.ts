import { Readable } from "node:stream";
import { create as contentDisposition } from "content-disposition";
import type { Context } from "hono";
import type { Batch } from "../batch/batch.ts";
import { EXPORTS, type ExportKind, exportName, openExport } from "../batch/exports/exports.ts";
import type { Services } from "../documents/services.ts";

export async function exportResponse(
  services: Services,
  context: Context,
  batch: Batch,
  kind: ExportKind,
): Promise<Response> {
  const headers = {
    "content-type": EXPORTS[kind].contentType,
    "content-disposition": contentDisposition(exportName(batch, kind)),
  };
  // Mail scanners and link previews ask this way, and should not set off a merge.
  if (context.req.method === "HEAD") return context.body(null, 200, headers);
  return context.body(Readable.toWeb(await openExport(services, batch, kind)) as ReadableStream, 200, headers);
}
