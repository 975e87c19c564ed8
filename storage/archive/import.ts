// The whole archive is checked before anything is written, and the records arrive last, in one transaction.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile } from "node:fs/promises";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";
import type { Kysely } from "kysely";
import { extract } from "tar-stream";
import type { Backing } from "../backing.ts";
import { gather } from "../blobs.ts";
import { withLock } from "../database.ts";
import { StoreError } from "../errors.ts";
import { MIGRATIONS, type Tables } from "../schema.ts";
import { openSqlite } from "../sqlite.ts";
import {
  type Contents,
  FORMAT,
  MANIFEST,
  type Manifest,
  parseBlobEntry,
  RECORDS,
  SEAL,
  Seal,
  withScratchFile,
} from "./format.ts";
import { copyTables, type Table, tablesOf, usedTable } from "./tables.ts";

const WRITES_AT_ONCE = 4;

type Entry = AsyncIterable<Uint8Array> & { header: { name: string; size: number } };

function entriesOf(file: string): AsyncIterable<Entry> {
  // A failure reaches whoever reads the entries.
  const entries = extract();
  pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), entries as never, () => undefined);
  return entries as AsyncIterable<Entry>;
}

function assertReadable({ format, schema }: Manifest): void {
  if (format === FORMAT && schema in MIGRATIONS) return;
  throw new StoreError("The archive was made by a newer Galley. Upgrade this one. Nothing was imported.");
}

/** Checks every entry and the seal, and leaves the records at `recordsPath`. */
async function verify(file: string, recordsPath: string): Promise<void> {
  const seal = new Seal();
  let isArchive = false;
  let fault = "it is cut short";
  try {
    for await (const entry of entriesOf(file)) {
      const { name } = entry.header;
      if (!isArchive && name !== MANIFEST) break;
      isArchive = true;
      if (name === SEAL) {
        if ((await text(entry)) === seal.finish()) return;
        fault = "its contents do not match its seal";
        break;
      }
      const hash = createHash("sha256");
      for await (const chunk of entry) {
        hash.update(chunk);
        if (name === RECORDS) await appendFile(recordsPath, chunk);
        if (name === MANIFEST) assertReadable(JSON.parse(Buffer.from(chunk).toString()));
      }
      seal.add(name, hash.digest("hex"));
    }
  } catch (error) {
    if (error instanceof StoreError || (error as NodeJS.ErrnoException).syscall) throw error;
    fault = "it is cut short or was changed";
  }
  const problem = isArchive ? `is damaged: ${fault}` : "is not an archive that galley export made";
  throw new StoreError(`${file} ${problem}. Nothing was imported.`);
}

async function assertEmpty(db: Kysely<Tables>, tables: Table[]): Promise<void> {
  const used = await usedTable(db, tables);
  if (!used) return;
  throw new StoreError(
    `This store is not empty: it has ${used.replaceAll("_", " ")}. Import into a new GALLEY_DATA_DIR, or a new database and prefix.`,
  );
}

async function writeBlobs({ blobs }: Backing, file: string): Promise<Omit<Contents, "documents">> {
  const counts = { blobs: 0, bytes: 0 };
  const writes: Promise<void>[] = [];
  try {
    for await (const entry of entriesOf(file)) {
      const blob = parseBlobEntry(entry.header.name);
      if (!blob) {
        for await (const _chunk of entry);
        continue;
      }
      const bytes = await gather(entry, entry.header.size);
      const write = blobs.write(blob.key, new Map([[blob.name, bytes]]));
      // It is awaited in its turn, and may fail before then.
      write.catch(() => undefined);
      if (writes.push(write) >= WRITES_AT_ONCE) await writes.shift();
      counts.blobs++;
      counts.bytes += bytes.length;
    }
    await Promise.all(writes);
    return counts;
  } finally {
    await Promise.allSettled(writes);
  }
}

export function importStore(target: Backing, file: string): Promise<Contents> {
  return withScratchFile(target.folder, async (path) => {
    await verify(file, path);
    // Opening them migrates them.
    const { db: records } = await openSqlite(path);
    try {
      const tables = await tablesOf(records);
      await assertEmpty(target.db, tables);
      const counts = await writeBlobs(target, file);
      await withLock(target.db, "import", async (db) => {
        await assertEmpty(db, tables);
        await db.deleteFrom("secrets").execute();
        await copyTables(tables, records, db);
      });
      const kept = records.selectFrom("documents").where("deleted_at", "is", null);
      const { documents } = await kept
        .select(({ fn }) => fn.countAll<number>().as("documents"))
        .executeTakeFirstOrThrow();
      return { documents, ...counts };
    } finally {
      await records.destroy();
    }
  });
}
