import { availableParallelism } from "node:os";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { mapSides } from "../../shared/paper.ts";
import { busy } from "../tenancy/allowances.ts";
import { FairQueue } from "../tenancy/fair-queue.ts";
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
  /** For each workspace. */
  queued: number;
  renderMs: number;
}

const STANDARD_LIMITS: PrinterLimits = {
  // More than the cores, because a job may be waiting for its assets.
  concurrency: Math.min(8, availableParallelism() + 2),
  queued: LIMITS.queuedRenders,
  renderMs: LIMITS.renderMs,
};

/** All workspaces together may have this many times as much waiting as one. */
const FULL_SHARES = 4;
const RETRY_SECONDS = 5;

/** What all workspaces share. */
interface Press {
  tabs: TabPool;
  letterer: Letterer;
  queue: FairQueue;
}

function newPress(concurrency: number): Press {
  const tabs = new TabPool();
  return { tabs, letterer: new Letterer(tabs), queue: new FairQueue(concurrency) };
}

/** Takes print jobs from each workspace in turn, under a deadline that includes the wait. */
export class Printer {
  readonly #workers: Workers;
  readonly #limits: PrinterLimits;
  readonly #press: Press;
  #workspace = "";

  constructor(workers: Workers, limits: Partial<PrinterLimits> = {}, press?: Press) {
    this.#workers = workers;
    this.#limits = { ...STANDARD_LIMITS, ...limits };
    this.#press = press ?? newPress(this.#limits.concurrency);
  }

  /** The same printer, for jobs that take this workspace's turns. */
  for(workspace: string): Printer {
    const printer = new Printer(this.#workers.for(workspace), this.#limits, this.#press);
    printer.#workspace = workspace;
    return printer;
  }

  get tabs(): TabPool {
    return this.#press.tabs;
  }

  /** Of all workspaces together. */
  get load(): { running: number; waiting: number } {
    const { queue } = this.#press;
    return { running: queue.running, waiting: queue.waiting() };
  }

  /** Starts the browser, and rehearses so that fonts are loaded and code is compiled before a caller waits for them. */
  async warm(): Promise<void> {
    await this.#press.tabs.warm();
    for (let run = 0; run < REHEARSALS && this.load.running === 0; run++) {
      await this.print(REHEARSAL, new AbortController().signal);
    }
  }

  async print(job: PrintJob, cancelled: AbortSignal): Promise<Printed> {
    const { queue } = this.#press;
    const { queued } = this.#limits;
    const own = queue.waiting(this.#workspace);
    if (own >= queued || (own > 0 && queue.waiting() >= queued * FULL_SHARES)) {
      throw busy("Too many documents are waiting to print.", RETRY_SECONDS);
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
      this.#press.tabs.use(mayRunScript(job), signal, (tab) => printDocument(tab, this.#workers, job, signal));
    try {
      return await queue.add(this.#workspace, async () => finishProof(this.#workers, job, await printInTab()), signal);
    } finally {
      clearTimeout(timer);
      cancelled.removeEventListener("abort", cancel);
      // Ends any fetch that the document left running.
      stop.abort();
    }
  }

  /** Skips the queue: a worker thread waits for this, and the jobs in the queue may be waiting for that thread. */
  letter(job: LetteringJob, signal: AbortSignal): Promise<Lettered> {
    return this.#press.letterer.letter(job, signal);
  }

  close(): Promise<void> {
    return this.#press.tabs.close();
  }
}
