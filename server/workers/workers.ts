import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { errorFromText, GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { builtFile } from "../package-files.ts";
import { FairQueue } from "../tenancy/fair-queue.ts";
import type * as tasks from "./tasks.ts";
import type { Outcome } from "./thread.ts";

type Tasks = typeof tasks;

/** What a render waits for. These have threads of their own, so that no opened PDF can hold a render up. */
const PRINTING: ReadonlySet<keyof Tasks> = new Set([
  "markdownToHtml",
  "readVariables",
  "fillTemplate",
  "surveyPdf",
  "finishAndCheck",
] as const);

const PRINTING_THREADS = Math.min(4, Math.ceil(availableParallelism() / 2));
/** At least two, so that one heavy page does not hold up the others. A thread starts only when all are busy. */
const OTHER_THREADS = Math.max(2, PRINTING_THREADS);

/** A WebAssembly error loses its class on the way between threads, but not its stack. */
function isTrap(error: unknown): boolean {
  return error instanceof Error && Boolean(error.stack?.startsWith("RuntimeError"));
}

/** What all workspaces share. */
interface Threads {
  pool?: Piscina | undefined;
  printing: FairQueue;
  others: FairQueue;
}

/** Runs heavy work in threads, where it blocks no request and a deadline can end it. */
export class Workers {
  readonly #threads: Threads;
  #workspace = "";

  constructor(threads: Threads = { printing: new FairQueue(PRINTING_THREADS), others: new FairQueue(OTHER_THREADS) }) {
    this.#threads = threads;
  }

  /** The same threads, for work that takes this workspace's turns. */
  for(workspace: string): Workers {
    const workers = new Workers(this.#threads);
    workers.#workspace = workspace;
    return workers;
  }

  warm(): Piscina {
    this.#threads.pool ??= new Piscina({
      filename: pathToFileURL(builtFile("server/workers/thread.js")).href,
      minThreads: 1,
      // Each queue keeps a place for a workspace that has none.
      maxThreads: PRINTING_THREADS + OTHER_THREADS + 2,
      idleTimeout: 60_000,
    });
    return this.#threads.pool;
  }

  run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const { printing, others } = this.#threads;
    return (PRINTING.has(name) ? printing : others).add(this.#workspace, () => this.#runNow(name, input));
  }

  async #runNow<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const pool = this.warm();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), LIMITS.renderMs);
    try {
      const outcome: Outcome<Awaited<ReturnType<Tasks[Name]>>> = await pool.run(
        { name, input },
        { signal: deadline.signal },
      );
      if ("refusal" in outcome) throw errorFromText(outcome.refusal);
      return outcome.result;
    } catch (error) {
      if (isTrap(error)) throw this.#replace(pool, error);
      if (!deadline.signal.aborted) throw error;
      throw new GalleyError("timeout", "The document is too heavy to process in time. Simplify or split it.");
    } finally {
      clearTimeout(timer);
    }
  }

  /** After a trap PDFium's memory cannot be trusted. The old threads finish what they have, and end. */
  #replace(pool: Piscina, cause: unknown): GalleyError {
    if (this.#threads.pool === pool) {
      this.#threads.pool = undefined;
      pool.close().catch(() => undefined);
    }
    return new GalleyError("internal", "This part of the PDF is damaged or too heavy to process.", { cause });
  }

  async close(): Promise<void> {
    await this.#threads.pool?.destroy();
  }
}
