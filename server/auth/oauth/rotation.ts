// When a code or a refresh token may be used. The library's own check misses two uses at the same moment.
import type { AdapterPayload } from "oidc-provider";
import type { OAuthRecord, OAuthRecords } from "../../../storage/access-oauth.ts";
import { LIFE, secondsFromNow } from "./limits.ts";
import { recordKey } from "./records.ts";

/**
 * A host repeats a refresh whose answer was lost, or sends two at once, so a token may get several successors. Only
 * one of those may ever be used, so a stolen token cannot start a line of its own.
 */
async function mayRefresh(records: OAuthRecords, token: OAuthRecord, isFirstUse: boolean): Promise<boolean> {
  const { rotations = 0 } = JSON.parse(token.body) as AdapterPayload;
  const [own, next] = [
    recordKey("Rotation", `${token.grant_id} ${rotations}`),
    recordKey("Rotation", `${token.grant_id} ${rotations + 1}`),
  ];
  if (!isFirstUse) return (token.consumed_at ?? "") > secondsFromNow(-LIFE.retry) && !(await records.find(next));
  const { grant_id, key_id } = token;
  await records.save({ ...own, body: "{}", grant_id, key_id, expires_at: secondsFromNow(LIFE.refreshToken) });
  return records.consume(own);
}

/** False for a replay, which also ends the grant, since there is no telling which holder is the thief. */
export async function useToken(records: OAuthRecords, kind: string, id: string): Promise<boolean> {
  const isFirstUse = await records.consume(recordKey(kind, id));
  const token = await records.find(recordKey(kind, id));
  if (!token?.grant_id) return false;
  const isAllowed = kind === "RefreshToken" ? await mayRefresh(records, token, isFirstUse) : isFirstUse;
  if (!isAllowed) await records.removeGrant(token.grant_id);
  return isAllowed;
}
