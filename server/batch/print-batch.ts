import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { LIMITS } from "../../shared/limits.ts";
import type { BatchItem } from "../../storage/batch-records.ts";
import { StoreUnavailable } from "../../storage/errors.ts";
import { finalize } from "../documents/finalize.ts";
import type { Revision } from "../documents/revision.ts";
import type { Caller, Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { isDraining } from "../ops/drain.ts";
import { FairQueue } from "../tenancy/fair-queue.ts";
import type { Batch, Job } from "./batch.ts";
import { AT_ONCE, failureOf, inParallel, printJob } from "./jobs.ts";

const BUSY_PAUSE_MS = 250;
/** Long enough for a call's first document to reach its own time limit, so that a slow one cannot block the batch. */
const GRACE_MS = LIMITS.renderMs - LIMITS.batchMs + 2000;

/** Shared by all of this process's batches. */
const slots = new FairQueue(AT_ONCE);

export type Item = BatchItem & { revision: Revision | undefined };

/** What is left to do for an item. A retry is worth it where the cause may have lain outside its rows. */
export function taskOf({ options }: Batch, { state, revision, job, error }: Item): "new" | "retry" | undefined {
  const isDue = revision ? options.finalize && !revision.finalizedAt : job !== null && state !== "deleted";
  if (!isDue) return undefined;
  return error === null ? "new" : "retry";
}

async function attempt(services: Services, caller: Caller, batch: Batch, item: Item): Promise<void> {
  const { batches } = services.store;
  const { document_id: id, revision } = item;
  const key = { workspace: caller.workspace, id };
  const job: Job | undefined = item.job === null ? undefined : JSON.parse(item.job);
  try {
    if (revision) await finalize(services, caller, { document_id: id, base_revision: revision.number });
    else if (job) await printJob(services, caller, batch, id, job);
    if (revision && item.error !== null) await batches.setOutcome(key, { error: null });
  } catch (thrown) {
    if (caller.signal.aborted) return;
    const error = asGalleyError(thrown);
    // Neither is the fault of this item's rows, and the next would fare no better.
    if (error.code === "browser_unavailable" || error.cause instanceof StoreUnavailable) throw error;
    if (error.code === "busy") {
      await delay(BUSY_PAUSE_MS);
      return attempt(services, caller, batch, item);
    }
    const failure = JSON.stringify([failureOf(error, item.line, job)]);
    await batches.setOutcome(key, { state: revision ? "done" : "failed", error: failure });
  }
}

/** Starts documents until the deadline, and lets those finish. */
export async function printBatch(services: Services, caller: Caller, batch: Batch, deadline: number): Promise<void> {
  const { batches } = services.store;
  const counts = { total: 0, new: 0, retry: 0 };
  for await (const item of batches.items(batch.key)) {
    const task = taskOf(batch, item);
    counts.total++;
    if (task) counts[task]++;
  }
  // Failures wait for a call that has nothing else to do, lest slow ones use up every call.
  const wanted = counts.new > 0 ? "new" : "retry";
  let done = counts.total - counts[wanted];
  caller.onProgress?.(done, counts.total);

  const overtime = new AbortController();
  const timer = deadline < Infinity ? setTimeout(() => overtime.abort(), deadline + GRACE_MS - Date.now()) : undefined;
  const signal = AbortSignal.any([caller.signal, overtime.signal]);
  setMaxListeners(0, signal);
  const worker = { ...caller, signal, showsViews: true };
  const mayGoOn = (): boolean => !signal.aborted && Date.now() < deadline && !isDraining();
  // A number is printed on the page, so each must be stored before the next can be taken.
  const loops = batch.options.finalize ? 1 : AT_ONCE;
  await inParallel(batches.items(batch.key), loops, mayGoOn, async (item) => {
    if (taskOf(batch, item) !== wanted) return;
    await slots.add(caller.workspace, () => attempt(services, worker, batch, item));
    if (!signal.aborted) caller.onProgress?.(++done, counts.total);
  }).finally(() => clearTimeout(timer));
}
