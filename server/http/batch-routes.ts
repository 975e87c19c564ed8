// What a batch's signed links open.
import { Hono } from "hono";
import { EXPORTS, type ExportKind } from "../batch/exports/exports.ts";
import { requireBatch } from "../batch/lookup.ts";
import type { Services } from "../documents/services.ts";
import { admitLink } from "../tenancy/admit.ts";
import { exportResponse } from "./export-response.ts";

export function batchRoutes(services: Services): Hono {
  const routes = new Hono();
  for (const kind of Object.keys(EXPORTS) as ExportKind[]) {
    routes.get(`/${kind}/:token`, async (context) => {
      const { key } = await services.links.verify(kind, context.req.param("token"));
      const batch = await requireBatch(services, key);
      return admitLink(services, key.workspace, (own) => exportResponse(own, context, batch, kind));
    });
  }
  return routes;
}
