import envPaths from "env-paths";
import { GalleyError } from "../../shared/errors.ts";
import { Store } from "../../storage/store.ts";
import type { Revision } from "../documents/revision.ts";

export async function openStore(): Promise<Store<Revision>> {
  const folder = process.env.GALLEY_DATA_DIR || envPaths("galley", { suffix: "" }).data;
  try {
    return await Store.open(folder);
  } catch (cause) {
    const message = `The store in ${folder} did not open (${(cause as Error).message}). GALLEY_DATA_DIR names another folder.`;
    throw new GalleyError("internal", message, { cause });
  }
}
