// Under scripts/with-services.js, each data folder stands for a database and an S3 prefix of its own.
import { createHash } from "node:crypto";
import { storeSettings } from "../../server/cli/store-settings.ts";
import { openBacking } from "../../storage/backing.ts";
import { Store } from "../../storage/store.ts";

export const SERVICES = process.env.GALLEY_TEST_SERVICES && JSON.parse(process.env.GALLEY_TEST_SERVICES);

export type Kind = "embedded" | "services";

/** The kind that test servers use. */
export const KIND: Kind = SERVICES ? "services" : "embedded";
export const KINDS: Kind[] = SERVICES ? ["embedded", "services"] : ["embedded"];

export async function administer(statement: string) {
  const { Client } = await import("pg");
  const client = new Client(`${SERVICES.postgres}/postgres`);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

const made = new Map<string, Promise<unknown>>();

/** The variables that select the folder's store. */
export async function storeEnv(dataDir: string, kind = KIND): Promise<Record<string, string>> {
  if (kind === "embedded") return { GALLEY_DATA_DIR: dataDir };
  const name = `test_${createHash("sha256").update(dataDir).digest("hex").slice(0, 16)}`;
  if (!made.has(name)) made.set(name, administer(`create database ${name}`));
  await made.get(name);
  return {
    ...SERVICES.s3,
    GALLEY_S3_PREFIX: name,
    GALLEY_DATABASE_URL: `${SERVICES.postgres}/${name}`,
    GALLEY_DATA_DIR: dataDir,
  };
}

export async function openTestStore(dataDir: string, kind = KIND) {
  return Store.open(dataDir, storeSettings(await storeEnv(dataDir, kind)));
}

export async function openTestBacking(dataDir: string, kind = KIND) {
  return openBacking(dataDir, storeSettings(await storeEnv(dataDir, kind)));
}

/** The names of the blobs under each document's or file's id. */
export async function storedBlobs(dataDir: string, kind = KIND) {
  const backing = await openTestBacking(dataDir, kind);
  const names: Record<string, string[]> = {};
  for await (const { key, name } of backing.blobs.list()) {
    if (key.workspace !== ".galley") names[key.id] = [...(names[key.id] ?? []), name];
  }
  await backing.close();
  return names;
}
