// One call at a time works on a batch, in whichever process. Others wait, and take over if it stops.
import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { Caller, Services } from "../documents/services.ts";
import { isDraining } from "../ops/drain.ts";

const RENEW_MS = 500;
const LEASE_MS = 5000;

export type Ending = "worked" | "cancelled" | "waited";

export async function withLease(
  { store: { batches } }: Services,
  caller: Caller,
  key: DocumentKey,
  deadline: number,
  work: (stopped: AbortSignal) => Promise<void>,
): Promise<Ending> {
  const runner = randomUUID();
  const cancels = (await batches.find(key))?.cancels;
  const isCancelled = async (): Promise<boolean> =>
    caller.signal.aborted || (await batches.find(key))?.cancels !== cancels;
  const lease = (): Promise<boolean> => batches.lease(key, runner, LEASE_MS);

  while (!(await lease())) {
    await delay(RENEW_MS);
    if (await isCancelled()) return "cancelled";
    if (Date.now() > deadline || isDraining()) return "waited";
    if (!caller.onProgress) continue;
    await batches.settle(key);
    const items = await batches.heads(key);
    caller.onProgress(items.filter(({ state }) => state !== "pending").length, items.length);
  }

  const stop = new AbortController();
  let renewal: Promise<void> | undefined;
  const renew = async (): Promise<void> => {
    if ((await isCancelled()) || !(await lease())) stop.abort();
  };
  const timer = setInterval(() => {
    // One at a time, so that none is still on its way when the lease is released.
    renewal ??= renew()
      .catch(() => stop.abort())
      .finally(() => {
        renewal = undefined;
      });
  }, RENEW_MS);
  try {
    await work(AbortSignal.any([stop.signal, caller.signal]));
    return (await isCancelled()) ? "cancelled" : "worked";
  } finally {
    clearInterval(timer);
    await renewal;
    await batches.release(key, runner);
  }
}
