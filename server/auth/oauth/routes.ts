// Galley's own authorization server.
import { type Context, Hono, type MiddlewareHandler } from "hono";
import type { Provider } from "oidc-provider";
import type { Services } from "../../documents/services.ts";
import { boundedBody } from "../../http/bounded-body.ts";
import { anyPage, ownPagesOnly } from "../../http/guard.ts";
import { messagePage, PAGE_POLICY } from "../../http/page.ts";
import { log } from "../../log.ts";
import type { SignInSettings } from "../settings.ts";
import { nodeExchange } from "./exchange.ts";
import { BOUNDS } from "./limits.ts";
import { settleAuthorization, settleTokenRequest } from "./parameters.ts";
import { CALLER_HEADER, isWithinRate } from "./rates.ts";

const POLICY_HEADER = "content-security-policy";
const BUSY = "Too many sign-ins were started just now. Try again in a minute.";

const asPage: MiddlewareHandler = async (context, next) => {
  await next();
  // No form-action: browsers apply it to every redirect that follows, and those are the client's.
  if (!context.res.headers.has(POLICY_HEADER)) context.header(POLICY_HEADER, PAGE_POLICY);
  context.header("x-frame-options", "DENY");
  context.header("cache-control", "no-store");
  // Under "no-referrer" a browser posts with a null origin, which the guard refuses.
  context.header("referrer-policy", "same-origin");
};

/** On Node 20 the library prints a line of plain text as it loads, where every line must be JSON. */
async function importProvider(): Promise<typeof import("./provider.ts")> {
  const { warn } = console;
  console.warn = (...words: unknown[]) =>
    String(words[0]).includes("oidc-provider WARNING: Unsupported runtime")
      ? log.info("The sign-in library's makers support Node 22 and later")
      : warn(...words);
  try {
    return await import("./provider.ts");
  } finally {
    console.warn = warn;
  }
}

export function oauthRoutes(services: Services, settings: SignInSettings): Hono {
  const { publicUrl } = settings;
  const { access } = services.store;

  let loading: Promise<Provider> | undefined;
  const provider = (): Promise<Provider> => {
    loading ??= importProvider()
      .then(({ createProvider }) => createProvider(services, settings))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
    return loading;
  };

  const pass = async (context: Context, sent: { query?: URLSearchParams; body?: string } = {}): Promise<Response> => {
    const url = new URL(`${context.req.path}?${sent.query ?? ""}`, publicUrl);
    const { request, response, answer } = nodeExchange(context.req.raw, url, sent.body);
    // With `response_mode=form_post`, the library adds the hash of the script that sends its form.
    response.setHeader(POLICY_HEADER, `${PAGE_POLICY}; script-src`);
    await (await provider()).callback()(request, response);
    return answer;
  };

  const app = new Hono();
  for (const path of ["/.well-known/oauth-authorization-server", "/.well-known/openid-configuration", "/oauth/jwks"]) {
    app.use(path, anyPage).get(path, (context) => pass(context));
  }
  for (const path of ["/oauth/register", "/oauth/token", "/oauth/revoke"]) app.use(path, anyPage);
  return app
    .use("/oauth/*", boundedBody(BOUNDS.requestBytes))
    .post("/oauth/register", async (context) => {
      if (await isWithinRate(access.oauth, "registration", context.req.header(CALLER_HEADER)))
        return pass(context, { body: await context.req.text() });
      return context.json({ error: "temporarily_unavailable", error_description: BUSY }, 429, { "retry-after": "60" });
    })
    .post("/oauth/token", async (context) => {
      const form = settleTokenRequest(new URLSearchParams(await context.req.text()), publicUrl);
      await access.oauth.removeExpired();
      return pass(context, { body: form.toString() });
    })
    .post("/oauth/revoke", async (context) => pass(context, { body: await context.req.text() }))
    .get("/oauth/authorize", asPage, async (context) => {
      if (!(await isWithinRate(access.oauth, "authorization", context.req.header(CALLER_HEADER)))) {
        return context.html(messagePage("Galley is busy", BUSY), 429, { "retry-after": "60" });
      }
      return pass(context, { query: settleAuthorization(new URL(context.req.url).searchParams, publicUrl) });
    })
    .get("/oauth/authorize/:uid", asPage, (context) => pass(context))
    .on(["GET", "POST"], "/oauth/consent/:uid", asPage, ownPagesOnly(publicUrl), async (context) =>
      (await import("./consent.ts")).consent(context, await provider(), access),
    );
}
