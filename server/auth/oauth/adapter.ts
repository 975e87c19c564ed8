// How oidc-provider keeps its state in Galley's store.
import { type Adapter, type AdapterPayload, errors } from "oidc-provider";
import type { OAuthRecords } from "../../../storage/access-oauth.ts";
import { hashOf } from "../keys.ts";
import { LIFE, secondsFromNow } from "./limits.ts";
import { recordKey, saveClient } from "./records.ts";

const nothing = async (): Promise<undefined> => undefined;

const FORGETFUL: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

/** A grant and its client last as long as they are in use. */
async function keepAlive(records: OAuthRecords, { grantId = "", clientId = "" }: AdapterPayload): Promise<void> {
  await records.keep(recordKey("Grant", grantId), secondsFromNow(LIFE.refreshToken));
  const kind = URL.canParse(clientId) ? "ClientDocument" : "Client";
  await records.keep(recordKey(kind, clientId), secondsFromNow(LIFE.usedClient));
}

export function storeAdapter(records: OAuthRecords, kind: string): Adapter {
  // No browser is remembered, so each sign-in asks for a key and none inherits another's workspace.
  if (kind === "Session") return FORGETFUL;
  return {
    ...FORGETFUL,
    async upsert(id, { jti: _id, ...payload }, expiresIn = 0) {
      if (kind === "Client") {
        const client_secret = payload.client_secret && hashOf(payload.client_secret);
        return saveClient(records, recordKey(kind, id), JSON.stringify({ ...payload, client_secret }));
      }
      await records.save({
        ...recordKey(kind, id),
        body: JSON.stringify(payload),
        grant_id: kind === "Grant" ? id : (payload.grantId ?? null),
        key_id: payload.accountId ?? null,
        expires_at: secondsFromNow(kind === "Grant" ? LIFE.consentPage : expiresIn),
      });
      if (kind === "RefreshToken") await keepAlive(records, payload);
    },
    async find(id) {
      const record = await records.find(recordKey(kind, id));
      return record && { ...JSON.parse(record.body), jti: id, consumed: record.consumed_at !== null };
    },
    /** The library looks for reuse before it calls this, which misses two uses at the same moment. */
    async consume(id) {
      if (await records.consume(recordKey(kind, id))) return;
      const grantId = (await records.find(recordKey(kind, id)))?.grant_id;
      if (grantId) await records.removeGrant(grantId);
      throw new errors.InvalidGrant("already used");
    },
    destroy: (id) => records.remove(recordKey(kind, id)),
    revokeByGrantId: (grantId) => records.removeGrant(grantId),
  };
}
