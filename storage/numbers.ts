import type { Kysely } from "kysely";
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
  return number.normalize("NFKC").toLowerCase();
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

  async setNextCount(workspace: string, series: string, next: number): Promise<void> {
    await this.#db
      .insertInto("counters")
      .values({ workspace, series, next })
      .onConflict((conflict) => conflict.columns(["workspace", "series"]).doUpdateSet({ next }))
      .execute();
  }

  /** False if the number, or its place in the count, is taken. Call it in the transaction that stores the revision. */
  async claim({ workspace, id }: DocumentKey, { scope, number, counter }: NumberClaim): Promise<boolean> {
    if (counter && (await this.nextCount(workspace, counter.series)) > counter.count) return false;
    const { numInsertedOrUpdatedRows } = await this.#db
      .insertInto("numbers")
      .values({ workspace, scope, number: folded(number), document_id: id })
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    if (!numInsertedOrUpdatedRows) return false;
    if (counter) await this.setNextCount(workspace, counter.series, counter.count + 1);
    return true;
  }
}
