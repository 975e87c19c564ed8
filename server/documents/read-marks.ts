// A PDF's form fields and annotations, as many at a time as suit the model.
import { LIMITS } from "../../shared/limits.ts";
import type { FormField } from "../../shared/marks.ts";
import { plural, quote } from "../../shared/wording.ts";
import { textWindow } from "../pdf/text-window.ts";
import type { ReadInput, Reading, Wanted } from "./read.ts";
import type { Services } from "./services.ts";

/** For one field, so that it fits in a result whatever it holds. */
const MOST = { options: 300, widgets: 50, value: 8000 };

function portion<Mark>(
  all: Mark[],
  noun: string,
  wordsOf: (mark: Mark) => unknown[],
  { search, offset = 0 }: ReadInput,
): { marks: Mark[]; notes: string[]; more?: string } {
  const needle = search?.toLowerCase();
  const found = needle ? all.filter((mark) => wordsOf(mark).join("\n").toLowerCase().includes(needle)) : all;
  let [end, spent] = [offset, 0];
  for (; end < found.length; end++) {
    spent += JSON.stringify(found[end]).length;
    if (spent > LIMITS.readCharacters && end > offset) break;
  }
  const among = search ? `, ${found.length} of them with ${quote(search)}` : "";
  return {
    marks: found.slice(offset, end),
    notes: [`These pages have ${plural(all.length, noun)}${among}.`],
    ...(end < found.length && {
      more: `For the rest, call again with offset: ${end}, or narrow it with pages or search.`,
    }),
  };
}

function shortened(field: FormField): FormField {
  const { value, options, widgets } = field;
  const isLong = typeof value === "string" && value.length > MOST.value;
  if (!isLong && (options?.length ?? 0) <= MOST.options && widgets.length <= MOST.widgets) return field;
  return {
    ...field,
    value: isLong ? `${textWindow(value, 0, MOST.value).part}…` : value,
    options: options?.slice(0, MOST.options),
    widgets: widgets.slice(0, MOST.widgets),
  };
}

export async function readFields({ workers }: Services, wanted: Wanted, input: ReadInput): Promise<Reading> {
  const whole = await workers.run("listFields", wanted);
  const wordsOf = ({ name, label, value }: FormField): unknown[] => [name, label, value];
  const { marks: fields, notes, ...rest } = portion(whole.map(shortened), "form field", wordsOf, input);
  const intact = new Set(whole);
  const cut = fields
    .filter((field) => !intact.has(field))
    .map(({ name }) => `Field ${quote(name)} is too long to list whole.`);
  return { fields, notes: [...notes, ...cut], ...rest };
}

export async function readAnnotations({ workers }: Services, wanted: Wanted, input: ReadInput): Promise<Reading> {
  const all = await workers.run("listAnnotations", wanted);
  const { marks, ...rest } = portion(all, "annotation", (mark) => [mark.text, mark.quote, mark.author], input);
  return { annotations: marks, ...rest };
}
