import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Kysely, sql } from "kysely";
import { type Pack, pack } from "tar-stream";
import type { Backing } from "../backing.ts";
import { isNamedByHash, unlessMissing } from "../blobs.ts";
import type { DocumentKey } from "../document-records.ts";
import { blobName } from "../file-blobs.ts";
import { MIGRATIONS, type Tables } from "../schema.ts";
import { openSqlite } from "../sqlite.ts";
import { flushFolder } from "../whole-file.ts";
import {
  blobEntry,
  type Contents,
  FORMAT,
  MANIFEST,
  type Manifest,
  RECORDS,
  SEAL,
  Seal,
  withScratchFile,
} from "./format.ts";
import { copyTables, pagesOf, tablesOf } from "./tables.ts";

const READS_AT_ONCE = 4;
const LONG_AGO = new Date(0).toISOString();

export interface Exported extends Contents {
  /** The blobs that the store has lost, or that no longer match their hash. The archive has all the rest. */
  damaged: string[];
}

interface Owner {
  table: "documents" | "files";
  key: DocumentKey;
}

/** The copy of the records at one moment, and the store, which goes on changing. */
interface Sources {
  snapshot: Kysely<Tables>;
  live: Backing;
}

async function* ownersIn(snapshot: Kysely<Tables>): AsyncGenerator<Owner> {
  for (const table of ["documents", "files"] as const) {
    for await (const rows of pagesOf(snapshot, { name: table, key: ["workspace", "id"] })) {
      for (const { workspace, id } of rows) yield { table, key: { workspace, id } as DocumentKey };
    }
  }
}

/** A deletion marks the record before it removes a blob. */
async function isKept(db: Kysely<Tables>, { table, key }: Owner): Promise<boolean> {
  const isCurrent =
    table === "documents"
      ? sql<boolean>`deleted_at is null`
      : sql<boolean>`(expires_at is null or expires_at > ${new Date().toISOString()})`;
  return (
    (
      await db
        .selectFrom(table)
        .select("id")
        .where((where) => where.and(key))
        .where(isCurrent)
        .execute()
    ).length > 0
  );
}

/** Every revision's PDF, or a file's content. */
async function neededBy(snapshot: Kysely<Tables>, { table, key: { workspace, id } }: Owner): Promise<string[]> {
  const query =
    table === "documents"
      ? sql<{
          name: string | null;
        }>`select body ->> 'pdf' as name from revisions where workspace = ${workspace} and document_id = ${id}`
      : sql<{
          name: string | null;
        }>`select content ->> 'blob' as name from files where workspace = ${workspace} and id = ${id}`;
  return (await query.execute(snapshot)).rows.flatMap(({ name }) => name ?? []);
}

async function namesOf({ snapshot, live }: Sources, owner: Owner): Promise<string[]> {
  const names = new Set(await neededBy(snapshot, owner));
  for await (const { name } of live.blobs.list(owner.key)) if (!name.endsWith(".partial")) names.add(name);
  return [...names];
}

class Writer {
  readonly tar: Pack = pack();
  readonly #seal = new Seal();

  async add(name: string, size: number, content: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<void> {
    const hash = createHash("sha256");
    const hashed = async function* (): AsyncGenerator<Uint8Array> {
      for await (const chunk of content) {
        hash.update(chunk);
        yield chunk;
      }
    };
    await pipeline(hashed, this.tar.entry({ name, size, mode: 0o600 }));
    this.#seal.add(name, hash.digest("hex"));
  }

  finish(): void {
    this.tar.entry({ name: SEAL, mode: 0o600 }, this.#seal.finish());
    this.tar.finalize();
  }
}

async function addBlobs(writer: Writer, sources: Sources): Promise<Exported> {
  const { snapshot, live } = sources;
  const result: Exported = { documents: 0, blobs: 0, bytes: 0, damaged: [] };
  for await (const owner of ownersIn(snapshot)) {
    const { table, key } = owner;
    const damaged: string[] = [];
    const read = async (name: string) => ({ name, bytes: await live.blobs.read(key, name).catch(unlessMissing) });
    for await (const { name, bytes } of Readable.from(await namesOf(sources, owner)).map(read, {
      concurrency: READS_AT_ONCE,
    })) {
      if (!bytes || (isNamedByHash(name) && blobName(bytes) !== name)) {
        damaged.push(blobEntry(key, name));
        continue;
      }
      await writer.add(blobEntry(key, name), bytes.length, [bytes]);
      result.blobs++;
      result.bytes += bytes.length;
    }
    if (await isKept(live.db, owner)) {
      result.damaged.push(...damaged);
      if (table === "documents") result.documents++;
      continue;
    }
    // It was deleted meanwhile and may have lost blobs. The store that takes the archive finishes the deletion.
    const mark = table === "documents" ? { deleted_at: LONG_AGO } : { expires_at: LONG_AGO };
    await snapshot
      .updateTable(table)
      .set(mark)
      .where((where) => where.and(key))
      .execute();
  }
  return result;
}

async function fill(writer: Writer, live: Backing, path: string): Promise<Exported> {
  const manifest: Manifest = {
    format: FORMAT,
    schema: Object.keys(MIGRATIONS).at(-1) ?? "",
    created_at: new Date().toISOString(),
  };
  const head = Buffer.from(JSON.stringify(manifest));
  await writer.add(MANIFEST, head.length, [head]);
  const { db: snapshot } = await openSqlite(path);
  let result: Exported;
  try {
    const tables = await tablesOf(snapshot);
    const moment = live.db.transaction().setIsolationLevel("repeatable read").setAccessMode("read only");
    await moment.execute((from) => snapshot.transaction().execute((to) => copyTables(tables, from, to)));
    result = await addBlobs(writer, { snapshot, live });
    // Moves the log into the file itself.
    await sql`pragma journal_mode = delete`.execute(snapshot);
  } finally {
    await snapshot.destroy();
  }
  await writer.add(RECORDS, (await stat(path)).size, createReadStream(path));
  writer.finish();
  return result;
}

/** The store may be in use. The file gets its name only once it is whole. */
export async function exportStore(live: Backing, file: string): Promise<Exported> {
  const partial = `${file}.${randomUUID()}.partial`;
  const writer = new Writer();
  const writing = pipeline(writer.tar, createWriteStream(partial, { mode: 0o600, flush: true }));
  const filling = withScratchFile(live.folder, (path) => fill(writer, live, path));
  try {
    const [, result] = await Promise.all([writing, filling]);
    await rename(partial, file);
    await flushFolder(dirname(file));
    return result;
  } finally {
    writer.tar.destroy();
    await Promise.allSettled([writing, filling]);
    await rm(partial, { force: true });
  }
}
