// A kill between a new document's blobs and its row leaves blobs that nothing refers to.
import type { Kysely } from "kysely";
import type { Backing } from "./backing.ts";
import type { Blobs } from "./blobs.ts";
import type { DocumentKey } from "./document-records.ts";
import type { Tables } from "./schema.ts";

/** Between sweeps, and the age below which a blob may still be waiting for its row. */
const DAY_MS = 24 * 60 * 60 * 1000;

/** A batch chooses its documents' ids ahead, and may write under one at any time. */
async function isOnRecord(db: Kysely<Tables>, { workspace, id }: DocumentKey): Promise<boolean> {
  const document = db.selectFrom("documents").select("id").where("workspace", "=", workspace).where("id", "=", id);
  const item = db
    .selectFrom("batch_items")
    .select("document_id as id")
    .where((where) => where.and({ workspace, document_id: id }));
  return (await document.unionAll(item).execute()).length > 0;
}

async function isAllOlder(blobs: Blobs, key: DocumentKey, time: number): Promise<boolean> {
  for await (const { modifiedAt } of blobs.list(key)) if (modifiedAt.getTime() >= time) return false;
  return true;
}

/** Removes the blobs of documents that have no record, if all were written before that time. */
export async function sweep({ db, blobs }: Backing, before: number): Promise<void> {
  let last: DocumentKey | undefined;
  for await (const { key } of blobs.list()) {
    if (!key.id.startsWith("doc_") || (key.id === last?.id && key.workspace === last.workspace)) continue;
    last = key;
    if (!(await isOnRecord(db, key)) && (await isAllOlder(blobs, key, before))) await blobs.removeAll(key);
  }
}

/** One process a day does it. */
export async function sweepIfDue(backing: Backing): Promise<void> {
  const { db, now } = backing;
  const turn = await db
    .updateTable("pairing")
    .set({ swept_at: now })
    .where((row) => row(row("swept_at", "+", DAY_MS), "<", now))
    .returning("swept_at")
    .executeTakeFirst();
  if (turn) await sweep(backing, turn.swept_at - DAY_MS);
}
