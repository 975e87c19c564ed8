import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { ErrorCode, GalleyError } from "../../shared/errors.ts";

export const STATUS: Record<ErrorCode, ContentfulStatusCode> = {
  invalid_input: 400,
  password: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  cancelled: 408,
  conflict: 409,
  locked: 409,
  signed: 409,
  too_large: 413,
  busy: 429,
  internal: 500,
  browser_unavailable: 503,
  timeout: 504,
};

export function sayWhenToRetry(context: Context, { code, retryAfterSeconds = 1 }: GalleyError): void {
  if (code === "busy") context.header("retry-after", `${Math.max(1, Math.ceil(retryAfterSeconds))}`);
}
