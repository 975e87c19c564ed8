import type { Kysely } from "kysely";
import { OAuthRecords } from "./access-oauth.ts";
import type { Tables } from "./schema.ts";

export interface KeyRecord {
  id: string;
  hash: string;
  name: string;
  workspace: string;
  scope: "full" | "render";
  created_at: string;
  last_used_on: string | null;
}

export interface AccessTables {
  /** Every workspace but the default one, which always exists. */
  workspaces: { folded_name: string; name: string };
  api_keys: KeyRecord;
  oauth_records: {
    kind: string;
    id: string;
    body: string;
    grant_id: string | null;
    key_id: string | null;
    consumed_at: string | null;
    expires_at: string;
  };
  attempts: { name: string; count: number; expires_at: string };
}

/** Workspaces and their keys. */
export class Access {
  readonly oauth: OAuthRecords;
  readonly #db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.#db = db;
    this.oauth = new OAuthRecords(db);
  }

  async workspaces(): Promise<string[]> {
    const rows = await this.#db.selectFrom("workspaces").select("name").orderBy("folded_name").execute();
    return rows.map(({ name }) => name);
  }

  /** Returns the name as it was first spelled, which may differ from this one in case. */
  async addWorkspace(name: string): Promise<{ name: string; isNew: boolean }> {
    const folded = name.toLowerCase();
    const stored = this.#db.selectFrom("workspaces").select("name").where("folded_name", "=", folded);
    const known = await stored.executeTakeFirst();
    if (known) return { ...known, isNew: false };
    await this.#db
      .insertInto("workspaces")
      .values({ folded_name: folded, name })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return { ...(await stored.executeTakeFirstOrThrow()), isNew: true };
  }

  async addKey(key: KeyRecord): Promise<void> {
    await this.#db.insertInto("api_keys").values(key).execute();
  }

  keys(): Promise<KeyRecord[]> {
    return this.#db.selectFrom("api_keys").selectAll().orderBy("created_at").execute();
  }

  findKey(by: "id" | "hash", value: string): Promise<KeyRecord | undefined> {
    return this.#db.selectFrom("api_keys").selectAll().where(by, "=", value).executeTakeFirst();
  }

  async noteUse(id: string, day: string): Promise<void> {
    await this.#db.updateTable("api_keys").set({ last_used_on: day }).where("id", "=", id).execute();
  }

  /** Also removes every grant and token that was made with it. */
  removeKey(id: string): Promise<void> {
    return this.#db.transaction().execute(async (db) => {
      await db.deleteFrom("api_keys").where("id", "=", id).execute();
      await db.deleteFrom("oauth_records").where("key_id", "=", id).execute();
    });
  }
}
