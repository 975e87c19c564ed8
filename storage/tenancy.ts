import type { Kysely } from "kysely";
import type { DocumentKey } from "./document-records.ts";
import type { Tables } from "./schema.ts";
import { Usage, type UsageTables } from "./tenancy-usage.ts";

export interface TenancyTables extends UsageTables {
  /** Links to this document or batch that were made up to this moment no longer work. */
  link_revocations: { workspace: string; id: string; revoked_at: string };
}

/** What is kept about a workspace as a whole: its revoked links, and how much it stores. */
export class Tenancy {
  readonly usage: Usage;
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
    this.usage = new Usage(db);
  }

  async revokeLinks({ workspace, id }: DocumentKey, upTo: Date): Promise<void> {
    const latest = { revoked_at: upTo.toISOString() };
    await this.#db
      .insertInto("link_revocations")
      .values({ workspace, id, ...latest })
      .onConflict((conflict) =>
        conflict
          .columns(["workspace", "id"])
          .doUpdateSet(latest)
          .where("link_revocations.revoked_at", "<", latest.revoked_at),
      )
      .execute();
  }

  /** A batch's link hands over its documents, so it ends with the links of any one of them. */
  async isRevoked({ workspace, id }: DocumentKey, issuedAt: Date): Promise<boolean> {
    const members = this.#db
      .selectFrom("batch_items")
      .select("document_id")
      .where((where) => where.and({ workspace, batch_id: id }));
    const revocation = await this.#db
      .selectFrom("link_revocations")
      .select("id")
      .where("workspace", "=", workspace)
      .where("revoked_at", ">=", issuedAt.toISOString())
      .where((where) => where.or([where("id", "=", id), where("id", "in", members)]))
      .limit(1)
      .executeTakeFirst();
    return revocation !== undefined;
  }
}
