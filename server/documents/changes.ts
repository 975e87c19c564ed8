// Who changed what, as records and in words.
import { isDeepStrictEqual } from "node:util";
import { SIDES } from "../../shared/paper.ts";
import { quote } from "../../shared/wording.ts";
import { fieldsOf } from "./patch.ts";
import type { Author, Changes, Choices, Field, Rendered, Revision } from "./revision.ts";

const MARGIN_FIELDS = SIDES.map((side) => `margins.${side}` as const);

/** A field's value as it was printed. Long texts have none. */
function shownValue({ format, filename, recipe }: Revision, field: Field): string | undefined {
  const side = SIDES.find((candidate) => field === `margins.${candidate}`);
  if (side) return format.margins[side];
  if (field === "paper") return format.preset === "custom" ? `${format.width} × ${format.height}` : format.preset;
  if (field === "scale") return `${format.scale}`;
  if (field === "filename") return quote(filename);
  const value = recipe?.choices[field];
  if (value === undefined) return "not set";
  if (typeof value === "object") return undefined;
  return typeof value === "string" ? quote(value) : `${value}`;
}

export function recordChanges(previous: Rendered, fields: Field[]): Changes {
  return Object.fromEntries(
    fields
      .filter((field) => field !== "data")
      .map((field) => [field, { value: previous.recipe.choices[field] ?? null, shown: shownValue(previous, field) }]),
  );
}

/** A field stays the person's until the agent sets it, or until they put it back. */
export function carryAdjustments(adjusted: Changes, changes: Changes, author: Author, choices: Choices): Changes {
  const candidates = author === "person" ? { ...changes, ...adjusted } : adjusted;
  const stillAdjusted = (field: Field): boolean =>
    !(author === "agent" && changes[field]) && !isDeepStrictEqual(candidates[field]?.value, choices[field] ?? null);
  return Object.fromEntries(
    fieldsOf(candidates)
      .filter(stillAdjusted)
      .map((field) => [field, candidates[field]]),
  );
}

/** Phrases such as "paper: a4 → letter", from the recorded values to those of the revision. */
export function describeChanges(changes: Changes, revision: Revision): string[] {
  const phrase = (name: string, from: string | undefined, to: string | undefined): string => {
    if (to === undefined) return `${name} changed`;
    return from === undefined || from === to ? `${name}: ${to}` : `${name}: ${from} → ${to}`;
  };
  const fields = fieldsOf(changes);
  const newMargins = new Set(MARGIN_FIELDS.map((field) => changes[field] && shownValue(revision, field)));
  const [margin] = newMargins;
  const marginsAsOne = newMargins.size === 1 && margin !== undefined;
  const phrases = fields
    .filter((field) => !(marginsAsOne && field.startsWith("margins.")))
    .map((field) => phrase(field, changes[field]?.shown, shownValue(revision, field)));
  if (!marginsAsOne) return phrases;
  const oldMargins = MARGIN_FIELDS.map((field) => changes[field]?.shown);
  return [...phrases, phrase("margins", new Set(oldMargins).size === 1 ? oldMargins[0] : oldMargins.join(" "), margin)];
}

/** What a revision changed, in words. */
export function describeRevision(revision: Revision): string[] {
  if (revision.edited) return revision.edited.changes;
  const changes =
    revision.number === 1 ? [revision.recipe ? "created" : "opened"] : describeChanges(revision.changes, revision);
  return [...(revision.finalizedAt ? ["finalized"] : []), ...changes, ...(revision.data?.changes ?? [])];
}

export function onlyFields(changes: Changes, fields: Field[]): Changes {
  return Object.fromEntries(fields.flatMap((field) => (changes[field] ? [[field, changes[field]]] : [])));
}
