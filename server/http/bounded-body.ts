import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { fileSize } from "../../shared/wording.ts";

export function boundedBody(maxSize: number): MiddlewareHandler {
  const refusal = `The request is larger than ${fileSize(maxSize)}.`;
  return bodyLimit({ maxSize, onError: (context) => context.text(refusal, 413) });
}

/** `bodyLimit` copies a request of unknown length, which it cannot do with the Node adapter's stand-in for one. */
export function copyable(request: Request): Request {
  if (request.headers.has("content-length") || ["GET", "HEAD", "TRACE"].includes(request.method)) return request;
  const { url, method, headers, body, signal } = request;
  return new Request(url, { method, headers, body, signal, duplex: "half" } as RequestInit);
}
