import { hostHeaderValidationResponse, originValidationResponse } from "@modelcontextprotocol/server";
import type { MiddlewareHandler } from "hono";

const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];

/** With no sign-in, only this machine may call: not another site's page, a rebound DNS name or a proxy's clients. */
export function loopbackOnly(ownHostname: string): MiddlewareHandler {
  const hostnames = ["localhost", "127.0.0.1", "[::1]", ownHostname];
  return async (context, next) => {
    const request = context.req.raw;
    const refusal = hostHeaderValidationResponse(request, hostnames) ?? originValidationResponse(request, hostnames);
    if (refusal) return refusal;
    if (PROXY_HEADERS.some((name) => request.headers.has(name))) {
      return context.text("Galley has no sign-in yet, so it refuses requests that a proxy forwarded.", 403);
    }
    return next();
  };
}
