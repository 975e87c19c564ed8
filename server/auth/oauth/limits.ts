import type { OAuthRecords } from "../../../storage/access-oauth.ts";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** In seconds. */
export const LIFE = {
  code: MINUTE,
  consentPage: 30 * MINUTE,
  accessToken: HOUR,
  /** Each refresh starts this anew. */
  refreshToken: 90 * DAY,
  /** However often it is refreshed. */
  grant: 3650 * DAY,
  unusedClient: 7 * DAY,
  usedClient: 365 * DAY,
};

/** What strangers can make the server do. They share each rate, since behind a proxy they share an address too. */
export const BOUNDS = {
  perMinute: { registration: 60, authorization: 300, clientDocument: 60 },
  requestBytes: 16 * 1024,
  unusedClients: 5000,
  redirectUris: 20,
  nameCharacters: 80,
  keysTried: 5,
};

export function secondsFromNow(seconds: number): string {
  return new Date(Date.now() + seconds * 1000).toISOString();
}

/** Counted in the store, for all replicas together, over the minute from the first attempt. */
export async function isWithinRate(records: OAuthRecords, name: keyof typeof BOUNDS.perMinute): Promise<boolean> {
  await records.removeExpired();
  return (await records.countAttempt(name, secondsFromNow(MINUTE))) <= BOUNDS.perMinute[name];
}
