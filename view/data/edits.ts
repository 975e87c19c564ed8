// What the person has typed that is not stored yet, and the change that it amounts to. Pure.
import { quote } from "../../shared/wording.ts";
import { textOfValue } from "./inputs.ts";
import { isGroup, type Place, propertiesOf, trailOf } from "./places.ts";
import { branch, fingerprint, type Tree, treeAt, treeOf } from "./tree.ts";

export interface Edit {
  place: Place;
  /** Absent when a whole item or group is to be removed. */
  text?: string;
  /** What the text was read as. Null removes. */
  value?: unknown;
  /** A `ready` edit waits for its turn, or for the other required fields of a new item. */
  state: "typing" | "ready" | "refused" | "conflict";
  problem?: string;
}

export type Edits = ReadonlyMap<string, Edit>;

/** The item that is being added to each list, by the list's key. */
export type NewItems = ReadonlyMap<string, Place>;

/** What has to be sent for a field: the field, or the outermost item or group around it that does not exist yet. */
export function unitOf(root: Tree, place: Place): Place {
  return trailOf(place).find((step) => !treeAt(root, step)) ?? place;
}

/** Whether an item on the way to this place has been removed. */
export function isGone(root: Tree, place: Place, newItems: NewItems): boolean {
  const isNew = (item: Place): boolean => newItems.get(item.parent?.key ?? "")?.key === item.key;
  return trailOf(place).some((step) => step.isItem && !treeAt(root, step) && !isNew(step));
}

/** A new value from the edits within it: undefined if there are none, "incomplete" while it cannot be sent. */
export function assemble(place: Place, edits: Edits, newItems: NewItems): Tree | "incomplete" | undefined {
  const { schema, isRequired } = place;
  if (!isGroup(place)) {
    const edit = edits.get(place.key);
    if (edit && edit.state !== "typing" && (edit.state === "conflict" || edit.value === undefined)) return "incomplete";
    const fallback = schema.default ?? (schema.type === "boolean" ? false : undefined);
    const value = edit?.value ?? (isRequired ? fallback : undefined);
    if (value !== undefined) return treeOf(value);
    return isRequired ? "incomplete" : undefined;
  }
  const hasEdits = [...edits.keys()].some((key) => key.startsWith(`${place.key}.`));
  if (!hasEdits && !isRequired) return undefined;
  const isList = schema.type === "array";
  const newItem = hasEdits ? newItems.get(place.key) : undefined;
  const children = new Map<string, Tree>();
  for (const child of isList ? (newItem ? [newItem] : []) : propertiesOf(place, undefined)) {
    const tree = assemble(child, edits, newItems);
    if (tree === "incomplete") return tree;
    if (tree) children.set(child.name, tree);
  }
  return branch(children, isList);
}

/** What someone else did to the field or to its item, in words, if anything. */
export function describeClash(before: Tree, after: Tree, place: Place, locale: string): string | undefined {
  const differs = (at: Place): boolean =>
    fingerprint(treeAt(before, at)?.value) !== fingerprint(treeAt(after, at)?.value);
  const nowAt = (at: Place): string => {
    const text = textOfValue(at.schema, treeAt(after, at)?.value, locale);
    if (isGroup(at)) return "changed elsewhere";
    return text ? `changed elsewhere to ${quote(text, 40)}` : "emptied elsewhere";
  };
  if (!isGroup(place) && differs(place)) return `It was ${nowAt(place)}.`;
  const whole = isGroup(place) ? place : trailOf(place).findLast((step) => step.isItem);
  if (!whole || !differs(whole)) return undefined;
  const changed = propertiesOf(whole, treeAt(after, whole)).find(differs);
  return changed ? `${changed.label} was ${nowAt(changed)}.` : "It was changed elsewhere.";
}

/** For a conflict that left the field and its item as they were. */
export function describeListChange(before: Tree, after: Tree, place: Place): string {
  const list = trailOf(place).find((step) => step.schema.type === "array");
  if (!list) return "The data was changed elsewhere.";
  const [was, is] = [before, after].map((root) => treeAt(root, list)?.children.size ?? 0);
  return `${list.label} changed elsewhere${was === is ? "" : `: there were ${was}, now ${is}`}.`;
}
