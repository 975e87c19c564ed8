// Serves the table of routes.
import { type Context, Hono } from "hono";
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { parseInput } from "../../shared/parse-input.ts";
import { quote } from "../../shared/wording.ts";
import type { Authenticate } from "../auth/authenticate.ts";
import type { Caller, Services } from "../documents/services.ts";
import { noteRoute, observeCall } from "../ops/observe.ts";
import { admit, admitLink } from "../tenancy/admit.ts";
import { needsFullScope } from "../tenancy/ownership.ts";
import { mayCall } from "../tenancy/policy.ts";
import { assertNames, gatherArguments } from "./arguments.ts";
import { type Body, readBody } from "./body.ts";
import { errorResponse, RequestError } from "./errors.ts";
import { BASE_PATH, type OpenRoute, type Route, takesBody } from "./route.ts";
import { OPEN_ROUTES, ROUTES } from "./table.ts";

/**
 * Without sign-in, being on this machine is the only credential, and a page in the person's browser has it too.
 * A page cannot add an Authorization header without a preflight, which is never granted.
 */
function assertNotFromPage({ req }: Context): void {
  const site = req.header("sec-fetch-site") ?? "none";
  if (req.header("authorization") || (site === "none" && req.header("origin") === undefined)) return;
  throw new GalleyError("forbidden", "A web page may not call this API. Call it from a server or a script.");
}

/** A file is held in memory while it arrives, so that counts among the workspace's uploads. */
async function receive(services: Services, { workspace }: Caller, route: Route, context: Context): Promise<Body> {
  if (!takesBody(route)) return {};
  const read = (): Promise<Body> => readBody(context, route);
  return route.takesUpload ? admitLink(services, workspace, read) : read();
}

async function answer(
  services: Services,
  authenticate: Authenticate,
  route: Route,
  context: Context,
): Promise<unknown> {
  const identity = await authenticate(context.req.raw);
  assertNotFromPage(context);
  // A program has no use for a link to the view, which would also let its holder change the document.
  const caller: Caller = { ...identity, showsViews: true, signal: context.req.raw.signal };
  const { tool } = route;
  if (!mayCall(caller, tool.name)) throw needsFullScope(tool.name);
  const { upload, ...body } = await receive(services, caller, route, context);
  const given = gatherArguments(context, route, body);
  const input = route.adapt?.(given) ?? given;
  assertNames(route, input);
  return route.answer({
    services,
    caller,
    context,
    input,
    upload,
    invoke: (input) => tool.invoke(services, caller, input) as Promise<never>,
    admitted(schema, run) {
      // For scopes and storage, an upload is what an attachment is to the tool.
      const parse = (): z.infer<typeof schema> => ({
        ...parseInput(schema, input),
        ...(upload && { attachment: upload }),
      });
      return observeCall(tool.name, caller, () => admit(services, caller, tool.name, parse, run));
    },
  });
}

function answerOpenly(services: Services, route: OpenRoute, context: Context): Promise<unknown> {
  return route.answer({ services, context, input: gatherArguments(context, route, {}) });
}

export function createApi(services: Services, authenticate: Authenticate): Hono {
  const api = new Hono({ strict: false }).basePath(BASE_PATH).onError(errorResponse);
  api.use(async (context, next) => {
    context.header("cache-control", "private, no-store");
    context.header("x-content-type-options", "nosniff");
    context.header("referrer-policy", "no-referrer");
    await next();
  });
  const routes = [...ROUTES, ...OPEN_ROUTES];
  for (const route of routes) {
    api.on(route.method, route.path, async (context) => {
      noteRoute(BASE_PATH + route.path);
      const result = await (route.tool
        ? answer(services, authenticate, route, context)
        : answerOpenly(services, route, context));
      return result instanceof Response ? result : context.json(result as object, route.status);
    });
  }
  for (const path of new Set(routes.map((route) => route.path))) {
    const allowed = routes.flatMap((route) => (route.path === path ? route.method : [])).join(", ");
    api.all(path, (context) => {
      context.header("allow", allowed);
      throw new RequestError(405, "method_not_allowed", `This route takes ${allowed}, not ${context.req.method}.`);
    });
  }
  return api.all("*", ({ req }) => {
    const message = `There is no route ${quote(req.path, 100)}. ${BASE_PATH}/openapi.json lists them.`;
    throw new RequestError(404, "route_not_found", message);
  });
}
