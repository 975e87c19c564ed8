// What a batch's signed links open.
import { Readable } from "node:stream";
import { create as contentDisposition } from "content-disposition";
import { Hono } from "hono";
import { EXPORTS, type ExportKind, exportName, openExport } from "../batch/exports/exports.ts";
import { requireBatch } from "../batch/lookup.ts";
import type { Services } from "../documents/services.ts";
import { admitLink } from "../tenancy/admit.ts";

export function batchRoutes(services: Services): Hono {
  const routes = new Hono();
  for (const kind of Object.keys(EXPORTS) as ExportKind[]) {
    routes.get(`/${kind}/:token`, async (context) => {
      const { key } = await services.links.verify(kind, context.req.param("token"));
      const batch = await requireBatch(services, key);
      const content = await admitLink(services, key.workspace, (own) => openExport(own, batch, kind));
      return context.body(Readable.toWeb(content) as ReadableStream, 200, {
        "content-type": EXPORTS[kind].contentType,
        "content-disposition": contentDisposition(exportName(batch, kind)),
      });
    });
  }
  return routes;
}
