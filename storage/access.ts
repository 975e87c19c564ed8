import type { Kysely } from "kysely";
import type { Tables } from "./schema.ts";

export type AccessTables = Record<never, never>;

export class Access {
  readonly db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.db = db;
  }
}
