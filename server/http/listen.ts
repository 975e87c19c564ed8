import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { LIMITS } from "../../shared/limits.ts";
import { DEFAULT_WORKSPACE, type Services } from "../documents/services.ts";
import { log } from "../log.ts";
import { createMcpServer } from "../mcp/server.ts";
import { observeRequests } from "../ops/observe.ts";
import { opsRoutes } from "../ops/routes.ts";
import { restRoutes } from "../rest/routes.ts";
import { loopbackOnly } from "./guard.ts";
import { linkRoutes } from "./link-routes.ts";

export interface Listener {
  origin: string;
  close(): void;
}

export interface ListenOptions {
  host: string;
  port: number;
  /** False beside a stdio server, where the listener is for links alone. */
  withMcp: boolean;
}

export async function listen(services: Services, { host, port, withMcp }: ListenOptions): Promise<Listener> {
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const limits = {
    maxRequestBodySize: LIMITS.messageBytes,
    onerror: (error: Error): void => log.info({ err: error }, "A request was refused"),
  };
  const app = new Hono().use(observeRequests).use(loopbackOnly(hostname));
  if (withMcp) {
    const mcp = createMcpHandler(() => createMcpServer(services), limits);
    app.all("/mcp", (context) => mcp.fetch(context.req.raw));
    app.route("/", opsRoutes(services));
    app.route(
      "/api/v1",
      restRoutes(services, async () => ({ workspace: DEFAULT_WORKSPACE })),
    );
  }
  app.route("/", linkRoutes(services));

  const fetch = async (request: Request): Promise<Response> => app.fetch(request);
  const handleText = toNodeHandler({ fetch }, limits);
  // The SDK's adapter decodes a body as text, which would ruin an uploaded file.
  const handleBytes = getRequestListener(fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    void (request.url?.startsWith("/upload/") ? handleBytes : handleText)(request, response);
  }).listen(port, host);
  await once(server, "listening");
  return {
    origin: `http://${hostname}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
