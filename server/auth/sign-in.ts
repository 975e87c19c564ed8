import { Hono } from "hono";
import type { Services } from "../documents/services.ts";
import { anyPage } from "../http/guard.ts";
import { type Authenticate, bearerAuthentication } from "./authenticate.ts";
import { ownTokens } from "./oauth/records.ts";
import { oauthRoutes } from "./oauth/routes.ts";
import { ISSUER_SCOPES, mcpUrl, type SignInSettings } from "./settings.ts";

export interface SignIn {
  authenticate: Authenticate;
  routes: Hono;
}

/** RFC 9728. Clients look for it with the endpoint's path and without. */
function resourceMetadata(publicUrl: string, issuer: string, scopes: string[] | undefined): Hono {
  const metadata = {
    resource: mcpUrl(publicUrl),
    resource_name: "Galley",
    authorization_servers: [issuer],
    scopes_supported: scopes,
    bearer_methods_supported: ["header"],
  };
  const paths = ["/.well-known/oauth-protected-resource", "/.well-known/oauth-protected-resource/mcp"];
  return new Hono().on(["GET", "OPTIONS"], paths, anyPage, (context) => context.json(metadata));
}

export async function createSignIn(services: Services, settings: SignInSettings): Promise<SignIn> {
  const { access } = services.store;
  const { publicUrl, issuer } = settings;
  if (!issuer) {
    return {
      authenticate: bearerAuthentication(access, ownTokens(access, mcpUrl(publicUrl))),
      routes: resourceMetadata(publicUrl, publicUrl, ["full", "render"]).route("/", oauthRoutes(services, settings)),
    };
  }
  const { issuerTokens } = await import("./outside-issuer.ts");
  // Clients ask for every scope that is listed, and some issuers refuse one that they do not know.
  const scopes = issuer.workspaceClaim ? [ISSUER_SCOPES.full] : undefined;
  return {
    authenticate: bearerAuthentication(access, issuerTokens(access, issuer, issuer.audience ?? mcpUrl(publicUrl))),
    routes: resourceMetadata(publicUrl, issuer.url, scopes),
  };
}
