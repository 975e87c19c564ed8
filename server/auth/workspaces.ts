import { invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { Access } from "../../storage/access.ts";
import { DEFAULT_WORKSPACE } from "../documents/services.ts";

// A name becomes a folder, on Windows too, and a part of a link's token.
const NAME = /^[a-z0-9][a-z0-9_-]{0,63}$/i;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Makes the workspace if it is new, and says whether it was. */
export async function ensureWorkspace(access: Access, name: string): Promise<boolean> {
  if (!NAME.test(name)) {
    const rule = 'up to 64 letters (a to z), digits, "-" and "_", starting with a letter or digit';
    throw invalid(`${quote(name)} cannot name a workspace. Use ${rule}.`);
  }
  if (WINDOWS_DEVICE.test(name)) throw invalid(`${quote(name)} cannot name a folder on Windows. Choose another name.`);
  const stored =
    name.toLowerCase() === DEFAULT_WORKSPACE
      ? { name: DEFAULT_WORKSPACE, isNew: false }
      : await access.addWorkspace(name);
  if (stored.name !== name) {
    const wayOut = "Spell it that way to join it, or choose another name.";
    throw invalid(`${quote(name)} differs only in case from the workspace ${quote(stored.name)}. ${wayOut}`);
  }
  return stored.isNew;
}
