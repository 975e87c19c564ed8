import { createHash, randomBytes } from "node:crypto";
import type { Access, KeyRecord } from "../../storage/access.ts";
import type { Identity } from "../documents/services.ts";

export type Scope = KeyRecord["scope"];

export const KEY_PREFIX = "galley_";

/** What each scope lets its holder do, in words that follow "can". */
export const ABILITIES: Record<Scope, string> = {
  full: "make, read, change, finalize, share and delete every document, and change templates and settings",
  render:
    "make documents, adjust those it made, and read templates and seller details, but not see other documents, finalize, share, delete or change settings",
};

/** Keys and tokens are long and random, so a fast hash hides them as well as a slow one would. */
export function hashOf(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export async function createKey(
  access: Access,
  facts: Pick<KeyRecord, "name" | "workspace" | "scope">,
): Promise<{ id: string; key: string }> {
  const id = `key_${randomBytes(6).toString("hex")}`;
  const key = `${KEY_PREFIX}${randomBytes(24).toString("hex")}`;
  await access.addKey({ ...facts, id, hash: hashOf(key), created_at: new Date().toISOString(), last_used_on: null });
  return { id, key };
}

export function findKey(access: Access, key: string): Promise<KeyRecord | undefined> {
  return access.findKey("hash", hashOf(key));
}

export async function useKey(access: Access, key: KeyRecord): Promise<Identity> {
  const today = new Date().toISOString().slice(0, 10);
  if (key.last_used_on !== today) await access.noteUse(key.id, today);
  return { workspace: key.workspace, scope: key.scope, keyId: key.id };
}
