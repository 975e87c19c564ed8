// Every revision is made here: merged with what others wrote, printed, and stored before anyone hears of it.
import { randomBytes } from "node:crypto";
import { GalleyError } from "../../shared/errors.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { carryAdjustments, describeChanges, onlyFields, recordChanges } from "./changes.ts";
import { pdfFilename } from "./filename.ts";
import { type Found, findRevision } from "./lookup.ts";
import { applyPatch, changedFields, fieldsOf } from "./patch.ts";
import { asRuns, printRecipe } from "./print-recipe.ts";
import type { Author, Field, Patch, Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { Turns } from "./turns.ts";
import { Workbench } from "./workbench.ts";

/** Works out a call's changes, given the revision that they apply to. */
export type PatchMaker = (current: Revision | undefined, bench: Workbench) => Promise<Patch>;

export interface Written extends Found {
  pdf: Uint8Array;
}

export interface ReviseOrder {
  documentId: string;
  baseRevision: number | undefined;
  author: Author;
  makePatch: (current: Revision, bench: Workbench) => Promise<Patch>;
}

const turns = new Turns();

async function printAndStore(
  services: Services,
  caller: Caller,
  order: { key: DocumentKey; from: Revision | undefined; patch: Patch; author: Author; bench: Workbench },
): Promise<Written | undefined> {
  const { key, from, patch, author, bench } = order;
  const startedAt = performance.now();
  const choices = applyPatch(from?.recipe.choices ?? {}, patch);
  const { recipe, printed } = await printRecipe(services, caller, { choices, previous: from?.recipe, author, bench });
  const previous = bench.isCopy ? undefined : from;
  const changes = previous ? recordChanges(previous, changedFields(previous.recipe.choices, patch)) : {};
  const revision: Revision = {
    number: (previous?.number ?? 0) + 1,
    createdAt: new Date().toISOString(),
    author,
    recipe,
    changes,
    adjusted: carryAdjustments(previous?.adjusted ?? {}, changes, author, choices),
    filename: pdfFilename(choices.filename ?? printed.title),
    pdf: bench.add(printed.pdf),
    sizeBytes: printed.pdf.length,
    pageCount: printed.pageSizes.length,
    pageSizes: asRuns(printed.pageSizes),
    format: printed.format,
    findings: printed.findings,
    notes: printed.notes,
    durationMs: Math.round(performance.now() - startedAt),
  };
  if (previous && author === "agent") {
    const overridden = describeChanges(onlyFields(changes, fieldsOf(previous.adjusted)), revision);
    if (overridden.length > 0) revision.notes.push(`This replaced the person's choice (${overridden.join("; ")}).`);
  }
  await services.store.blobs.write(key, bench.unsaved);
  return (await services.store.documents.append(key, revision)) ? { key, revision, pdf: printed.pdf } : undefined;
}

export async function createDocument(
  services: Services,
  caller: Caller,
  original: Found | undefined,
  makePatch: PatchMaker,
): Promise<Written> {
  const key = { workspace: caller.workspace, id: `doc_${randomBytes(10).toString("hex")}` };
  const bench = new Workbench(services.store.blobs, original?.key ?? key, original !== undefined);
  const from = original?.revision;
  const patch = await makePatch(from, bench);
  const written = await printAndStore(services, caller, { key, from, patch, author: "agent", bench });
  if (!written) throw new Error("A first revision cannot lose a race");
  return written;
}

async function assertNoConflict({ store }: Services, latest: Found, base: number, fields: Field[]): Promise<void> {
  const { number } = latest.revision;
  if (base > number) {
    throw new GalleyError("invalid_input", `base_revision: ${base} does not exist. The latest is ${number}.`);
  }
  if (base === number) return;
  for (const later of await store.documents.revisions(latest.key, { after: base, upTo: number })) {
    const clash = describeChanges(onlyFields(later.changes, fields), later);
    if (clash.length === 0) continue;
    const theirs = `the ${later.author} changed the same in revision ${later.number} (${clash.join("; ")})`;
    const wayOut = `Nothing was changed. To overwrite it, send the change again with base_revision ${number}.`;
    throw new GalleyError("conflict", `base_revision: ${base} is out of date: ${theirs}. ${wayOut}`);
  }
}

export function reviseDocument(services: Services, caller: Caller, order: ReviseOrder): Promise<Written> {
  const { documentId, baseRevision, author, makePatch } = order;
  const { store } = services;

  // Undefined means that another process stored a revision first, so this one must be merged onto that.
  const attempt = async (): Promise<Written | undefined> => {
    const latest = await findRevision(services, caller, { document_id: documentId });
    const { key, revision: from } = latest;
    const bench = new Workbench(store.blobs, key);
    const patch = await makePatch(from, bench);
    const fields = changedFields(from.recipe.choices, patch);
    await assertNoConflict(services, latest, baseRevision ?? from.number, fields);
    const mayLoadMore = author === "agent" && Object.values(from.recipe.assets).some((asset) => "failure" in asset);
    if (fields.length === 0 && !mayLoadMore) return { ...latest, pdf: await store.blobs.read(key, from.pdf) };

    const written = await printAndStore(services, caller, { key, from, patch, author, bench });
    const wasDeleted = !written && (await store.documents.revisions(key, { limit: 1 })).length === 0;
    if (wasDeleted) await store.deleteDocument(key);
    return written;
  };

  return turns.take(`${caller.workspace}/${documentId}`, async () => {
    let written: Written | undefined;
    while (!written) written = await attempt();
    return written;
  });
}
