import { Hono } from "hono";
import type { Authenticate } from "../auth/authenticate.ts";
import type { Services } from "../documents/services.ts";

/** Mount it at /api/v1. The API itself loads with its first request, so that it costs the start nothing. */
export function restRoutes(services: Services, authenticate: Authenticate): Hono {
  let api: Promise<Hono> | undefined;
  return new Hono().all("*", async (context) => {
    api ??= import("./api.ts").then(({ createApi }) => createApi(services, authenticate));
    return (await api).fetch(context.req.raw);
  });
}
