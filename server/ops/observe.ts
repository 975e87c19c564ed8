import type { MiddlewareHandler } from "hono";
import type { Caller } from "../documents/services.ts";

export async function observeCall<Result>(
  _tool: string,
  _caller: Caller,
  work: () => Promise<Result>,
): Promise<Result> {
  return work();
}

export const observeRequests: MiddlewareHandler = (_context, next) => next();
