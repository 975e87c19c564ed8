// A number is taken in the same transaction that stores the final revision, so a failure leaves no gap.
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Summary } from "../../shared/summary.ts";
import type { finalizeInput } from "../../shared/tools/data.ts";
import { describeRevision } from "./changes.ts";
import { templateIn } from "./compose.ts";
import { dataIn, storeData } from "./data-revision.ts";
import { asRendered, assertWholeWorkspace, type Found } from "./lookup.ts";
import { planNumber } from "./numbering.ts";
import { applyPatch } from "./patch.ts";
import { writeInTurn } from "./revise.ts";
import type { Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { currentClock } from "./settings.ts";
import { summarize } from "./summary.ts";
import { Turns } from "./turns.ts";
import { Workbench } from "./workbench.ts";
import { printAndStore, storeRevision, type WriteOrder, type Written } from "./write.ts";

const turns = new Turns(LIMITS.queuedFinalizations);

/** Numbers go out in the order of the calls. */
export function inNumberingTurn<Result>({ workspace }: Caller, work: () => Promise<Result>): Promise<Result> {
  return turns.take(workspace, work);
}

/** The order, with the number that is next in its data. */
export async function asFinal(services: Services, caller: Caller, order: WriteOrder): Promise<WriteOrder> {
  const { from, patch, bench } = order;
  const choices = applyPatch(from?.recipe.choices ?? {}, patch);
  const data = await dataIn(bench, choices.data);
  const clock = await currentClock(services, caller);
  const claim = await planNumber(services, caller, { data, template: await templateIn(bench, choices), clock });
  const numbered = claim?.counter && { data: storeData(bench, { ...data, number: claim.number }) };
  return { ...order, patch: { ...patch, ...numbered }, final: { claim, clock } };
}

function assertCurrent(latest: Revision, base: number): void {
  if (latest.number === base) return;
  const change = `The ${latest.author} made revision ${latest.number} (${describeRevision(latest).slice(0, 5).join("; ")})`;
  const wayOut = `Review it, then finalize with base_revision ${latest.number}.`;
  throw new GalleyError(
    "conflict",
    `base_revision: ${base} is not the latest, so nothing was finalized. ${change}. ${wayOut}`,
  );
}

async function attempt(
  services: Services,
  caller: Caller,
  { key, revision: latest }: Found,
  { base_revision: base, by: author = "agent" }: z.infer<typeof finalizeInput>,
): Promise<Written | undefined> {
  const { blobs } = services.store;
  const from = asRendered(latest);
  // A repeated call gets the same answer.
  const isRepeat = from.finalizedAt && (base === from.number || base === from.number - 1);
  if (isRepeat) return { key, revision: from, pdf: await blobs.read(key, from.pdf) };
  if (from.finalizedAt)
    throw new GalleyError(
      "conflict",
      `base_revision: the document is already final, as revision ${from.number}, which has changes made after ${base}.`,
    );
  assertCurrent(from, base);

  const order = await asFinal(services, caller, { key, from, patch: {}, author, bench: new Workbench(blobs, key) });
  if (order.patch.data) return printAndStore(services, caller, order);
  // With no number to put in, the final file is the very one that was reviewed.
  const now = new Date().toISOString();
  const data = from.data && { ...from.data, changes: [] };
  const revision: Revision = {
    ...from,
    number: base + 1,
    createdAt: now,
    finalizedAt: now,
    author,
    changes: {},
    edited: undefined,
    data,
    notes: [],
  };
  return storeRevision(services, order, revision, await blobs.read(key, from.pdf));
}

export async function finalize(
  services: Services,
  caller: Caller,
  input: z.infer<typeof finalizeInput>,
): Promise<Summary> {
  assertWholeWorkspace(caller, "Ask for it to be finalized in the chat.");
  const written = await inNumberingTurn(caller, () =>
    writeInTurn(services, caller, input.document_id, (latest) => attempt(services, caller, latest, input)),
  );
  return summarize(services, caller, written, written.pdf);
}
