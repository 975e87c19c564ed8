// A change to a stored document, merged with what others have written.
import { GalleyError } from "../../shared/errors.ts";
import { describeChanges, onlyFields } from "./changes.ts";
import { asRendered, assertNotFinal, type Found, findRevision } from "./lookup.ts";
import { changedFields } from "./patch.ts";
import type { Author, Field, Patch, Rendered } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { Turns } from "./turns.ts";
import { Workbench } from "./workbench.ts";
import { printAndStore, type Written } from "./write.ts";

export interface ReviseOrder {
  documentId: string;
  baseRevision: number | undefined;
  author: Author;
  /** Works out the call's changes. `base` is the revision that the caller named, if any. */
  makePatch: (latest: Rendered, base: Rendered | undefined, bench: Workbench) => Promise<Patch>;
}

const turns = new Turns();

/** Runs the attempt on the latest revision, and again whenever another process has stored one first. */
export function writeInTurn(
  services: Services,
  caller: Caller,
  documentId: string,
  attempt: (latest: Found) => Promise<Written | undefined>,
): Promise<Written> {
  return turns.take(`${caller.workspace}/${documentId}`, async () => {
    let written: Written | undefined;
    while (!written) written = await attempt(await findRevision(services, caller, { document_id: documentId }));
    return written;
  });
}

/** The revisions after the base, newest first, and the base itself. */
async function sinceBase({ store }: Services, { key, revision }: Found, base: number): Promise<[Rendered[], Rendered]> {
  if (base > revision.number) {
    throw new GalleyError("invalid_input", `base_revision: ${base} does not exist. The latest is ${revision.number}.`);
  }
  const revisions =
    base === revision.number ? [] : await store.documents.revisions(key, { after: base - 1, upTo: revision.number });
  return [revisions.slice(0, -1).map(asRendered), asRendered(revisions.at(-1) ?? revision)];
}

function assertNoConflict(later: Rendered[], fields: Field[], base: number | undefined): void {
  for (const revision of later) {
    const clash = describeChanges(onlyFields(revision.changes, fields), revision);
    if (clash.length === 0) continue;
    const theirs = `the ${revision.author} changed the same in revision ${revision.number} (${clash.join("; ")})`;
    const wayOut = `Nothing was changed. To overwrite it, send the change again with base_revision ${later[0]?.number}.`;
    throw new GalleyError("conflict", `base_revision: ${base} is out of date: ${theirs}. ${wayOut}`);
  }
}

export function reviseDocument(services: Services, caller: Caller, order: ReviseOrder): Promise<Written> {
  const { documentId, baseRevision, author, makePatch } = order;
  const { blobs } = services.store;
  return writeInTurn(services, caller, documentId, async (latest) => {
    const [key, from] = [latest.key, asRendered(latest.revision)];
    const [later, base] = baseRevision === undefined ? [[]] : await sinceBase(services, latest, baseRevision);
    const bench = new Workbench(blobs, key);
    const patch = await makePatch(from, base, bench);
    const fields = changedFields(from.recipe.choices, patch);
    const mayLoadMore =
      author === "agent" && !from.finalizedAt && Object.values(from.recipe.assets).some((asset) => "failure" in asset);
    if (fields.length === 0 && !mayLoadMore) {
      return {
        key,
        revision: { ...from, notes: bench.notes.length > 0 ? bench.notes : from.notes },
        pdf: await blobs.read(key, from.pdf),
      };
    }
    assertNotFinal(from);
    assertNoConflict(later, fields, baseRevision);
    return printAndStore(services, caller, { key, from, patch, author, bench });
  });
}
