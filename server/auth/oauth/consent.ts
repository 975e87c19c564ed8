import type { Context } from "hono";
import { errors, type InteractionResults, type Provider } from "oidc-provider";
import type { Access, KeyRecord } from "../../../storage/access.ts";
import { messagePage } from "../../http/page.ts";
import { findKey, hashOf } from "../keys.ts";
import { mcpUrl } from "../settings.ts";
import { type ConsentRequest, consentPage, EXPIRED } from "./consent-page.ts";
import { nodeExchange } from "./exchange.ts";
import { BOUNDS, LIFE, secondsFromNow } from "./limits.ts";
import { wantedScope } from "./parameters.ts";

type Asked = Record<"client_id" | "redirect_uri" | "scope", string>;

/** Grants what was asked for, as far as the key allows. */
async function grantWith(provider: Provider, key: KeyRecord, asked: Asked): Promise<InteractionResults> {
  const resource = mcpUrl(provider.issuer);
  const grant = new provider.Grant({ accountId: key.id, clientId: asked.client_id });
  grant.addOIDCScope(asked.scope);
  grant.addResourceScope(resource, asked.scope);
  if (key.scope !== "full") {
    grant.rejectOIDCScope("full");
    grant.rejectResourceScope(resource, "full");
  }
  return { login: { accountId: key.id, remember: false }, consent: { grantId: await grant.save() } };
}

/** Shows the page and takes its answer. A same-site cookie ties each sign-in to the browser that began it. */
export async function consent(context: Context, provider: Provider, access: Access): Promise<Response> {
  const url = new URL(context.req.path, provider.issuer);
  const { request, response } = nodeExchange(context.req.raw, url);
  const interaction = await provider.interactionDetails(request, response).catch((error: unknown) => {
    if (!(error instanceof errors.SessionNotFound)) throw error;
  });
  if (!interaction || interaction.uid !== context.req.param("uid")) {
    return context.html(messagePage("Signing in did not work", EXPIRED), 400);
  }
  const asked = interaction.params as Asked;
  const shown: ConsentRequest = {
    server: url.host,
    clientId: asked.client_id,
    clientName: (await provider.Client.find(asked.client_id))?.clientName,
    redirectUri: asked.redirect_uri,
    scope: wantedScope(asked.scope),
  };
  if (context.req.method !== "POST") return context.html(consentPage(shown));

  const finish = async (result: InteractionResults): Promise<Response> =>
    context.redirect(await provider.interactionResult(request, response, result), 303);
  const form = new URLSearchParams(await context.req.text());
  if (form.get("decision") === "deny")
    return finish({ error: "access_denied", error_description: "Access was denied" });

  const tried = await access.oauth.countAttempt(`key ${hashOf(interaction.uid)}`, secondsFromNow(LIFE.consentPage));
  const key = tried <= BOUNDS.keysTried && (await findKey(access, form.get("key")?.trim() ?? ""));
  if (key) return finish(await grantWith(provider, key, asked));
  if (tried >= BOUNDS.keysTried) {
    return context.html(messagePage("Too many wrong keys", "Go back to the app and connect again."), 429);
  }
  return context.html(consentPage(shown, "That is not a key of this server, or it was revoked. Paste all of it."), 403);
}
