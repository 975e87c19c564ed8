import type { Kysely } from "kysely";
import { LIMITS } from "../shared/limits.ts";
import { withLock } from "./database.ts";
import { Library, ROWS_IN_A_STATEMENT } from "./library.ts";
import type { Tables } from "./schema.ts";

export interface RenderLog {
  /** Ids sort by time. */
  id: string;
  created_at: string;
  status: "success" | "error";
  template_id: string | null;
  template_name: string | null;
  document_id: string | null;
  api_key_id: string | null;
  duration_ms: number;
  size_bytes: number | null;
  error: string | null;
}

export interface LogTables {
  render_logs: RenderLog & { workspace: string };
}

export interface LogFilter {
  limit: number;
  before?: string | undefined;
  status?: RenderLog["status"] | undefined;
  templateId?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

export interface LogTotals {
  renders: number;
  successes: number;
  durationMs: number;
  sizeBytes: number;
}

const WRITE_DELAY_MS = 100;

/** Records wait a moment and are written together, so that no render waits for the disk on their account. */
export class RenderLogs {
  readonly #db: Kysely<Tables>;
  readonly #waiting: LogTables["render_logs"][] = [];
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<unknown> = Promise.resolve();

  constructor(db: Kysely<Tables>) {
    this.#db = db;
  }

  add(workspace: string, record: RenderLog, onFailure: (error: unknown) => void): void {
    this.#waiting.push({ workspace, ...record });
    this.#timer ??= setTimeout(() => this.flush().catch(onFailure), WRITE_DELAY_MS);
  }

  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const writing = this.#written.then(() => this.#write(this.#waiting.splice(0)));
    this.#written = writing.catch(() => undefined);
    return writing;
  }

  async #write(rows: LogTables["render_logs"][]): Promise<void> {
    if (rows.length === 0) return;
    const workspaces = new Set(rows.map(({ workspace }) => workspace));
    await withLock(this.#db, "render-logs", async (db) => {
      await nameTemplates(db, rows);
      while (rows.length > 0) await db.insertInto("render_logs").values(rows.splice(0, ROWS_IN_A_STATEMENT)).execute();
      await db.deleteFrom("render_logs").where("created_at", "<", oldestKept()).execute();
      for (const workspace of workspaces) {
        const own = db.selectFrom("render_logs").select("id").where("workspace", "=", workspace);
        const firstTooMany = own.orderBy("id", "desc").limit(1).offset(LIMITS.logRecords);
        await db.deleteFrom("render_logs").where("workspace", "=", workspace).where("id", "<=", firstTooMany).execute();
      }
    });
  }

  /** Newest first. */
  async list(workspace: string, { limit, before, status, templateId, from, to }: LogFilter): Promise<RenderLog[]> {
    await this.flush();
    let select = this.#db
      .selectFrom("render_logs")
      .selectAll()
      .where((where) => where.and({ workspace, status, template_id: templateId }))
      .where("created_at", ">=", keptSince(from));
    if (before) select = select.where("id", "<", before);
    if (to) select = select.where("created_at", "<=", to);
    const rows = await select.orderBy("id", "desc").limit(limit).execute();
    return rows.map(({ workspace: _workspace, ...record }) => record);
  }

  async totals(workspace: string, from: string | undefined): Promise<LogTotals> {
    await this.flush();
    const rows = await this.#db
      .selectFrom("render_logs")
      .select(({ fn }) => [
        "status",
        fn.countAll().as("count"),
        fn.sum("duration_ms").as("duration"),
        fn.sum("size_bytes").as("size"),
      ])
      .where("workspace", "=", workspace)
      .where("created_at", ">=", keptSince(from))
      .groupBy("status")
      .execute();
    const sum = (name: "count" | "duration" | "size"): number => rows.reduce((all, row) => all + Number(row[name]), 0);
    const successes = Number(rows.find(({ status }) => status === "success")?.count ?? 0);
    return { renders: sum("count"), successes, durationMs: sum("duration"), sizeBytes: sum("size") };
  }
}

/** Gives stored templates their id and name here, so that no render has to look them up. */
async function nameTemplates(db: Kysely<Tables>, rows: LogTables["render_logs"][]): Promise<void> {
  for (const row of rows) {
    const template = row.template_id && (await new Library(db, row.workspace).find(["template"], row.template_id));
    if (template) Object.assign(row, { template_id: template.id, template_name: template.name });
  }
}

function oldestKept(): string {
  return new Date(Date.now() - LIMITS.logDays * 24 * 60 * 60 * 1000).toISOString();
}

function keptSince(from = ""): string {
  return from > oldestKept() ? from : oldestKept();
}
