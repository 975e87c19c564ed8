import { once } from "node:events";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { LIMITS } from "../../shared/limits.ts";
import type { Authenticate } from "../auth/authenticate.ts";
import { mcpUrl, type SignInSettings } from "../auth/settings.ts";
import { DEFAULT_WORKSPACE, type Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { createHttpServer } from "../ops/http-server.ts";
import { observeRequests } from "../ops/observe.ts";
import { opsRoutes } from "../ops/routes.ts";
import { BASE_PATH } from "../rest/route.ts";
import { restRoutes } from "../rest/routes.ts";
import { boundedBody, copyable } from "./bounded-body.ts";
import { anyPage, loopbackOnly, ownPagesOnly, publicHostOnly } from "./guard.ts";
import { linkRoutes } from "./link-routes.ts";
import { mcpRoute } from "./mcp-route.ts";

export interface Listener {
  /** Where callers reach this server: the public URL, if it has one. */
  origin: string;
  /** Where this process listens. */
  address: string;
  /** Lets the requests in flight finish. */
  stopAccepting(): void;
  close(): void;
}

export interface ListenOptions {
  host: string;
  port: number;
  /** False beside a stdio server, where the listener is for links alone. */
  withMcp: boolean;
  /** Absent on a server for this machine alone. */
  signIn?: SignInSettings | undefined;
}

async function addLocalRoutes(app: Hono, services: Services): Promise<void> {
  const authenticate: Authenticate = async () => ({ workspace: DEFAULT_WORKSPACE });
  app.all("/mcp", mcpRoute(services, authenticate));
  app.route("/", await opsRoutes(services, { isPublic: false }));
  app.route(BASE_PATH, restRoutes(services, authenticate));
}

/** The order matters: each guard covers the routes after it. */
async function addPublicRoutes(app: Hono, services: Services, settings: SignInSettings): Promise<void> {
  const { publicUrl } = settings;
  const { authenticate, routes } = await (await import("../auth/sign-in.ts")).createSignIn(services, settings);
  app.route("/", await opsRoutes(services, { isPublic: true }));
  app.use(publicHostOnly(publicUrl));
  app.all("/mcp", anyPage, mcpRoute(services, authenticate, publicUrl));
  app.route("/", routes);
  app.use(ownPagesOnly(publicUrl));
  app.route(BASE_PATH, restRoutes(services, authenticate));
  // The bare address is the first thing that an operator opens, and the likeliest to be pasted into a host.
  app.notFound((context) =>
    context.text(`Galley has nothing here. The connector's address is ${mcpUrl(publicUrl)}`, 404),
  );
}

export async function listen(services: Services, { host, port, withMcp, signIn }: ListenOptions): Promise<Listener> {
  const hostname = isIPv6(host) ? `[${host}]` : host;
  const app = new Hono()
    .use(observeRequests)
    .onError((error, context) => context.text(asGalleyError(error).message, 500));
  if (signIn) await addPublicRoutes(app, services, signIn);
  else app.use(loopbackOnly(hostname));
  if (withMcp && !signIn) await addLocalRoutes(app, services);
  app.use("/view/*", boundedBody(LIMITS.messageBytes));
  app.route("/", linkRoutes(services));

  const fetch = async (request: Request): Promise<Response> => app.fetch(copyable(request));
  const { server, stopAccepting } = createHttpServer(getRequestListener(fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), "listening");
  const address = `http://${hostname}:${(server.address() as AddressInfo).port}`;
  return {
    origin: signIn?.publicUrl ?? address,
    address,
    stopAccepting,
    close: () => server.close().closeAllConnections(),
  };
}
