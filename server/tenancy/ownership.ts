// A render-only key reaches only what it made. An id says so itself, which needs no record and no read.
import { createHash, randomBytes } from "node:crypto";
import { GalleyError } from "../../shared/errors.ts";
import type { Identity } from "../documents/services.ts";

const MARK_LENGTH = 12;

export function needsFullScope(what: string): GalleyError {
  return new GalleyError("forbidden", `${what} needs the scope "full", and this sign-in has only "render".`);
}

/** What sets a render-only caller's things apart from the rest of the workspace's. Undefined with the full scope. */
export function makerOf({ scope, keyId, subject }: Identity): string | undefined {
  return scope === "render" ? (keyId ?? subject ?? "") : undefined;
}

/** The mark is no secret: nobody chooses an id, and a stored one cannot be made to bear another's mark. */
function marked(stem: string, maker: string): string {
  return stem + createHash("sha256").update(`${stem}:${maker}`).digest("hex").slice(0, MARK_LENGTH);
}

export function newId(kind: "doc" | "file", identity: Identity, digits = randomBytes(10).toString("hex")): string {
  const [stem, maker] = [`${kind}_${digits}`, makerOf(identity)];
  return maker === undefined ? stem : marked(stem, maker);
}

/** The answer is the same whether or not the id exists. */
export function assertMayReach(identity: Identity, id: string): void {
  const maker = makerOf(identity);
  if (maker === undefined || id === marked(id.slice(0, -MARK_LENGTH), maker)) return;
  throw needsFullScope("A document or file that this key did not make");
}
