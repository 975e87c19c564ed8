export const MINUTE = 60;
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

/** What strangers can make the server do. */
export const BOUNDS = {
  /** Of each `Step`. */
  perMinute: { oneCaller: 30, allCallers: 300 },
  requestBytes: 16 * 1024,
  unusedClients: 5000,
  redirectUris: 20,
  nameCharacters: 80,
  keysTried: 5,
};

export function secondsFromNow(seconds: number): string {
  return new Date(Date.now() + seconds * 1000).toISOString();
}
