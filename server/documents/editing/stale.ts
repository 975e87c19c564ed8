// An edit that was aimed at an older revision goes through, unless it could land somewhere else.
import { GalleyError, invalid } from "../../../shared/errors.ts";
import type { Operation } from "../../../shared/operations.ts";
import type { Edit } from "../../edit/edit.ts";
import { describeRevision } from "../changes.ts";
import type { Found } from "../lookup.ts";
import type { Revision } from "../revision.ts";
import type { Services } from "../services.ts";

function namesPlaces(operation: Operation): boolean {
  return ["page", "pages", "box", "boxes"].some((field) => field in operation) || operation.type === "restore";
}

/** The fields and annotations that an operation overwrites. */
function targetsOf(operation: Operation): string[] {
  if (operation.type === "fill") return Object.keys(operation.values).map((name) => `field ${name}`);
  return "id" in operation ? [`annotation ${operation.id}`] : [];
}

export async function assertStillFits(
  { store }: Services,
  { key, revision: latest }: Found,
  edits: Edit[],
  { base_revision: base, operations }: { base_revision?: number | undefined; operations: Operation[] },
): Promise<void> {
  if (base === undefined || base === latest.number) return;
  if (base > latest.number) throw invalid(`base_revision: ${base} does not exist. The latest is ${latest.number}.`);
  const later = await store.documents.revisions(key, { after: base, upTo: latest.number });
  const targets = new Set(operations.flatMap(targetsOf));
  // Of a fill in a protected file only the type is kept, so it may have set any field.
  const mayOverlap = (theirs: Operation): boolean =>
    theirs.type === "fill" && !theirs.values
      ? operations.some(({ type }) => type === "fill")
      : targetsOf(theirs).some((target) => targets.has(target));
  const overwritten = edits.filter(({ operation }) => mayOverlap(operation));
  const clashes = ({ number, edited }: Revision): boolean =>
    overwritten.some(({ revision }) => revision === number) ||
    ((!edited || edited.movesPages) && operations.some(namesPlaces));
  const clash = later.find(clashes);
  if (!clash) return;
  const theirs = `the ${clash.author} made revision ${clash.number} (${describeRevision(clash).slice(0, 5).join("; ")})`;
  const wayOut = `Nothing was changed. Look at the pages again, then send the edit with base_revision ${latest.number}.`;
  throw new GalleyError("conflict", `base_revision: ${base} is out of date: ${theirs}. ${wayOut}`);
}
