import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Handler } from "hono";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type Authenticate, bearerOf } from "../auth/authenticate.ts";
import type { Identity, Services } from "../documents/services.ts";
import { log } from "../log.ts";
import { createMcpServer } from "../mcp/server.ts";

/** Tells a client where to sign in (RFC 9728). One that sent no token has made no error (RFC 6750). */
function challenge(request: Request, { message }: GalleyError, publicUrl: string | undefined): Response {
  const error = bearerOf(request) ? 'error="invalid_token", ' : "";
  const metadata = `resource_metadata="${publicUrl}/.well-known/oauth-protected-resource/mcp"`;
  return Response.json(
    { error: "invalid_token", error_description: message },
    { status: 401, headers: { "www-authenticate": `Bearer ${error}${metadata}` } },
  );
}

export function mcpRoute(services: Services, authenticate: Authenticate, publicUrl?: string): Handler {
  const mcp = createMcpHandler(
    ({ authInfo }) => createMcpServer(async () => services, authInfo?.extra?.identity as Identity),
    {
      maxRequestBodySize: LIMITS.messageBytes,
      onerror: (error) => log.info({ err: error }, "A request was refused"),
    },
  );
  return async ({ req: { raw: request } }) => {
    try {
      const identity = await authenticate(request);
      return await mcp.fetch(request, { authInfo: { token: "", clientId: "", scopes: [], extra: { identity } } });
    } catch (error) {
      if (!(error instanceof GalleyError)) throw error;
      if (error.code === "unauthorized") return challenge(request, error, publicUrl);
      return new Response(error.message, {
        status: 503,
        headers: { "retry-after": `${error.retryAfterSeconds ?? 1}` },
      });
    }
  };
}
