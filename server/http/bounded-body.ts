import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { fileSize } from "../../shared/wording.ts";

export function boundedBody(maxSize: number): MiddlewareHandler {
  const refusal = `The request is larger than ${fileSize(maxSize)}.`;
  return bodyLimit({ maxSize, onError: (context) => context.text(refusal, 413) });
}
