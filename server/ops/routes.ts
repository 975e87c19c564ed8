import { Hono } from "hono";
import { timingSafeEqual } from "hono/utils/buffer";
import type { Services } from "../documents/services.ts";
import { readiness } from "./readiness.ts";

const FRESH = { "cache-control": "no-store" };

/** `isPublic` where others than this machine's user can reach these routes, which come before sign-in. */
export async function opsRoutes(services: Services, { isPublic }: { isPublic: boolean }): Promise<Hono> {
  const isReady = readiness(services);
  const app = new Hono()
    .get("/healthz", (context) => context.json({ status: "ok" }, 200, FRESH))
    .get("/readyz", async (context) =>
      (await isReady())
        ? context.json({ status: "ok" }, 200, FRESH)
        : context.json({ status: "unavailable" }, 503, FRESH),
    );

  const token = process.env.GALLEY_METRICS_TOKEN;
  if (isPublic && !token) return app;
  const registry = (await import("./metrics.ts")).startMetrics(services);
  return app.get("/metrics", async (context) => {
    if (token && !(await timingSafeEqual(`Bearer ${token}`, context.req.header("authorization") ?? ""))) {
      return context.text("Give GALLEY_METRICS_TOKEN as a bearer token.", 401, { "www-authenticate": "Bearer" });
    }
    return context.body(await registry.metrics(), 200, { ...FRESH, "content-type": registry.contentType });
  });
}
