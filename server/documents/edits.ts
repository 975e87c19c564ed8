import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Edit } from "../../shared/tools/documents.ts";
import { quote } from "../../shared/wording.ts";

function applyEdit(source: string, { find, replace, all }: Edit, index: number): string {
  const parts = source.split(find);
  const matches = parts.length - 1;
  const refuse = (problem: string): GalleyError =>
    new GalleyError("invalid_input", `edits.${index}.find: ${quote(find)} ${problem} No edit was applied.`);
  if (matches === 0)
    throw refuse('is not in the source. Quote it exactly: read_pdf with as: "source" shows it, or get_template.');
  if (matches > 1 && !all) throw refuse(`occurs ${matches} times. Quote more of its surroundings, or set all: true.`);
  if (source.length + matches * (replace.length - find.length) > LIMITS.sourceCharacters) {
    const message = `edits.${index}: the source would pass the limit of ${LIMITS.sourceCharacters} characters. Split the document.`;
    throw new GalleyError("too_large", message);
  }
  return parts.join(replace);
}

export function applyEdits(source: string, edits: Edit[]): string {
  return edits.reduce(applyEdit, source);
}
