import { GalleyError } from "../../shared/errors.ts";
import type { RemoteSettings } from "../../storage/backing.ts";
import { StoreError, StoreUnavailable } from "../../storage/errors.ts";
import { Store } from "../../storage/store.ts";
import type { Revision } from "../documents/revision.ts";
import { log } from "../log.ts";
import { storeSettings } from "./store-settings.ts";

const SETTINGS_OF = { database: "GALLEY_DATABASE_URL", bucket: "the GALLEY_S3_* settings" };

/** What the operator is told, or undefined for a fault that is not the store's. */
export function storeFailure(cause: unknown): GalleyError | undefined {
  if (cause instanceof StoreError) return new GalleyError("invalid_input", cause.message, { cause });
  if (!(cause instanceof StoreUnavailable)) return undefined;
  const message = `The ${cause.part} cannot be used (${cause.message}). Check that it is up, and check ${SETTINGS_OF[cause.part]}.`;
  return new GalleyError("internal", message, { cause });
}

export async function openConfigured<Opened>(
  open: (folder: string, remote: RemoteSettings) => Promise<Opened>,
): Promise<Opened> {
  const { folder, ...remote } = storeSettings();
  try {
    return await open(folder, remote);
  } catch (cause) {
    const { message, syscall } = cause as NodeJS.ErrnoException;
    const text =
      remote.databaseUrl && !syscall
        ? `The database did not open (${message}). Check GALLEY_DATABASE_URL, and that its user may make tables.`
        : `The store in ${folder} did not open (${message}). GALLEY_DATA_DIR names another folder.`;
    throw storeFailure(cause) ?? new GalleyError("internal", text, { cause });
  }
}

export async function openStore(): Promise<Store<Revision>> {
  const store = await openConfigured((folder, remote) => Store.open<Revision>(folder, remote));
  store.keepTidy((error) => log.warn({ err: error }, "The store could not be tidied"));
  return store;
}
