// Access tokens from an operator's own OAuth server.
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { GalleyError } from "../../shared/errors.ts";
import type { Access } from "../../storage/access.ts";
import type { Identity } from "../documents/services.ts";
import { log } from "../log.ts";
import type { VerifyToken } from "./authenticate.ts";
import { hashOf } from "./keys.ts";
import { ISSUER_SCOPES, isSecure, type OutsideIssuer } from "./settings.ts";
import { ensureWorkspace } from "./workspaces.ts";

const ALGORITHMS = [
  "RS256",
  "RS384",
  "RS512",
  "PS256",
  "PS384",
  "PS512",
  "ES256",
  "ES384",
  "ES512",
  "EdDSA",
  "Ed25519",
];
const DISCOVERY_MS = 5000;
const CLOCK_SKEW_SECONDS = 30;

/** The operator chose this server, so unlike a document's URLs it may be on a private network. */
async function discoverKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  for (const url of [
    `${origin}${path}/.well-known/openid-configuration`,
    `${origin}/.well-known/oauth-authorization-server${path}`,
  ]) {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(DISCOVERY_MS) });
    const metadata = (await response.json().catch(() => undefined)) as Record<string, string> | undefined;
    if (!metadata?.jwks_uri) continue;
    if (metadata.issuer !== issuer) throw new Error(`It calls itself ${metadata.issuer}; give --issuer exactly so`);
    if (!isSecure(new URL(metadata.jwks_uri))) throw new Error("Its jwks_uri is not HTTPS");
    return createRemoteJWKSet(new URL(metadata.jwks_uri));
  }
  throw new Error("It publishes no metadata with a jwks_uri");
}

function issuerKeys(issuer: string): JWTVerifyGetKey {
  let keys: Promise<JWTVerifyGetKey> | undefined;
  return async (header, token) => {
    try {
      keys ??= discoverKeys(issuer).catch((error: unknown) => {
        keys = undefined;
        throw error;
      });
      return await (await keys)(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      // Not `unauthorized`, on which a client would throw away a good token.
      log.error({ reason: (error as Error).message, err: error }, "The issuer's signing keys did not load");
      throw new GalleyError("busy", "Galley cannot reach its sign-in server. Try again.", { retryAfterSeconds: 10 });
    }
  };
}

/** The prefix and the hash keep any claim from naming the default workspace, a key's or another issuer's. */
function workspaceName(kind: "user" | "team", issuer: string, value: string): string {
  const hint = value.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return `${kind}-${hint.slice(0, 24)}-${hashOf(JSON.stringify([issuer, value])).slice(0, 32)}`;
}

function identityOf(claims: JWTPayload, { url, workspaceClaim }: OutsideIssuer): Identity | undefined {
  const owner = claims[workspaceClaim ?? "sub"];
  if (typeof owner !== "string" || owner === "" || typeof claims.sub !== "string" || claims.sub === "")
    return undefined;
  const scopes = [claims.scope, claims.scp].flat().join(" ").split(" ");
  // In a workspace of one's own there is nobody else's work to protect.
  const isFull = scopes.includes(ISSUER_SCOPES.full) || (!workspaceClaim && !scopes.includes(ISSUER_SCOPES.render));
  const workspace = workspaceName(workspaceClaim ? "team" : "user", url, owner);
  return { workspace, scope: isFull ? "full" : "render", subject: claims.sub };
}

export function issuerTokens(access: Access, issuer: OutsideIssuer, audience: string): VerifyToken {
  const keys = issuerKeys(issuer.url);
  const rules = {
    issuer: issuer.url,
    audience,
    algorithms: ALGORITHMS,
    requiredClaims: ["exp", "sub", issuer.workspaceClaim ?? "sub"],
    clockTolerance: CLOCK_SKEW_SECONDS,
  };
  return async (token) => {
    const verified = await jwtVerify(token, keys, rules).catch((error: unknown) => {
      if (!(error instanceof errors.JOSEError)) throw error;
      log.info({ reason: error.message }, "A token was refused");
    });
    const identity = verified ? identityOf(verified.payload, issuer) : undefined;
    if (identity) await ensureWorkspace(access, identity.workspace);
    return identity;
  };
}
