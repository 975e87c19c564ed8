// The document's data, with a lasting name for each item of a list. An index moves when a line is inserted; a name
// does not, so what the person typed and the keyboard's focus stay with their line. Pure, but for the counter.
import { isRecord } from "../../shared/is-record.ts";

/** The way from the root to a value. */
export interface Address {
  name: string;
  isItem: boolean;
  parent: Address | undefined;
}

export interface Tree {
  value: unknown;
  children: ReadonlyMap<string, Tree>;
}

let itemsNamed = 0;

export function newItemName(): string {
  return `#${++itemsNamed}`;
}

/** Equal for equal data, whatever the order of its keys and whether a number came as text. */
export function fingerprint(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) => {
    if (isRecord(part)) return Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof part === "number" ? String(part) : part;
  });
}

export function textsIn(value: unknown): string[] {
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(textsIn) : [String(value)];
}

function longestText(value: unknown): string {
  return textsIn(value).reduce((longest, text) => (text.length > longest.length ? text : longest), "");
}

/** Ways to know an item again, surest first: untouched, moved, same description, same position. */
const LIKENESSES: ((item: unknown, index: number) => string)[] = [
  (item, index) => `${index} ${fingerprint(item)}`,
  fingerprint,
  longestText,
  (_item, index) => `${index}`,
];

function nameItems(items: readonly unknown[], previous: Tree | undefined): string[] {
  const names: (string | undefined)[] = items.map(() => undefined);
  const known = Array.isArray(previous?.value) ? [...previous.children] : [];
  const unclaimed = new Map(known.map(([name, { value }], index) => [name, { value, index }]));
  for (const likeness of LIKENESSES) {
    const candidates = new Map<string, string[]>();
    for (const [name, { value, index }] of [...unclaimed].reverse()) {
      const key = likeness(value, index);
      if (!candidates.get(key)?.push(name)) candidates.set(key, [name]);
    }
    for (const [index, item] of items.entries()) {
      names[index] ??= candidates.get(likeness(item, index))?.pop();
      unclaimed.delete(names[index] ?? "");
    }
  }
  return names.map((name) => name ?? newItemName());
}

/** Items keep the names that they had in `previous`. */
export function treeOf(value: unknown, previous?: Tree): Tree {
  const entries = Array.isArray(value)
    ? nameItems(value, previous).map((name, index) => [name, value[index]] as const)
    : Object.entries(isRecord(value) ? value : {}).filter(([, child]) => child !== null);
  return {
    value,
    children: new Map(entries.map(([name, child]) => [name, treeOf(child, previous?.children.get(name))])),
  };
}

export function treeAt(root: Tree, address: Address): Tree | undefined {
  return address.parent ? treeAt(root, address.parent)?.children.get(address.name) : root;
}

/** The path that the server knows. An item that is not there yet comes after the last. */
export function pathOf(root: Tree, { parent, name, isItem }: Address): string {
  if (!parent) return "";
  const step = isItem ? [...(treeAt(root, parent)?.children.keys() ?? []), name].indexOf(name) : name;
  return parent.parent ? `${pathOf(root, parent)}.${step}` : `${step}`;
}

export function branch(children: ReadonlyMap<string, Tree>, isList: boolean): Tree {
  const entries = [...children].map(([name, { value }]) => [name, value] as const);
  return { value: isList ? entries.map(([, value]) => value) : Object.fromEntries(entries), children };
}

/** Undefined removes. */
export function replaced(root: Tree, { parent, name, isItem }: Address, tree: Tree | undefined): Tree {
  if (!parent) return tree ?? root;
  const children = new Map(treeAt(root, parent)?.children);
  if (tree) children.set(name, tree);
  else children.delete(name);
  return replaced(root, parent, branch(children, isItem));
}
