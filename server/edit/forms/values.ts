// Checks what a caller gives for a field, and turns it into what the field will hold.

import type { PDFName } from "@cantoo/pdf-lib";
import { type GalleyError, invalid } from "../../../shared/errors.ts";
import type { FieldValue } from "../../../shared/operations.ts";
import { plural, quote, quoteAll } from "../../../shared/wording.ts";
import { FIELD } from "../../pdf/marks/flags.ts";
import type { Workshop } from "../annotations/workshop.ts";
import { type Button, buttonsOf, OFF } from "./buttons.ts";
import { captionsOf } from "./captions.ts";
import { type Choice, choicesOf, type Field, inheritedNumber } from "./form.ts";
import { nameOf } from "./names.ts";

/** `indexes` are the places of a choice field's texts among its options. */
export type Entry = { state: PDFName } | { texts: string[]; indexes: number[] };

const YES = /^(?:true|yes|y|on|checked|ticked|selected|x|1|[✓✔☑☒])$/i;
const NO = /^(?:false|no|n|off|unchecked|unticked|0|☐|)$/i;

function refusal(field: Field, problem: string): GalleyError {
  return invalid(`values: ${nameOf(field)} ${problem}`);
}

function loosely(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

/** Tries each kind of name exactly, and then each whatever its case and spacing. */
function matching<Option>(text: string, options: Option[], ...namers: ((option: Option) => string)[]): Option[] {
  for (const same of [(name: string): string => name, loosely]) {
    for (const nameIn of namers) {
      const found = options.filter((option) => same(nameIn(option)) === same(text));
      if (found.length > 0) return found;
    }
  }
  return [];
}

function single(field: Field, value: FieldValue): string {
  const [only = "", ...others] = [value ?? []].flat();
  if (others.length > 0) throw refusal(field, "takes one value, not several.");
  return String(only);
}

function textEntry({ notes }: Workshop, field: Field, value: FieldValue): Entry {
  if (typeof value === "boolean") throw refusal(field, `takes text, not ${value}. Give a string, such as "X".`);
  const given = single(field, value).toWellFormed().replace(/\r\n?/g, "\n");
  const text = field.flags & FIELD.multiline ? given : given.replace(/^\n+|\n+$/g, "").replace(/\n+/g, " ");
  const [length, most] = [[...text].length, inheritedNumber(field.widgets[0], "MaxLen")];
  if (most > 0 && length > most) {
    const advice = field.flags & FIELD.comb ? "Leave out spaces and dashes, or shorten it." : "Shorten it.";
    throw refusal(field, `takes at most ${plural(most, "character")}, and the value has ${length}. ${advice}`);
  }
  if (text.trim() !== given.trim()) notes.push(`Line breaks became spaces in ${nameOf(field)}, which has one line.`);
  if (text && field.flags & FIELD.password) {
    notes.push(`The value of ${nameOf(field)} shows as dots, but whoever has the file can read it from there.`);
  }
  return { texts: text ? [text] : [], indexes: [] };
}

function notAnOption(field: Field, text: string, options: Choice[]): GalleyError {
  const names = options.map(({ value, label }) => (label && label !== value ? `${value} (${label})` : value));
  const advice = names.length > 0 ? `Use one of ${quoteAll([...new Set(names)], 30)}, or null.` : "It has none.";
  return refusal(field, `has no option ${quote(text)}. ${advice}`);
}

function choiceEntry(field: Field, value: FieldValue): Entry {
  const choices = choicesOf(field.widgets[0]);
  const isMultiple = field.type === "list" && field.flags & FIELD.multiple;
  const given = (isMultiple ? [value ?? []].flat().map(String) : [single(field, value)]).filter(Boolean);
  const indexes = new Set<number>();
  for (const text of given) {
    const [choice] = matching(
      text,
      choices,
      (option) => option.value,
      (option) => option.label,
    );
    if (choice) indexes.add(choices.indexOf(choice));
    else if (field.type === "dropdown" && field.flags & FIELD.editable) return { texts: [text], indexes: [] };
    else throw notAnOption(field, text, choices);
  }
  const sorted = [...indexes].sort((a, b) => a - b);
  return { texts: sorted.map((index) => choices[index]?.value ?? ""), indexes: sorted };
}

function tickEntry(field: Field, { state, value: own }: Button, value: FieldValue): Entry {
  const text = single(field, value).trim();
  const isItsValue = typeof value !== "boolean" && loosely(own) === loosely(text);
  if (isItsValue && NO.test(text)) {
    throw refusal(field, `is a box that stands for ${quote(text)}. Give true to tick it, or false to clear it.`);
  }
  if (isItsValue || YES.test(text)) return { state };
  if (NO.test(text)) return { state: OFF };
  throw refusal(field, `is a box to tick. Give true or false, not ${quote(text)}.`);
}

async function radioEntry(shop: Workshop, field: Field, buttons: Button[], value: FieldValue): Promise<Entry> {
  const text = single(field, value);
  if (text === "") return { state: OFF };
  const [byValue] = matching(text, buttons, (button) => button.value);
  if (byValue) return { state: byValue.state };
  if (text === "Off") return { state: OFF };
  const captions = await captionsOf(shop, field.widgets);
  const labelOf = ({ widget }: Button): string => captions.get(widget) ?? "";
  // Values such as 0 and 1 are only serial numbers: they say neither yes nor no.
  const answer = [YES, NO].find((words) => words.test(text));
  const isAnswer = (name: string): boolean => /\p{L}{2}/u.test(name) && answer?.test(name) === true;
  for (const found of [
    matching(text, buttons, labelOf),
    buttons.filter((button) => [button.value, labelOf(button)].some(isAnswer)),
  ]) {
    const [state, ...others] = new Set(found.map((button) => button.state));
    if (state && others.length === 0) return { state };
  }
  if (value === false) return { state: OFF };
  const options = buttons.map((button) => ({ value: button.value, label: labelOf(button) }));
  throw notAnOption(field, text, options);
}

export async function entryFor(shop: Workshop, field: Field, value: FieldValue): Promise<Entry> {
  if (field.type === "button") throw refusal(field, "is a push button, which holds no value. Leave it out.");
  if (field.type === "signature") {
    throw refusal(
      field,
      "is for a digital signature. To put a picture of a signature there, use the signature operation with the field's page and box.",
    );
  }
  if (field.flags & FIELD.readOnly) throw refusal(field, "is read-only. Leave it out.");
  if (field.type === "text") return textEntry(shop, field, value);
  if (field.type === "dropdown" || field.type === "list") return choiceEntry(field, value);
  const buttons = buttonsOf(field);
  const isTickBox = field.type === "checkbox" && new Set(buttons.map(({ state }) => state)).size === 1;
  const [first] = buttons;
  if (first && (isTickBox || buttons.length === 1)) return tickEntry(field, first, value);
  return radioEntry(shop, field, buttons, value);
}
