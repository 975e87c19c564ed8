// Failures, in PDF4.dev's shape and with its four types.
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { type ErrorCode, GalleyError } from "../../shared/errors.ts";
import { asGalleyError } from "../failures.ts";
import { STATUS, sayWhenToRetry } from "../http/status.ts";

export const errorSchema = z.object({
  error: z.object({
    type: z.enum(["authentication_error", "invalid_request_error", "not_found_error", "api_error"]),
    code: z.string(),
    message: z.string(),
  }),
});

interface Answer {
  status: ContentfulStatusCode;
  code: string;
}

const CODES: Record<ErrorCode, string> = {
  invalid_input: "invalid_parameter",
  password: "password_required",
  unauthorized: "unauthorized",
  forbidden: "insufficient_permissions",
  not_found: "resource_not_found",
  cancelled: "cancelled",
  conflict: "conflict",
  locked: "document_finalized",
  signed: "document_signed",
  too_large: "too_large",
  busy: "rate_limited",
  internal: "internal_error",
  browser_unavailable: "browser_unavailable",
  timeout: "timeout",
};

/** A fault of the HTTP request itself, which has a code of its own. */
export class RequestError extends GalleyError {
  readonly answer: Answer;

  constructor(status: ContentfulStatusCode, code: string, message: string) {
    super("invalid_input", message);
    this.answer = { status, code };
  }
}

export function missing(message: string): RequestError {
  return new RequestError(400, "missing_parameter", message);
}

function typeOf(status: number): z.infer<typeof errorSchema>["error"]["type"] {
  if (status === 401 || status === 403) return "authentication_error";
  if (status === 404) return "not_found_error";
  return status < 500 ? "invalid_request_error" : "api_error";
}

export function errorResponse(thrown: unknown, context: Context): Response {
  const error = asGalleyError(thrown);
  const { status, code } =
    error instanceof RequestError ? error.answer : { status: STATUS[error.code], code: CODES[error.code] };
  sayWhenToRetry(context, error);
  if (status === 401) {
    const reason = context.req.header("authorization") ? ', error="invalid_token"' : "";
    context.header("www-authenticate", `Bearer realm="Galley"${reason}`);
  }
  return context.json({ error: { type: typeOf(status), code, message: error.message } }, status);
}
