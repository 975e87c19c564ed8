import { Hono } from "hono";
import type { Authenticate } from "../auth/authenticate.ts";
import type { Services } from "../documents/services.ts";

export function restRoutes(_services: Services, _authenticate: Authenticate): Hono {
  return new Hono();
}
