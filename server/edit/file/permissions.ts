// What the author of an encrypted file allows to those without its owner password (ISO 32000-2, table 22).
import { GalleyError } from "../../../shared/errors.ts";
import type { FileOperation } from "../edit.ts";
import type { Lock } from "./lock.ts";

const [PRINT, MODIFY, COPY, COMMENT, FILL, ASSEMBLE] = [4, 8, 16, 32, 256, 1024];

export const EVERYTHING_ALLOWED = -4;

export type Activity = "commenting" | "filling" | "arranging" | "changing" | "securing";

export function activityOf(type: FileOperation["type"]): Activity {
  switch (type) {
    case "fill":
      return "filling";
    case "rotate_pages":
    case "reorder_pages":
    case "delete_pages":
    case "extract_pages":
    case "append":
      return "arranging";
    case "flatten":
    case "watermark":
    case "metadata":
      return "changing";
    case "encrypt":
    case "decrypt":
      return "securing";
    default:
      return "commenting";
  }
}

/** Any one flag of each group is needed. Changing the encryption could lift any restriction, so it needs them all. */
const NEEDS: Record<Activity | "copying", [words: string, groups: number[]]> = {
  commenting: ["comments", [COMMENT]],
  filling: ["filling in its form", [COMMENT | FILL]],
  arranging: ["changes to its pages", [MODIFY | ASSEMBLE]],
  changing: ["changes to its content", [MODIFY]],
  copying: ["copying its pages into another file", [COPY, MODIFY | ASSEMBLE]],
  securing: ["changes to its encryption", [PRINT, MODIFY, COPY, COMMENT]],
};

export function checkPermission(lock: Lock | undefined, activity: keyof typeof NEEDS): void {
  const [words, groups] = NEEDS[activity];
  if (!lock || lock.isOwner || groups.every((group) => lock.flags & group)) return;
  throw new GalleyError(
    "forbidden",
    `The PDF's author does not allow ${words}. Give its owner (permissions) password as \`password\` to go on.`,
  );
}
