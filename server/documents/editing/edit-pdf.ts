// The person and the agent edit a PDF's pages through this one use case.
import type { z } from "zod";
import { invalid } from "../../../shared/errors.ts";
import type { Operation } from "../../../shared/operations.ts";
import type { editOutput } from "../../../shared/tools/editing.ts";
import type { FileOperation } from "../../edit/edit.ts";
import { pdfFilename } from "../filename.ts";
import { assertNotFinal, assertWholeWorkspace, type Found, findRevision } from "../lookup.ts";
import { writeInTurn } from "../revise.ts";
import type { Revision } from "../revision.ts";
import type { Caller, Services } from "../services.ts";
import { summarize } from "../summary.ts";
import { Workbench } from "../workbench.ts";
import { newDocumentKey, storeRevision, type Written } from "../write.ts";
import { addEdits, loadFiles, type NewEdits } from "./add-edits.ts";
import { editsOf } from "./edit-list.ts";
import type { EditInput, EditJob, Outcome } from "./job.ts";
import { restore, undo } from "./revert.ts";
import { assertStillFits } from "./stale.ts";

function changesFile(operation: Operation): operation is FileOperation {
  return operation.type !== "undo" && operation.type !== "restore";
}

function outcomeOf(job: EditJob, added: NewEdits): Promise<Outcome> {
  const [first] = job.input.operations;
  if (first?.type === "undo") return undo(job, first.revision);
  return first?.type === "restore" ? restore(job, first.revision) : addEdits(job, added);
}

/** A PDF of its own, with no way back to what the original had: its deleted pages, its data or its number. */
function asCopy(revision: Revision): Revision {
  const { createdAt, author, edited, traits, pdf, sizeBytes, pageCount, pageSizes, format, notes, durationMs } =
    revision;
  return {
    ...{ createdAt, author, edited, traits, pdf, sizeBytes, pageCount, pageSizes, format, notes, durationMs },
    number: 1,
    filename: pdfFilename(revision.filename.replace(/\.pdf$/, " (copy)")),
    changes: {},
    adjusted: {},
    findings: [],
  };
}

async function attempt(
  services: Services,
  caller: Caller,
  input: EditInput,
  added: NewEdits,
  latest: Found,
): Promise<Written | undefined> {
  const startedAt = performance.now();
  const { key, revision: from } = latest;
  if (!input.as_copy) assertNotFinal(from);
  const bench = new Workbench(services.store.blobs, key);
  await assertStillFits(services, latest, await editsOf(bench, from), input);
  const author = input.by ?? "agent";
  const unchanged = { ...from, changes: {}, data: from.data && { ...from.data, changes: [] } };
  const outcome = await outcomeOf({ services, caller, input, author, latest, unchanged, bench }, added);
  const revision: Revision = {
    ...outcome.revision,
    number: from.number + 1,
    createdAt: new Date().toISOString(),
    author,
    edited: outcome.edited,
    notes: [...new Set([...(outcome.notes ?? []), ...bench.notes])],
    durationMs: Math.round(performance.now() - startedAt),
  };
  const pdf = await bench.read(revision.pdf);
  if (input.as_copy) return storeRevision(services, { key: newDocumentKey(caller), bench }, asCopy(revision), pdf);
  return storeRevision(services, { key, bench }, revision, pdf);
}

export async function editPdf(
  services: Services,
  caller: Caller,
  input: EditInput,
): Promise<z.infer<typeof editOutput>> {
  const { operations, as_copy: isCopy } = input;
  if (!operations.every(changesFile) && (operations.length > 1 || isCopy)) {
    throw invalid("operations: undo and restore stand alone in a call, and make no copy.");
  }
  if (isCopy) assertWholeWorkspace(caller, "Ask for the copy in the chat.");
  // A wrong id is refused before any file is fetched.
  await findRevision(services, caller, input);
  const added = await loadFiles(services, caller, operations.filter(changesFile));
  const written = await writeInTurn(services, caller, input.document_id, (latest) =>
    attempt(services, caller, input, added, latest),
  );
  const { changes = [], focus } = written.revision.edited ?? {};
  return { ...(await summarize(services, caller, written, written.pdf)), changes, focus };
}
