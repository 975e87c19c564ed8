import {
  type ColumnDefinitionNode,
  DataTypeNode,
  Kysely,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  RawNode,
  sql,
} from "kysely";
import pg from "pg";
import { type Database, migrate, storable } from "./database.ts";
import { StoreError, StoreUnavailable } from "./errors.ts";
import type { Tables } from "./schema.ts";

const CONNECT_MS = 10_000;
const QUERY_MS = 30_000;
/** A replica that hangs or is cut off in a transaction loses its locks after this long. */
const IDLE_TRANSACTION_MS = 20_000;
/** Lost connections, exhausted resources, shutdowns, and a server that has become a standby. */
const OUTAGE_CODES = /^(08|53|57|25006|25P03)/;

/** As in SQLite, text sorts by its bytes whatever the database's locale, and integers have 64 bits. */
const COLUMN_TYPES: Record<string, string> = { text: 'text collate "C"', integer: "bigint" };

class Compiler extends PostgresQueryCompiler {
  protected override visitColumnDefinition(node: ColumnDefinitionNode): void {
    const type = DataTypeNode.is(node.dataType) && COLUMN_TYPES[node.dataType.dataType];
    super.visitColumnDefinition(type ? { ...node, dataType: RawNode.createWithSql(type) } : node);
  }

  protected override addParameter(parameter: unknown): void {
    super.addParameter(storable(parameter));
  }
}

/** Tells an outage from a faulty query, and keeps a connection that met one out of the pool. */
async function borrow(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect().catch((error) => {
    throw new StoreUnavailable("database", error);
  });
  let outage: StoreUnavailable | undefined;
  const query = async (text: string, values: unknown[]): Promise<pg.QueryResult> => {
    if (outage) throw outage;
    return client.query(text, values).catch((error) => {
      if (error instanceof pg.DatabaseError && !OUTAGE_CODES.test(error.code ?? "")) throw error;
      outage = new StoreUnavailable("database", error);
      throw outage;
    });
  };
  return { query: query as unknown as PostgresPoolClient["query"], release: () => client.release(outage) };
}

function connect(url: string, isPatient: boolean): Kysely<Tables> {
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const connections = new pg.Pool({
    connectionString: url,
    fallback_application_name: "galley",
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
    types,
    ...(!isPatient && {
      query_timeout: QUERY_MS,
      onConnect: (client) => client.query(`set idle_in_transaction_session_timeout = ${IDLE_TRANSACTION_MS}`),
    }),
  });
  // Unheard, these events would end the process. The query that needs the connection reports the fault.
  const ignore = (): void => undefined;
  connections.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  const pool: PostgresPool = { connect: () => borrow(connections), end: () => connections.end() };
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => new PostgresDriver({ pool }),
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new Compiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
  });
}

async function prepare(db: Kysely<Tables>): Promise<void> {
  const { schema, encoding } = await db
    .selectNoFrom([
      sql<string | null>`current_schema()`.as("schema"),
      sql<string>`current_setting('server_encoding')`.as("encoding"),
    ])
    .executeTakeFirstOrThrow();
  if (encoding !== "UTF8") throw new StoreError(`The database's encoding is ${encoding}. Make one with UTF8.`);
  if (!schema) throw new StoreError("The database has no schema on its search path. Make one.");
  await migrate(db, schema);
}

export async function openPostgres(url: string): Promise<Database> {
  // A migration may take any time, and so may the wait for another replica's.
  const patient = connect(url, true);
  await prepare(patient).finally(() => patient.destroy());
  return { db: connect(url, false), now: sql`(extract(epoch from clock_timestamp()) * 1000)::bigint` };
}
