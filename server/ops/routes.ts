import { Hono } from "hono";
import type { Services } from "../documents/services.ts";

export function opsRoutes(_services: Services): Hono {
  return new Hono().get("/healthz", (context) => context.json({ status: "ok" }));
}
