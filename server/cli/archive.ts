import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { fileSize, plural } from "../../shared/wording.ts";
import { exportStore } from "../../storage/archive/export.ts";
import type { Contents } from "../../storage/archive/format.ts";
import { importStore } from "../../storage/archive/import.ts";
import { type Backing, openBacking } from "../../storage/backing.ts";
import { openConfigured, storeFailure } from "./open-store.ts";
import { storeSettings } from "./store-settings.ts";

async function withBacking<Result>(use: (backing: Backing) => Promise<Result>): Promise<Result> {
  const backing = await openConfigured(openBacking);
  try {
    return await use(backing);
  } catch (cause) {
    const { syscall, message } = cause as NodeJS.ErrnoException;
    throw storeFailure(cause) ?? (syscall ? new GalleyError("internal", `${message}. Nothing was changed.`) : cause);
  } finally {
    await backing.close();
  }
}

function described({ documents, bytes }: Contents): string {
  return `${plural(documents, "document")} (${fileSize(bytes)})`;
}

export async function exportTo(file: string): Promise<void> {
  const { folder, databaseUrl } = storeSettings();
  // Otherwise a scheduled backup that lacks the server's variables would succeed, with nothing in it.
  if (!databaseUrl && !existsSync(join(folder, "galley.db"))) {
    throw invalid(`There is no store in ${folder}. Set GALLEY_DATA_DIR or GALLEY_DATABASE_URL as for the server.`);
  }
  if (existsSync(file)) throw invalid(`${file} exists, and is not replaced. Give a new name.`);
  if (!existsSync(dirname(file))) throw invalid(`There is no folder ${dirname(file)}.`);
  const { damaged, ...contents } = await withBacking((backing) => exportStore(backing, file));
  console.log(`Exported ${described(contents)} to ${file}. It holds the signing secrets, so keep it private.`);
  if (damaged.length === 0) return;
  throw new GalleyError(
    "internal",
    `The archive has everything but ${plural(damaged.length, "stored file")}, missing or altered in the store:\n${damaged.join("\n")}`,
  );
}

export async function importFrom(file: string): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw invalid(`There is no file ${file}.`);
  const contents = await withBacking((backing) => importStore(backing, file));
  console.log(`Imported ${described(contents)}. Restart any server that already runs on this store.`);
}
