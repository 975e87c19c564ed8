// Failures, in PDF4.dev's shape and with its four types.
import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { type ErrorCode, GalleyError } from "../../shared/errors.ts";
import { asGalleyError } from "../failures.ts";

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

const ANSWERS: Record<ErrorCode, Answer> = {
  invalid_input: { status: 400, code: "invalid_parameter" },
  password: { status: 400, code: "password_required" },
  unauthorized: { status: 401, code: "unauthorized" },
  forbidden: { status: 403, code: "insufficient_permissions" },
  not_found: { status: 404, code: "resource_not_found" },
  cancelled: { status: 408, code: "cancelled" },
  conflict: { status: 409, code: "conflict" },
  locked: { status: 409, code: "document_finalized" },
  signed: { status: 409, code: "document_signed" },
  too_large: { status: 413, code: "too_large" },
  busy: { status: 429, code: "rate_limited" },
  internal: { status: 500, code: "internal_error" },
  browser_unavailable: { status: 503, code: "browser_unavailable" },
  timeout: { status: 504, code: "timeout" },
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
  const { status, code } = error instanceof RequestError ? error.answer : ANSWERS[error.code];
  if (status === 429) context.header("retry-after", `${Math.max(1, Math.ceil(error.retryAfterSeconds ?? 1))}`);
  if (status === 401) {
    const reason = context.req.header("authorization") ? ', error="invalid_token"' : "";
    context.header("www-authenticate", `Bearer realm="Galley"${reason}`);
  }
  return context.json({ error: { type: typeOf(status), code, message: error.message } }, status);
}
