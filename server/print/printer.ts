import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { mapSides } from "../../shared/paper.ts";
import type { Workers } from "../workers/workers.ts";
import type { Printed, PrintJob } from "./job.ts";
import { type Lettered, Letterer, type LetteringJob } from "./letterer.ts";
import { printDocument } from "./print-document.ts";
import { finishProof, type Proof } from "./proof.ts";
import { mayRunScript } from "./scripts.ts";
import { TabPool } from "./tab-pool.ts";

const REHEARSALS = 6;
const REHEARSAL: PrintJob = {
  html: `<html lang="en"><body style="font-family: sans-serif"><h1>Galley</h1><table>${"<tr><td>Rehearsal of a line<td>1,234.50".repeat(80)}`,
  allowsScripts: false,
  dressing: { style: {}, fallbackTitle: "" },
  margins: mapSides(() => undefined),
  clock: { time: "", timeZone: "" },
  loadAsset: async () => ({ failure: "a rehearsal loads nothing" }),
  isDraft: false,
};

export interface PrinterLimits {
  concurrency: number;
  queued: number;
  renderMs: number;
}

/** Takes print jobs in turn, under a deadline that includes the wait. */
export class Printer {
  readonly #tabs = new TabPool();
  readonly #letterer = new Letterer(this.#tabs);
  readonly #workers: Workers;
  readonly #limits: PrinterLimits;
  readonly #queue: PQueue;

  constructor(workers: Workers, limits: Partial<PrinterLimits> = {}) {
    this.#workers = workers;
    this.#limits = {
      // More than the cores, because a job may be waiting for its assets.
      concurrency: Math.min(8, availableParallelism() + 2),
      queued: LIMITS.queuedRenders,
      renderMs: LIMITS.renderMs,
      ...limits,
    };
    this.#queue = new PQueue({ concurrency: this.#limits.concurrency });
  }

  /** Starts the browser, and rehearses so that fonts are loaded and code is compiled before a caller waits for them. */
  async warm(): Promise<void> {
    await this.#tabs.warm();
    for (let run = 0; run < REHEARSALS && this.#queue.pending === 0; run++) {
      await this.print(REHEARSAL, new AbortController().signal);
    }
  }

  async print(job: PrintJob, cancelled: AbortSignal): Promise<Printed> {
    if (this.#queue.size >= this.#limits.queued) {
      throw new GalleyError("busy", "Too many documents are waiting to print. Try again in a few seconds.");
    }
    const stop = new AbortController();
    const { signal } = stop;
    const seconds = this.#limits.renderMs / 1000;
    const timer = setTimeout(() => {
      const message = `The document did not print within ${seconds} seconds. Simplify it, or split it into parts.`;
      stop.abort(new GalleyError("timeout", message));
    }, this.#limits.renderMs);
    const cancel = (): void => stop.abort(new GalleyError("cancelled", "The call was cancelled."));
    cancelled.addEventListener("abort", cancel);
    if (cancelled.aborted) cancel();

    const printInTab = (): Promise<Proof> =>
      this.#tabs.use(mayRunScript(job), signal, (tab) => printDocument(tab, this.#workers, job, signal));
    try {
      return await this.#queue.add(async () => finishProof(this.#workers, job, await printInTab()), { signal });
    } finally {
      clearTimeout(timer);
      cancelled.removeEventListener("abort", cancel);
      // Ends any fetch that the document left running.
      stop.abort();
    }
  }

  /** Skips the queue: a worker thread waits for this, and the jobs in the queue may be waiting for that thread. */
  letter(job: LetteringJob, signal: AbortSignal): Promise<Lettered> {
    return this.#letterer.letter(job, signal);
  }

  close(): Promise<void> {
    return this.#tabs.close();
  }
}
