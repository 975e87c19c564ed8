import type { AdapterPayload } from "oidc-provider";
import type { Access } from "../../../storage/access.ts";
import type { OAuthKey, OAuthRecords } from "../../../storage/access-oauth.ts";
import type { VerifyToken } from "../authenticate.ts";
import { hashOf, useKey } from "../keys.ts";
import { BOUNDS, LIFE, secondsFromNow } from "./limits.ts";

/** A token is its own id, so only a hash of each id is stored. */
export function recordKey(kind: string, id: string): OAuthKey {
  return { kind, id: hashOf(id) };
}

/** Anyone can add a client, so those that nobody signs in with are few and short-lived. */
export async function saveClient(records: OAuthRecords, key: OAuthKey, body: string): Promise<void> {
  await records.save({ ...key, body, grant_id: null, key_id: null, expires_at: secondsFromNow(LIFE.unusedClient) });
  await records.trimUnused(key.kind, BOUNDS.unusedClients);
}

/** Reads the store directly, so that a replica serves signed-in callers without loading the authorization server. */
export function ownTokens(access: Access, audience: string): VerifyToken {
  return async (token) => {
    const record = await access.oauth.find(recordKey("AccessToken", token));
    if (!record?.grant_id || !record.key_id) return undefined;
    // A token may have been saved just after its grant or its key was revoked.
    const [grant, key] = await Promise.all([
      access.oauth.find(recordKey("Grant", record.grant_id)),
      access.findKey("id", record.key_id),
    ]);
    const { aud, scope } = JSON.parse(record.body) as AdapterPayload;
    if (!grant || !key || aud !== audience) return undefined;
    const identity = await useKey(access, key);
    return scope?.split(" ").includes("full") ? identity : { ...identity, scope: "render" };
  };
}
