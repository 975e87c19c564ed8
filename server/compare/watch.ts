// A long poll for a document's next revision. The store is the only source, so any process may have written it.
import type { z } from "zod";
import type { watchInput, watchOutput } from "../../shared/tools/history.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { isDraining } from "../ops/drain.ts";
import { historyEntry } from "./history.ts";

const READ_EVERY_MS = 500;
/** Past either limit a call is answered at once, and its view asks again later. */
const MAX_WAITING = 200;
const MAX_WAITING_FOR_ONE = 8;

interface Watcher {
  key: DocumentKey;
  wake(): void;
}

const watchers = new Set<Watcher>();

function watchersOf({ workspace, id }: DocumentKey): Watcher[] {
  return [...watchers].filter(({ key }) => key.id === id && key.workspace === workspace);
}

/** Spares this process's watchers the wait for their next read of the store. */
export function wakeWatchers(key: DocumentKey): void {
  for (const watcher of watchersOf(key)) watcher.wake();
}

async function waitForRevision(
  { store }: Services,
  { signal }: Caller,
  key: DocumentKey,
  { after, wait_ms: waitMs }: z.infer<typeof watchInput>,
): Promise<void> {
  if (watchers.size >= MAX_WAITING || watchersOf(key).length >= MAX_WAITING_FOR_ONE) return;
  const end = performance.now() + waitMs;
  const watcher: Watcher = { key, wake: () => undefined };
  const onAbort = (): void => watcher.wake();
  watchers.add(watcher);
  signal.addEventListener("abort", onAbort);
  try {
    while (!signal.aborted && !isDraining() && performance.now() < end) {
      // Made before the read, so that a write during it is not slept through.
      const pause = new Promise<void>((resolve) => {
        watcher.wake = resolve;
        setTimeout(resolve, Math.min(READ_EVERY_MS, end - performance.now())).unref();
      });
      if ((await store.documents.revisions(key, { after, limit: 1 })).length > 0) return;
      await pause;
    }
  } finally {
    watchers.delete(watcher);
    signal.removeEventListener("abort", onAbort);
  }
}

export async function watchDocument(
  services: Services,
  caller: Caller,
  input: z.infer<typeof watchInput>,
): Promise<z.infer<typeof watchOutput>> {
  const document = { document_id: input.document_id };
  await waitForRevision(services, caller, (await findRevision(services, caller, document)).key, input);
  const { revision } = await findRevision(services, caller, document);
  const isNew = revision.number > input.after;
  return {
    revision: revision.number,
    news: isNew ? { ...historyEntry(revision), focus: revision.edited?.focus } : undefined,
  };
}
