import type { Kysely } from "kysely";
import { indexable, takeLock, withLock } from "./database.ts";
import type { DocumentKey } from "./document-records.ts";
import type { Tables } from "./schema.ts";

export interface NumberClaim {
  /** A number is final only once within its scope. */
  scope: string;
  number: string;
  /** Present if the number came from a counter, which then moves past it. */
  counter?: { series: string; count: number };
}

function folded(number: string): string {
  return indexable(number.normalize("NFKC").toLowerCase());
}

async function writeCounter(db: Kysely<Tables>, counter: Tables["counters"]): Promise<void> {
  await db
    .insertInto("counters")
    .values(counter)
    .onConflict((conflict) => conflict.columns(["workspace", "series"]).doUpdateSet({ next: counter.next }))
    .execute();
}

/** Final documents' numbers, and the counters that they come from. */
export class Numbers {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  async holderOf(workspace: string, scope: string, number: string): Promise<string | undefined> {
    const row = await this.#db
      .selectFrom("numbers")
      .select("document_id")
      .where((where) => where.and({ workspace, scope, number: folded(number) }))
      .executeTakeFirst();
    return row?.document_id;
  }

  async nextCount(workspace: string, series: string): Promise<number> {
    const row = await this.#db
      .selectFrom("counters")
      .select("next")
      .where((where) => where.and({ workspace, series }))
      .executeTakeFirst();
    return row?.next ?? 1;
  }

  setNextCount(workspace: string, series: string, next: number): Promise<void> {
    return withLock(this.#db, `numbers/${workspace}`, (db) => writeCounter(db, { workspace, series, next }));
  }

  /** False if the number, or its place in the count, is taken. Call it in the transaction that stores the revision. */
  async claim({ workspace, id }: DocumentKey, { scope, number, counter }: NumberClaim): Promise<boolean> {
    await takeLock(this.#db, `numbers/${workspace}`);
    if (counter && (await this.nextCount(workspace, counter.series)) > counter.count) return false;
    const { numInsertedOrUpdatedRows } = await this.#db
      .insertInto("numbers")
      .values({ workspace, scope, number: folded(number), document_id: id })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    if (!numInsertedOrUpdatedRows) return false;
    if (counter) await writeCounter(this.#db, { workspace, series: counter.series, next: counter.count + 1 });
    return true;
  }
}
