// Clients differ in the scopes and the resource that they ask for. These rules let all of them sign in.
import type { Scope } from "../keys.ts";
import { mcpUrl } from "../settings.ts";

const OPENID_SCOPES = ["openid", "offline_access"];

export const SCOPES = ["full", "render", ...OPENID_SCOPES];

/** Only a client that asks for `render` alone gets less than its key allows. */
export function wantedScope(scope: string | null): Scope {
  const names = scope?.split(" ") ?? [];
  return names.includes("render") && !names.includes("full") ? "render" : "full";
}

/** Any spelling of this server's address means its MCP endpoint. Another resource stays, to be refused. */
function settleResource(parameters: URLSearchParams, publicUrl: string): void {
  const own = [`${publicUrl}/`, mcpUrl(publicUrl), `${mcpUrl(publicUrl)}/`];
  const isOwn = (resource: string): boolean =>
    resource === "" || (URL.canParse(resource) && own.includes(new URL(resource).href));
  if (parameters.getAll("resource").every(isOwn)) parameters.delete("resource");
}

export function settleAuthorization(parameters: URLSearchParams, publicUrl: string): URLSearchParams {
  const asked = parameters.get("scope");
  const extras = OPENID_SCOPES.filter((name) => asked?.split(" ").includes(name));
  parameters.set("scope", [...new Set([wantedScope(asked), "render"]), ...extras].join(" "));
  if (parameters.get("prompt") !== "none") parameters.set("prompt", "consent");
  if (!extras.includes("openid")) parameters.delete("nonce");
  settleResource(parameters, publicUrl);
  return parameters;
}

export function settleTokenRequest(parameters: URLSearchParams, publicUrl: string): URLSearchParams {
  if (wantedScope(parameters.get("scope")) === "render") parameters.set("scope", "render");
  else parameters.delete("scope");
  settleResource(parameters, publicUrl);
  return parameters;
}
