import type { ServerContext } from "@modelcontextprotocol/server";
import type { Caller } from "../documents/services.ts";

/** Undefined unless the request carries a progress token. */
export function progressReporter({ mcpReq }: ServerContext): Caller["onProgress"] {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let reported = -1;
  return (progress, total) => {
    // The protocol wants each notification to show more than the last.
    if (progress <= reported) return;
    reported = progress;
    const params = { progressToken, progress, total };
    // A client that has gone away needs no progress.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => undefined);
  };
}
