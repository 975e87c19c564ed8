import { GalleyError } from "../../shared/errors.ts";
import type { Access } from "../../storage/access.ts";
import type { Identity } from "../documents/services.ts";
import { noteIdentity } from "../ops/observe.ts";
import { findKey, KEY_PREFIX, useKey } from "./keys.ts";

/** Throws an `unauthorized` GalleyError if the request has no valid key or token. */
export type Authenticate = (request: Request) => Promise<Identity>;

/** Undefined for an access token that is not valid here. */
export type VerifyToken = (token: string) => Promise<Identity | undefined>;

export function bearerOf(request: Request): string | undefined {
  return /^bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** Nothing is cached, so that a revocation holds at once on every replica. */
export function bearerAuthentication(access: Access, verifyToken: VerifyToken): Authenticate {
  const verifyKey: VerifyToken = async (token) => {
    const key = await findKey(access, token);
    return key && useKey(access, key);
  };
  return async (request) => {
    const token = bearerOf(request);
    if (!token) throw new GalleyError("unauthorized", "Sign in, or send a Galley key as Authorization: Bearer KEY.");
    const identity = await (token.startsWith(KEY_PREFIX) ? verifyKey : verifyToken)(token);
    if (identity) {
      noteIdentity(identity);
      return identity;
    }
    const problem = "The key or token is not valid here, has expired or was revoked.";
    throw new GalleyError("unauthorized", `${problem} Sign in again, or use another key.`);
  };
}
