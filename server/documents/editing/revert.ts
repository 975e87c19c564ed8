// Going back: each way makes a new revision, so it can be undone in its turn.
import { invalid } from "../../../shared/errors.ts";
import type { Edit } from "../../edit/edit.ts";
import { storedPdf } from "../bytes.ts";
import { carryAdjustments, describeRevision, recordChanges } from "../changes.ts";
import { recordData } from "../data-revision.ts";
import { asRendered, findRevision } from "../lookup.ts";
import { changedFields, fieldsOf } from "../patch.ts";
import type { Revision } from "../revision.ts";
import { baseOf, editsOf, encryptionIn, isKept, movesPages, replay } from "./edit-list.ts";
import type { EditJob, Outcome } from "./job.ts";

/** How far back to look for a revision that already has the wanted pages. */
const REVISIONS_SEARCHED = 50;

async function revisionAt({ services, caller, latest }: EditJob, number: number): Promise<Revision> {
  return (await findRevision(services, caller, { document_id: latest.key.id, revision: number })).revision;
}

/** The earlier revision's pages and recipe, recorded as a change to the latest. */
async function returnTo({ bench, latest, author }: EditJob, earlier: Revision): Promise<Revision> {
  if (!earlier.recipe) return earlier;
  const from = asRendered(latest.revision);
  const { choices } = earlier.recipe;
  const unset = Object.fromEntries(fieldsOf(from.recipe.choices).map((field) => [field, null]));
  const changes = recordChanges(from, changedFields(from.recipe.choices, { ...unset, ...choices }));
  return {
    ...earlier,
    changes,
    adjusted: carryAdjustments(from.adjusted, changes, author, choices),
    data: await recordData(bench, from, choices, author),
  };
}

export async function restore(job: EditJob, number: number): Promise<Outcome> {
  const revision = await returnTo(job, await revisionAt(job, number));
  return { revision, edited: { changes: [`restored revision ${number}`], movesPages: true } };
}

function without(edits: Edit[], others: Edit[]): Edit[] {
  const ids = new Set(others.map(({ id }) => id));
  return edits.filter(({ id }) => !ids.has(id));
}

/** A revision whose pages are the same base with these very edits. */
async function findWithEdits({ services, bench, latest }: EditJob, edits: Edit[]): Promise<Revision | undefined> {
  const idsOf = (list: Edit[]): string => list.map(({ id }) => id).join();
  for (const revision of await services.store.documents.revisions(latest.key, { limit: REVISIONS_SEARCHED })) {
    if (baseOf(revision).blob !== baseOf(latest.revision).blob) continue;
    if (idsOf(await editsOf(bench, revision)) === idsOf(edits)) return revision;
  }
  return undefined;
}

/** Whether the edits that stay would fall on other pages without the undone ones. */
function buildOn(kept: Edit[], undone: Edit[]): boolean {
  const first = Math.min(...undone.map(({ revision }) => revision));
  const later = kept.filter(({ revision }) => revision > first);
  const moves = ({ operation }: Edit): boolean => movesPages(operation);
  const appends = ({ operation }: Edit): boolean => operation.type === "append";
  if (undone.some(moves)) return later.length > 0;
  return undone.some(appends) && later.some((edit) => moves(edit) || appends(edit));
}

/** The pages are encrypted anew with the caller's password, so a slip in it would lock the file for good. */
async function assertSamePassword(job: EditJob, edits: Edit[]): Promise<void> {
  const { services, latest, input } = job;
  const encryption = encryptionIn(edits);
  if (!encryption) return;
  const pdf = await storedPdf(services, { key: latest.key, revision: await revisionAt(job, encryption.revision) });
  await services.workers.run("measurePages", { pdf, password: input.password });
}

export async function undo(job: EditJob, named: number | undefined): Promise<Outcome> {
  const { services, caller, bench, latest, input } = job;
  const current = await editsOf(bench, latest.revision);
  const number = named ?? current.at(-1)?.revision;
  if (number === undefined || number === 1)
    throw invalid("undo: there is no edit to undo. restore goes back to any revision.");
  const [target, before] = [await revisionAt(job, number), await revisionAt(job, number - 1)];
  const [had, has] = [await editsOf(bench, before), await editsOf(bench, target)];
  const [added, removed] = [without(has, had), without(had, has)];
  const isReprint = baseOf(target).blob !== baseOf(before).blob;
  const edited = {
    changes: [`undid revision ${number} (${describeRevision(target).slice(0, 3).join("; ")})`],
    focus: target.edited?.focus,
    movesPages: isReprint || [...added, ...removed].some(({ operation }) => movesPages(operation)),
  };
  if (number === latest.revision.number) return { revision: await returnTo(job, before), edited };

  const kept = without(current, added);
  const edits = [...kept, ...without(removed, current)].sort((a, b) => a.revision - b.revision);
  const wayOut = `Undo the later ones first, or restore revision ${number - 1}.`;
  if (isReprint) throw invalid(`undo: revision ${number} printed new pages, and others came after it. ${wayOut}`);
  if (kept.length === current.length && edits.length === kept.length) {
    throw invalid(`undo: revision ${number} has no edit that is still in effect.`);
  }
  const twin = await findWithEdits(job, edits);
  if (twin) {
    const { pdf, sizeBytes, pageCount, pageSizes, traits, findings } = twin;
    const pages = { pdf, sizeBytes, pageCount, pageSizes, traits, findings, edits: twin.edits };
    return { revision: { ...job.unchanged, ...pages }, edited };
  }
  const base = baseOf(latest.revision);
  if (buildOn(kept, [...added, ...removed])) throw invalid(`undo: later edits build on revision ${number}. ${wayOut}`);
  if (!edits.every((edit) => isKept(edit, base))) {
    throw invalid(
      `undo: the other edits cannot be made again, as Galley keeps no copy of what a password protects. ${wayOut}`,
    );
  }
  await assertSamePassword(job, edits);
  const { password, break_signature: breaksSignature } = input;
  const pages = await replay(services, caller, bench, { base, edits, password, breaksSignature });
  return { revision: { ...job.unchanged, ...pages }, edited };
}
