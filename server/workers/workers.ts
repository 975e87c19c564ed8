import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { errorFromText, GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { builtFile } from "../package-files.ts";
import type * as tasks from "./tasks.ts";
import type { Outcome } from "./thread.ts";

type Tasks = typeof tasks;

/** Runs heavy work in threads, where it blocks no request and a deadline can end it. */
export class Workers {
  #pool: Piscina | undefined;

  warm(): Piscina {
    this.#pool ??= new Piscina({
      filename: pathToFileURL(builtFile("server/workers/thread.js")).href,
      minThreads: 1,
      maxThreads: Math.min(4, Math.ceil(availableParallelism() / 2)),
      idleTimeout: 60_000,
    });
    return this.#pool;
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), LIMITS.renderMs);
    try {
      const outcome: Outcome<Awaited<ReturnType<Tasks[Name]>>> = await this.warm().run(
        { name, input },
        { signal: deadline.signal },
      );
      if ("refusal" in outcome) throw errorFromText(outcome.refusal);
      return outcome.result;
    } catch (error) {
      if (!deadline.signal.aborted) throw error;
      throw new GalleyError("timeout", "The document is too heavy to process in time. Simplify or split it.");
    } finally {
      clearTimeout(timer);
    }
  }

  async close(): Promise<void> {
    await this.#pool?.destroy();
  }
}
