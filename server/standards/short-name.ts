import { createHash } from "node:crypto";

export const MAX_NAME_BYTES = 127;

/** What stands in for a name that PDF/A does not allow, such as the anchor of a long heading. */
export function shortName(name: string): string {
  return `galley-${createHash("sha256").update(name).digest("hex").slice(0, 24)}`;
}
