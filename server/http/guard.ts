import { isIP } from "node:net";
import { hostHeaderValidationResponse, originValidationResponse } from "@modelcontextprotocol/server";
import type { Context, MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { GalleyError } from "../../shared/errors.ts";
import { errorResponse } from "../rest/errors.ts";
import { BASE_PATH } from "../rest/route.ts";

const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "via"];

/** A REST client reads every error in one shape. */
function refuse(context: Context, message: string, otherwise?: Response): Response {
  const isRest = `${context.req.path}/`.startsWith(`${BASE_PATH}/`);
  return isRest
    ? errorResponse(new GalleyError("forbidden", message), context)
    : (otherwise ?? context.text(message, 403));
}

/** With no sign-in, only this machine may call: not another site's page, a rebound DNS name or a proxy's clients. */
export function loopbackOnly(ownHostname: string): MiddlewareHandler {
  const hostnames = ["localhost", "127.0.0.1", "[::1]", ownHostname];
  return async (context, next) => {
    const request = context.req.raw;
    const refusal = hostHeaderValidationResponse(request, hostnames) ?? originValidationResponse(request, hostnames);
    if (refusal)
      return refuse(
        context,
        "This server has no sign-in, so it refuses other host names and other sites' pages.",
        refusal,
      );
    if (PROXY_HEADERS.some((name) => request.headers.has(name))) {
      const wayOut = "Start it with --public-url.";
      return refuse(context, `This server has no sign-in, so it refuses requests that a proxy forwarded. ${wayOut}`);
    }
    return next();
  };
}

/** A proxy may send the address or bare service name that it forwards to. No stranger's DNS can supply those. */
export function publicHostOnly(publicUrl: string): MiddlewareHandler {
  const own = new URL(publicUrl).hostname;
  return async (context, next) => {
    const { hostname } = new URL(context.req.url);
    if (hostname === own || isIP(hostname) !== 0 || !hostname.includes(".")) return next();
    return refuse(context, `This server answers at ${publicUrl}. A proxy must pass on that Host header.`);
  };
}

/** Another site's page may link to Galley, but not post to it. */
export function ownPagesOnly(publicUrl: string): MiddlewareHandler {
  return async (context, next) => {
    const origin = context.req.header("origin");
    if (origin === undefined || origin === publicUrl || ["GET", "HEAD"].includes(context.req.method)) return next();
    return refuse(context, `Only pages of ${publicUrl} may send this request.`);
  };
}

/** For routes that take a token and never a cookie, so a page gains nothing but what its own token allows. */
export const anyPage = cors({
  exposeHeaders: ["www-authenticate", "mcp-protocol-version", "retry-after"],
  maxAge: 7200,
});
