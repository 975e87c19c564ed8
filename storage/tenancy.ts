import type { Kysely } from "kysely";
import type { Tables } from "./schema.ts";

export type TenancyTables = Record<never, never>;

export class Tenancy {
  readonly db: Kysely<Tables>;

  constructor(db: Kysely<Tables>) {
    this.db = db;
  }
}
