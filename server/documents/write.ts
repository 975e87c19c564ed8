// Every revision is made here: printed, and stored before anyone hears of it.

import type { DocumentKey } from "../../storage/document-records.ts";
import type { NumberClaim } from "../../storage/numbers.ts";
import { wakeWatchers } from "../compare/watch.ts";
import type { Clock } from "../templates/template.ts";
import { newId } from "../tenancy/ownership.ts";
import { carryAdjustments, describeChanges, onlyFields, recordChanges } from "./changes.ts";
import { templateIn } from "./compose.ts";
import { dataIn, recordData, storeData } from "./data-revision.ts";
import { assertNoNewLoss, carryEdits } from "./editing/edit-list.ts";
import { pdfFilename } from "./filename.ts";
import type { Found } from "./lookup.ts";
import { AUTO, numberOf } from "./numbering.ts";
import { applyPatch, changedFields, fieldsOf } from "./patch.ts";
import { asRuns, printRecipe } from "./print-recipe.ts";
import type { Author, Patch, Rendered, Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { withoutStatedSums } from "./stated-sums.ts";
import type { Workbench } from "./workbench.ts";

export interface Written extends Found {
  pdf: Uint8Array;
}

export interface WriteOrder {
  key: DocumentKey;
  /** The revision that this one follows, or that a new document is a copy of. */
  from: Rendered | undefined;
  patch: Patch;
  author: Author;
  bench: Workbench;
  /** Locks the document with this revision, which is then dated by this clock. */
  final?: { claim: NumberClaim | undefined; clock: Clock } | undefined;
}

export function newDocumentKey(caller: Caller): DocumentKey {
  return { workspace: caller.workspace, id: newId("doc", caller) };
}

/** Undefined if another writer got there first. */
export async function storeRevision(
  { store }: Services,
  { key, bench, final }: Pick<WriteOrder, "key" | "bench" | "final">,
  revision: Revision,
  pdf: Uint8Array,
): Promise<Written | undefined> {
  await store.blobs.write(key, bench.unsaved);
  if (await store.documents.append(key, revision, final?.claim)) {
    wakeWatchers(key);
    return { key, revision, pdf };
  }
  const wasDeleted = revision.number > 1 && (await store.documents.revisions(key, { limit: 1 })).length === 0;
  if (wasDeleted) await store.deleteDocument(key);
  return undefined;
}

export async function printAndStore(
  services: Services,
  caller: Caller,
  order: WriteOrder,
): Promise<Written | undefined> {
  const { from, patch, author, bench, final } = order;
  const startedAt = performance.now();
  const asked = applyPatch(from?.recipe.choices ?? {}, patch);
  const { recipe, printed } = await printRecipe(services, caller, {
    choices: asked,
    previous: from?.recipe,
    author,
    bench,
    clock: final?.clock,
  });
  const template = await templateIn(bench, asked);
  const data =
    asked.data && withoutStatedSums(await dataIn(bench, asked.data), (template?.kind && template.schema) || {});
  const choices = data && patch.data ? { ...asked, data: storeData(bench, data) } : asked;
  const previous = bench.isCopy ? undefined : from;
  const changes = previous ? recordChanges(previous, changedFields(previous.recipe.choices, patch)) : {};
  const edited = await carryEdits(services, caller, bench, previous, printed);
  if (final) assertNoNewLoss(previous, edited);
  if (bench.isCopy && from?.edits) bench.notes.push("The original's edits to its pages are not in the copy.");
  const createdAt = new Date().toISOString();
  const documentNumber = data && numberOf(data, template);
  const printedNumber = documentNumber && documentNumber !== AUTO ? documentNumber : "draft";
  const revision: Revision = {
    number: (previous?.number ?? 0) + 1,
    createdAt,
    author,
    recipe: { ...recipe, choices },
    changes,
    adjusted: carryAdjustments(previous?.adjusted ?? {}, changes, author, choices),
    data: await recordData(bench, previous, choices, final ? "agent" : author),
    templateId: template?.id,
    documentNumber,
    totals: recipe.composition.totals,
    facts: recipe.composition.facts,
    finalizedAt: final && createdAt,
    filename: pdfFilename(choices.filename?.replaceAll("{number}", () => printedNumber) ?? printed.title),
    pdf: bench.add(printed.pdf),
    sizeBytes: printed.pdf.length,
    pageCount: printed.pageSizes.length,
    pageSizes: asRuns(printed.pageSizes),
    format: printed.format,
    findings: printed.findings,
    ...edited,
    notes: [...printed.notes, ...bench.notes],
    durationMs: Math.round(performance.now() - startedAt),
  };
  if (previous && author === "agent") {
    const overridden = describeChanges(onlyFields(changes, fieldsOf(previous.adjusted)), revision);
    if (overridden.length > 0) revision.notes.push(`This replaced the person's choice (${overridden.join("; ")}).`);
  }
  return storeRevision(services, order, revision, await bench.read(revision.pdf));
}
