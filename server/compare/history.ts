import type { z } from "zod";
import type { HistoryEntry, historyInput, historyOutput } from "../../shared/tools/history.ts";
import { describeRevision } from "../documents/changes.ts";
import { findRevision } from "../documents/lookup.ts";
import type { Revision } from "../documents/revision.ts";
import type { Caller, Services } from "../documents/services.ts";

/** One call can make 200 edits, and a page of such revisions would pass a host's limit on a result. */
const MAX_CHANGES = 12;

export function historyEntry(revision: Revision): HistoryEntry {
  const changes = describeRevision(revision);
  const more = changes.length - MAX_CHANGES;
  return {
    revision: revision.number,
    by: revision.author,
    at: revision.createdAt,
    changes: more > 1 ? [...changes.slice(0, MAX_CHANGES), `${more} more changes`] : changes,
    edited: revision.edited && true,
  };
}

export async function readHistory(
  services: Services,
  caller: Caller,
  { document_id, up_to: upTo, limit }: z.infer<typeof historyInput>,
): Promise<z.infer<typeof historyOutput>> {
  const { key, revision } = await findRevision(services, caller, { document_id, revision: upTo });
  const revisions = await services.store.documents.revisions(key, { upTo: revision.number, limit });
  return { revisions: revisions.map(historyEntry), page_sizes: revision.pageSizes };
}
