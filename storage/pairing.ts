// Records and blobs belong together. A mark among the blobs says whose they are, so that a replica with a folder of
// its own, or a mistyped prefix, is refused before it stores what the others cannot read.
import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import { type Blobs, unlessMissing } from "./blobs.ts";
import { withLock } from "./database.ts";
import { StoreError } from "./errors.ts";
import type { Tables } from "./schema.ts";

export interface PairingTables {
  /** One row. */
  pairing: { id: string; is_marked: number; swept_at: number };
}

const MARK = { workspace: ".galley", id: "store" };

function findPairing(db: Kysely<Tables>): Promise<Tables["pairing"] | undefined> {
  return db.selectFrom("pairing").selectAll().executeTakeFirst();
}

async function beginPairing(db: Kysely<Tables>): Promise<Tables["pairing"]> {
  const row = { id: randomUUID(), is_marked: 0, swept_at: Date.now() };
  return (await findPairing(db)) ?? db.insertInto("pairing").values(row).returningAll().executeTakeFirstOrThrow();
}

/** `place` names the folder or the bucket. Each step can be repeated, so a kill between two does no harm. */
export async function pair(db: Kysely<Tables>, blobs: Blobs, place: string): Promise<void> {
  const { id, is_marked: isMarked } = (await findPairing(db)) ?? (await withLock(db, "pairing", beginPairing));
  const mark = (await blobs.read(MARK, "id").catch(unlessMissing))?.toString();
  if (mark !== undefined && mark !== id) {
    throw new StoreError(`The files in ${place} belong to another database. Use that database, or an empty place.`);
  }
  if (mark === undefined && isMarked) {
    throw new StoreError(
      `This database's files are not in ${place}. All replicas need the same GALLEY_S3_* settings, or one shared folder. To move a store, use galley export and galley import.`,
    );
  }
  if (isMarked) return;
  // Of two replicas that start together with different places, the second waits here and is then refused.
  const wasFirst = await withLock(db, "pairing", async (transaction) => {
    if ((await findPairing(transaction))?.is_marked) return false;
    await blobs.write(MARK, new Map([["id", Buffer.from(id)]]));
    await transaction.updateTable("pairing").set({ is_marked: 1 }).execute();
    return true;
  });
  if (!wasFirst) await pair(db, blobs, place);
}

export async function checkPairing(db: Kysely<Tables>, blobs: Blobs): Promise<void> {
  const [pairing, mark] = await Promise.all([findPairing(db), blobs.read(MARK, "id")]);
  if (pairing?.id !== mark.toString()) throw new StoreError("The database and the files no longer belong together.");
}
