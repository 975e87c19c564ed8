// Works out which of a batch's documents each resent row stands for, so that none is made twice.
import { GalleyError } from "../../shared/errors.ts";
import type { BatchItem, ItemChanges, ItemHead } from "../../storage/batch-records.ts";
import type { Planned } from "./batch.ts";

export interface Reconciled extends ItemChanges {
  /** Lines whose document is already made, from other data. */
  differing: number[];
}

function isFinished({ state }: ItemHead): boolean {
  return state === "done" || state === "deleted";
}

/** A row is known by its group, its number or its cells. The rest are paired in order, where that is beyond doubt. */
function pairUp(stored: ItemHead[], planned: Planned[]): Map<Planned, ItemHead> {
  const unclaimed = new Map(stored.map((item) => [item.identity, item]));
  const pairs = new Map<Planned, ItemHead>();
  for (const document of planned) {
    const item = unclaimed.get(document.identity);
    if (item) pairs.set(document, item);
    unclaimed.delete(document.identity);
  }
  const strangers = planned.filter((document) => !pairs.has(document));
  const missing = [...unclaimed.values()];
  if (strangers.length === 0 || !missing.some(isFinished)) return pairs;

  const failed = missing.filter(({ state }) => state === "failed");
  const isCorrectionsAlone = ![...pairs.values()].some(isFinished) && failed.length === strangers.length;
  const partners = missing.length === strangers.length ? missing : isCorrectionsAlone ? failed : undefined;
  if (!partners) {
    const wayOut =
      "Send all the rows in their first order, or only the failed ones; for other documents, use a new key";
    throw new GalleyError("conflict", `batch_key: it is unclear which of this batch's rows these replace. ${wayOut}.`);
  }
  for (const [index, document] of strangers.entries()) pairs.set(document, partners[index] as ItemHead);
  return pairs;
}

function itemFor(document: Planned, id: string, position: number): BatchItem {
  const { line, identity, digest } = document;
  const head = { document_id: id, position, line, identity, digest };
  return "job" in document
    ? { ...head, state: "pending", job: JSON.stringify(document.job), error: null }
    : { ...head, state: "failed", job: null, error: JSON.stringify(document.problems) };
}

export function reconcile(stored: ItemHead[], planned: Planned[], newId: () => string): Reconciled {
  const pairs = pairUp(stored, planned);
  const claimed = new Set(pairs.values());
  const missing = stored.filter((item) => !claimed.has(item));
  // With every finished row present, these rows are the whole batch, and what they lack was taken out.
  const isWhole = !missing.some(isFinished);
  const result: Reconciled = {
    remove: isWhole ? missing.map((item) => item.document_id) : [],
    add: [],
    move: [],
    differing: [],
  };
  for (const [index, document] of planned.entries()) {
    const item = pairs.get(document);
    if (!item) {
      result.add.push(itemFor(document, newId(), index));
      continue;
    }
    const { document_id, state } = item;
    const position = isWhole ? index : item.position;
    const isChanged = item.digest !== document.digest;
    if (isChanged && state === "done") result.differing.push(document.line);
    if (state !== "done" && (isChanged || (state !== "deleted" && item.line !== document.line))) {
      result.remove.push(document_id);
      // A deleted document's id is not used again, because links to it may be about.
      result.add.push(itemFor(document, state === "deleted" ? newId() : document_id, position));
    } else if (isWhole && (position !== item.position || document.line !== item.line)) {
      result.move.push({ document_id, position, line: document.line });
    }
  }
  return result;
}
