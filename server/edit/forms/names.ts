// Finding a field by the name that a caller gives.

import { invalid } from "../../../shared/errors.ts";
import { foldName, quote } from "../../../shared/wording.ts";
import { at } from "../file/objects.ts";
import { type Field, holderOf, textOf } from "./form.ts";

/** Names are told apart by their ends, so they are not cut at the usual length. */
const LONGEST_NAME = 300;
const SUGGESTIONS = 3;

export function nameOf({ name }: Pick<Field, "name">): string {
  return `the field ${quote(name, LONGEST_NAME)}`;
}

function pairsOf(name: string): Set<string> {
  const folded = ` ${foldName(name.slice(-LONGEST_NAME))} `;
  return new Set(Array.from({ length: folded.length - 1 }, (_, index) => folded.slice(index, index + 2)));
}

/** From 0 to 1: the share of letter pairs that two names have in common. */
function likeness(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((pair) => b.has(pair)).length) / (a.size + b.size);
}

function nearestTo(name: string, fields: Field[]): string[] {
  const wanted = pairsOf(name);
  return fields
    .map((field) => {
      const tooltip = textOf(at(holderOf(field.widgets[0], "TU"), "TU"));
      const names = [field.name, field.name.split(".").at(-1) ?? "", tooltip];
      return { name: field.name, score: Math.max(...names.map((other) => likeness(wanted, pairsOf(other)))) };
    })
    .filter(({ score }) => score >= 0.35)
    .sort((a, b) => b.score - a.score)
    .slice(0, SUGGESTIONS)
    .map((near) => quote(near.name, LONGEST_NAME));
}

/** What cannot be seen in a name, its spacing and how its accents are encoded, need not match. */
function asSeen(name: string): string {
  return name
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

export function findField(fields: Map<string, Field>, name: string): Field {
  const exact = fields.get(name);
  if (exact) return exact;
  if (fields.size === 0) throw invalid("This PDF has no form fields. To write on a page, use the free_text operation.");
  const all = [...fields.values()];
  const [alike, another] = all.filter((field) => asSeen(field.name) === asSeen(name));
  if (alike && !another) return alike;
  const [ending, rival] = all.filter((field) => field.name.endsWith(`.${name}`));
  if (ending && !rival && !alike) return ending;
  const near = nearestTo(name, all);
  const hint = near.length > 0 ? `Did you mean ${near.join(" or ")}? ` : "";
  throw invalid(
    `values: there is no field ${quote(name, LONGEST_NAME)}. ${hint}Give its name, not its label: read_pdf lists the fields.`,
  );
}
