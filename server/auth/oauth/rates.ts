import ipaddr from "ipaddr.js";
import type { OAuthRecords } from "../../../storage/access-oauth.ts";
import { hashOf } from "../keys.ts";
import { BOUNDS, MINUTE, secondsFromNow } from "./limits.ts";

export const CALLER_HEADER = "x-forwarded-for";

type Step = "registration" | "authorization" | "clientDocument";

/** The last address is the one that the proxy saw; a caller can write the others. An IPv6 caller has a whole /64. */
export function callerOf(forwardedFor = ""): string | undefined {
  const last = forwardedFor.slice(forwardedFor.lastIndexOf(",") + 1).trim();
  const withoutPort = /^\[(.+)\]|^([\d.]+):\d+$/.exec(last);
  const text = withoutPort?.[1] ?? withoutPort?.[2] ?? last;
  if (!ipaddr.isValid(text)) return undefined;
  return ipaddr.process(text).toByteArray().slice(0, 8).join(".");
}

/**
 * Counted in the store, for all replicas together, over the minute from the first attempt. What a caller is refused
 * takes nothing from the others. The shared rate still holds where a proxy lets callers name their own address.
 */
export async function isWithinRate(records: OAuthRecords, step: Step, forwardedFor?: string): Promise<boolean> {
  const count = (name: string): Promise<number> => records.countAttempt(name, secondsFromNow(MINUTE));
  const caller = callerOf(forwardedFor);
  await records.removeExpired();
  if (caller && (await count(`${step} ${hashOf(caller)}`)) > BOUNDS.perMinute.oneCaller) return false;
  return (await count(step)) <= BOUNDS.perMinute.allCallers;
}
