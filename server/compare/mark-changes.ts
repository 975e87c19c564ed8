// Annotations and field values that differ.
import { isDeepStrictEqual } from "node:util";
import { isSameBox } from "../../shared/boxes.ts";
import type { Annotation, FormField } from "../../shared/marks.ts";
import type { Difference, Side } from "../../shared/tools/history.ts";
import type { Both, Pair } from "./pair-pages.ts";

function changeOf(before: unknown, after: unknown): Difference["change"] {
  return before === undefined ? "added" : after === undefined ? "removed" : "changed";
}

/** Matches items by each key in turn. What is left over has one side only. */
function match<Item>({ before, after }: Both<Item[]>, keys: ((item: Item) => string)[]): Partial<Both<Item>>[] {
  const [gone, fresh] = [new Set(before), new Set(after)];
  const matched: Partial<Both<Item>>[] = [];
  for (const keyOf of keys) {
    const waiting = new Map<string, Item[]>();
    for (const item of gone) if (!waiting.get(keyOf(item))?.push(item)) waiting.set(keyOf(item), [item]);
    for (const item of fresh) {
      const other = waiting.get(keyOf(item))?.shift();
      if (other && gone.delete(other) && fresh.delete(item)) matched.push({ before: other, after: item });
    }
  }
  return [...matched, ...[...gone].map((item) => ({ before: item })), ...[...fresh].map((item) => ({ after: item }))];
}

function annotationSide({ page, box, text, quote }: Annotation): Side {
  return { page, text: text ?? quote ?? "", marks: [{ page, box }] };
}

function valueText({ type, value, password }: FormField): string {
  if (type === "checkbox") return value ? "ticked" : "not ticked";
  return password && value ? "••••" : [value ?? ""].flat().join(", ");
}

function fieldSide(field: FormField): Side {
  const marks = field.widgets.map(({ page, box }) => ({ page, box }));
  return { page: marks[0]?.page ?? 1, text: valueText(field), marks };
}

/** The side that lacks a thing points at the same page of its own revision. */
function withBothSides({ before, after }: Partial<Both<Side>>, pairs: Pair[]): Both<Side> {
  const across = (page: number | undefined, from: keyof Both<Side>, to: keyof Both<Side>): Side => ({
    page: pairs.find((pair) => pair[from].number === page)?.[to].number ?? page ?? 1,
    marks: [],
  });
  return {
    before: before ?? across(after?.page, "after", "before"),
    after: after ?? across(before?.page, "before", "after"),
  };
}

export function annotationChanges(annotations: Both<Annotation[]>, pairs: Pair[]): Difference[] {
  const turned = new Set(
    pairs.flatMap(({ before, after }) => (before.quarterTurns === after.quarterTurns ? [] : [after.number])),
  );
  const content = ({ type, text, quote, color }: Annotation): string => JSON.stringify([type, text, quote, color]);
  const keys = [
    (one: Annotation) => `${one.id} ${content(one)}`,
    (one: Annotation) => `${JSON.stringify(one.box)} ${content(one)}`,
    (one: Annotation) => `${one.id} ${one.type}`,
    // The ids of a file's own annotations may not outlast its being rewritten.
    (one: Annotation) => (turned.size > 0 ? content(one) : JSON.stringify(one)),
  ];
  return match(annotations, keys).flatMap(({ before, after }): Difference[] => {
    const isSame = before && after && content(before) === content(after);
    // What marks some words goes where they go.
    if (isSame && (after.quote || turned.has(after.page) || isSameBox(before.box, after.box, 1))) return [];
    const sides = { before: before && annotationSide(before), after: after && annotationSide(after) };
    const change = isSame ? "moved" : changeOf(before, after);
    return [{ subject: "annotation", change, name: (after ?? before)?.type, ...withBothSides(sides, pairs) }];
  });
}

export function fieldChanges(fields: Both<FormField[]>, pairs: Pair[]): Difference[] {
  return match(fields, [({ name }) => name]).flatMap(({ before, after }): Difference[] => {
    const field = after ?? before;
    if (!field || (before && after && isDeepStrictEqual(before.value, after.value))) return [];
    const sides = withBothSides({ before: before && fieldSide(before), after: after && fieldSide(after) }, pairs);
    return [{ subject: "field", change: changeOf(before, after), name: field.label ?? field.name, ...sides }];
  });
}
