import { createECDH, timingSafeEqual } from "node:crypto";
import { errors, type JWK, Provider } from "oidc-provider";
import type { Services } from "../../documents/services.ts";
import { messagePage } from "../../http/page.ts";
import { log } from "../../log.ts";
import { hashOf } from "../keys.ts";
import { mcpUrl, type SignInSettings } from "../settings.ts";
import { storeAdapter } from "./adapter.ts";
import { documentFetcher, reduceMetadata } from "./clients.ts";
import { EXPIRED } from "./consent-page.ts";
import { BOUNDS, LIFE } from "./limits.ts";
import { SCOPES } from "./parameters.ts";

/** A P-256 private key is any 32 random bytes, so every replica derives the same one from the store's secret. */
function signingKey(secret: string): JWK {
  const pair = createECDH("prime256v1");
  pair.setPrivateKey(secret, "hex");
  const point = pair.getPublicKey();
  const [x, y] = [point.toString("base64url", 1, 33), point.toString("base64url", 33)];
  return { kty: "EC", crv: "P-256", alg: "ES256", x, y, d: Buffer.from(secret, "hex").toString("base64url") };
}

export async function createProvider({ store, assets }: Services, settings: SignInSettings): Promise<Provider> {
  const { access } = store;
  const resource = mcpUrl(settings.publicUrl);
  const provider = new Provider(settings.publicUrl, {
    adapter: (kind) => storeAdapter(access.oauth, kind),
    jwks: { keys: [signingKey(await store.secret("oauth-signing"))] },
    cookies: { keys: [await store.secret("oauth-cookies")] },
    routes: {
      authorization: "/oauth/authorize",
      token: "/oauth/token",
      registration: "/oauth/register",
      revocation: "/oauth/revoke",
      jwks: "/oauth/jwks",
    },
    interactions: { url: (_context, { uid }) => `/oauth/consent/${uid}` },
    // An account is a key.
    findAccount: async (_context, id) =>
      (await access.findKey("id", id)) && { accountId: id, claims: () => ({ sub: id }) },
    responseTypes: ["code"],
    scopes: SCOPES,
    pkce: { required: () => true },
    clientAuthMethods: ["none", "client_secret_basic", "client_secret_post"],
    clientDefaults: { id_token_signed_response_alg: "ES256" },
    extraClientMetadata: {
      properties: ["application_type"],
      validator: (_context, _field, _value, metadata) => reduceMetadata(metadata),
    },
    clientBasedCORS: () => true,
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    ttl: {
      AccessToken: LIFE.accessToken,
      AuthorizationCode: LIFE.code,
      Grant: LIFE.grant,
      IdToken: LIFE.accessToken,
      Interaction: LIFE.consentPage,
      RefreshToken: LIFE.refreshToken,
      Session: LIFE.code,
    },
    fetch: documentFetcher(access.oauth, assets),
    fetchResponseBodyLimits: { "client_id metadata document": BOUNDS.requestBytes },
    features: {
      clientIdMetadataDocument: {
        enabled: settings.clientDocuments,
        ack: "draft-03",
        cacheDuration: { min: 300, max: 300 },
      },
      registration: { enabled: true, issueRegistrationAccessToken: false },
      revocation: { enabled: true, allowedPolicy: (_context, client, token) => token.clientId === client.clientId },
      resourceIndicators: {
        enabled: true,
        defaultResource: () => resource,
        useGrantedResource: () => true,
        getResourceServerInfo(_context, wanted) {
          if (wanted !== resource) throw new errors.InvalidTarget(`the only resource here is ${resource}`);
          return { audience: resource, scope: SCOPES.join(" "), accessTokenFormat: "opaque" };
        },
      },
      devInteractions: { enabled: false },
      dPoP: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
    },
    async renderError(context, { error, error_description = error }, cause) {
      const refusal = `Galley refused the app's request: ${error_description}. Remove the connector and add it again.`;
      const message = cause instanceof errors.SessionNotFound ? EXPIRED : refusal;
      context.type = "html";
      context.body = String(await messagePage("Signing in did not work", message));
    },
  });
  // It believes only the headers that `nodeExchange` writes from the public URL.
  provider.proxy = true;
  provider.silent = true;
  provider.Client.prototype.compareClientSecret = function (this: { clientSecret?: string }, given: string): boolean {
    return timingSafeEqual(Buffer.from(hashOf(given)), Buffer.from(this.clientSecret ?? ""));
  };
  provider.on("server_error", (_context, error) => log.error({ err: error }, "Signing in failed"));
  return provider;
}
