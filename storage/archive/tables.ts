// Copies records between databases of either kind. The tables are those that the migrations make, so a new one is
// included by itself, and another program's tables in the same database are not.
import { type Kysely, sql } from "kysely";
import type { Tables } from "../schema.ts";

type Row = Record<string, unknown>;
type AnyTables = Record<string, Row>;

export interface Table {
  name: string;
  /** The columns of its primary key. */
  key: string[];
}

/** These describe one installation, not what it keeps. */
const LEFT_OUT = /^(kysely_|sqlite_|(locks|pairing|attempts)$)/;
/** Few, since a row can hold a whole template. */
const PAGE = 100;

function untyped(db: Kysely<Tables>): Kysely<AnyTables> {
  return db as unknown as Kysely<AnyTables>;
}

/** In the order in which they were made. */
export async function tablesOf(sqlite: Kysely<Tables>): Promise<Table[]> {
  const { rows } = await sql<{ name: string; key: string }>`
    select name, (select json_group_array(name) from (select name from pragma_table_info(made.name) where pk order by pk)) as key
    from sqlite_master as made where type = 'table' order by rowid`.execute(sqlite);
  return rows.filter(({ name }) => !LEFT_OUT.test(name)).map(({ name, key }) => ({ name, key: JSON.parse(key) }));
}

export async function* pagesOf(db: Kysely<Tables>, { name, key }: Table): AsyncGenerator<Row[]> {
  const columns = sql.join(key.map((column) => sql.ref(column)));
  const first = untyped(db).selectFrom(name).selectAll().orderBy(columns).limit(PAGE);
  for (let rows = await first.execute(); rows.length > 0; ) {
    const after = key.map((column) => rows.at(-1)?.[column]);
    yield rows;
    rows = await first.where(sql<boolean>`(${columns}) > (${sql.join(after)})`).execute();
  }
}

export async function copyTables(tables: Table[], from: Kysely<Tables>, to: Kysely<Tables>): Promise<void> {
  for (const table of tables) {
    for await (const rows of pagesOf(from, table)) await untyped(to).insertInto(table.name).values(rows).execute();
  }
}

/** The first that has a row. A store makes its secrets by merely starting, so they do not count. */
export async function usedTable(db: Kysely<Tables>, tables: Table[]): Promise<string | undefined> {
  for (const { name } of tables) {
    if (name !== "secrets" && (await untyped(db).selectFrom(name).selectAll().limit(1).executeTakeFirst())) return name;
  }
  return undefined;
}
