// New edits go on the latest pages, so the earlier ones are not made again.
import { randomBytes } from "node:crypto";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { blobName } from "../../../storage/file-blobs.ts";
import type { Edit, EditRequest, FileOperation } from "../../edit/edit.ts";
import { readFileForEdit } from "../../opening/references.ts";
import type { Caller, Services } from "../services.ts";
import { baseOf, editsOf, fileOf, isKept, movesPages, pagesAfter, recordEdits, runEdits } from "./edit-list.ts";
import type { EditJob, Outcome } from "./job.ts";

const CHANGES_NAMED = 10;

export interface NewEdits {
  /** Each `file` is the name of one of `files`. */
  operations: FileOperation[];
  files: EditRequest["files"];
}

export async function loadFiles(services: Services, caller: Caller, given: FileOperation[]): Promise<NewEdits> {
  const { operations, files }: NewEdits = { operations: [], files: {} };
  const names = new Map<string, string>();
  let room = LIMITS.openedBytes;
  for (const operation of given) {
    const reference = "file" in operation ? operation.file : undefined;
    if (reference && !names.has(reference)) {
      const { bytes } = await readFileForEdit(services, caller, reference);
      room -= bytes.length;
      if (room < 0) {
        const limit = `${LIMITS.openedBytes / 2 ** 20} MiB`;
        throw new GalleyError("too_large", `operations: their files pass ${limit} in all. Use fewer or smaller ones.`);
      }
      const name = blobName(bytes);
      names.set(reference, name);
      files[name] = bytes;
    }
    operations.push(reference ? ({ ...operation, file: names.get(reference) } as FileOperation) : operation);
  }
  return { operations, files };
}

export async function addEdits(job: EditJob, { operations, files }: NewEdits): Promise<Outcome> {
  const { services, caller, input, author, bench, unchanged: from } = job;
  const earlier = await editsOf(bench, from);
  if (!input.as_copy && earlier.length + operations.length > LIMITS.documentEdits) {
    throw invalid(`A document holds up to ${LIMITS.documentEdits} edits. Go on in a copy: set as_copy.`);
  }
  const [revision, at] = [from.number + 1, new Date().toISOString()];
  const result = await runEdits(services, caller, {
    pdf: await bench.read(from.pdf),
    password: input.password,
    edits: operations.map((operation): Edit => ({ id: newEditId(), revision, author, at, operation })),
    files,
    isReplay: false,
    needsAnchors: from.recipe !== undefined && !input.as_copy,
    breaksSignature: input.break_signature ?? false,
    isCopy: input.as_copy,
  });
  const pages = await pagesAfter(services, bench, result, from.findings);
  const changes = result.edits.map(({ description = "edited" }) => description);
  const more = changes.length - CHANGES_NAMED;
  const edited = {
    changes: more > 1 ? [...changes.slice(0, CHANGES_NAMED), `${more} more edits`] : changes,
    focus: result.focus,
    movesPages: operations.some(movesPages),
  };
  if (input.as_copy) return { revision: { ...from, ...pages }, edited, notes: result.notes };

  const base = baseOf(from);
  const keptFiles = new Set(result.edits.filter((edit) => isKept(edit, base)).map(fileOf));
  for (const [name, bytes] of Object.entries(files)) if (keptFiles.has(name)) bench.add(bytes);
  const edits = recordEdits(bench, base, [...earlier, ...result.edits], from.edits?.lost ?? []);
  const isNewlyLocked = pages.traits?.needsPassword && !from.traits?.needsPassword;
  const notes = isNewlyLocked ? ["Earlier revisions, and links to them, still open without the password."] : [];
  return { revision: { ...from, ...pages, edits }, edited, notes: [...result.notes, ...notes] };
}

/** Random, because it names an annotation, and a saved file may come back with those of another document. */
function newEditId(): string {
  return `mark_${randomBytes(5).toString("hex")}`;
}
