import type { ExpressionBuilder, ExpressionWrapper, Kysely, SqlBool } from "kysely";
import type { AccessTables } from "./access.ts";
import type { Tables } from "./schema.ts";

export type OAuthRecord = AccessTables["oauth_records"];

export type OAuthKey = Pick<OAuthRecord, "kind" | "id">;

type Builder = ExpressionBuilder<Tables, "oauth_records">;

const now = (): string => new Date().toISOString();

function is({ kind, id }: OAuthKey): (where: Builder) => ExpressionWrapper<Tables, "oauth_records", SqlBool> {
  return (where) => where.and({ kind, id });
}

/** The authorization server's state: clients, sign-ins under way, grants and tokens. All of it expires. */
export class OAuthRecords {
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  /** Saving a record again changes only its body. */
  async save(record: Omit<OAuthRecord, "consumed_at">): Promise<void> {
    await this.#db
      .insertInto("oauth_records")
      .values(record)
      .onConflict((conflict) => conflict.columns(["kind", "id"]).doUpdateSet({ body: record.body }))
      .execute();
  }

  find(key: OAuthKey): Promise<OAuthRecord | undefined> {
    const record = this.#db.selectFrom("oauth_records").selectAll().where(is(key));
    return record.where("expires_at", ">", now()).executeTakeFirst();
  }

  /** True for one caller only, however many processes ask at once. */
  async consume(key: OAuthKey): Promise<boolean> {
    const update = this.#db.updateTable("oauth_records").set({ consumed_at: now() }).where(is(key));
    return (await update.where("consumed_at", "is", null).executeTakeFirstOrThrow()).numUpdatedRows > 0n;
  }

  /** Marks a record as used and gives it a new life. One that was removed stays removed. */
  async keep(key: OAuthKey, until: string): Promise<void> {
    const change = { consumed_at: now(), expires_at: until };
    await this.#db.updateTable("oauth_records").set(change).where(is(key)).execute();
  }

  async remove(key: OAuthKey): Promise<void> {
    await this.#db.deleteFrom("oauth_records").where(is(key)).execute();
  }

  async removeGrant(grantId: string): Promise<void> {
    await this.#db.deleteFrom("oauth_records").where("grant_id", "=", grantId).execute();
  }

  /** Leaves only the newest of the records of one kind that were never used. */
  async trimUnused(kind: string, count: number): Promise<void> {
    const newest = this.#db
      .selectFrom("oauth_records")
      .select("id")
      .where("kind", "=", kind)
      .where("consumed_at", "is", null)
      .orderBy("expires_at", "desc")
      .limit(count);
    const unused = this.#db.deleteFrom("oauth_records").where("kind", "=", kind).where("consumed_at", "is", null);
    await unused.where("id", "not in", newest).execute();
  }

  /** Returns how many attempts there have been under this name, with this one. */
  async countAttempt(name: string, until: string): Promise<number> {
    const { count } = await this.#db
      .insertInto("attempts")
      .values({ name, count: 1, expires_at: until })
      .onConflict((conflict) =>
        conflict.column("name").doUpdateSet((row) => ({ count: row("attempts.count", "+", 1) })),
      )
      .returning("count")
      .executeTakeFirstOrThrow();
    return count;
  }

  async removeExpired(): Promise<void> {
    for (const table of ["oauth_records", "attempts"] as const) {
      await this.#db.deleteFrom(table).where("expires_at", "<=", now()).execute();
    }
  }
}
