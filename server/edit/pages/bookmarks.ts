import { type PDFDict, type PDFDocument, PDFRef } from "@cantoo/pdf-lib";
import { asDict, dictAt, drop, erase, numberAt, put, rawAt } from "../file/objects.ts";
import type { Destinations } from "./destinations.ts";

export interface Item {
  ref: PDFRef;
  dict: PDFDict;
  children: Item[];
}

function itemsUnder(parent: PDFDict | undefined, seen: Set<PDFRef>): Item[] {
  const items: Item[] = [];
  let ref = rawAt(parent, "First");
  while (parent && ref instanceof PDFRef && !seen.has(ref)) {
    seen.add(ref);
    const dict = asDict(parent.context, ref);
    if (dict) items.push({ ref, dict, children: itemsUnder(dict, seen) });
    ref = rawAt(dict, "Next");
  }
  return items;
}

export function readBookmarks({ catalog }: PDFDocument): Item[] {
  return itemsUnder(dictAt(catalog, "Outlines"), new Set());
}

/** Returns how many items show below this one. */
function link({ ref, dict, children }: Item): number {
  let showing = children.length;
  for (const [index, child] of children.entries()) {
    put(child.dict, { Parent: ref, Prev: children[index - 1]?.ref, Next: children[index + 1]?.ref });
    showing += link(child);
  }
  const isClosed = (numberAt(dict, "Count") ?? 0) < 0;
  put(dict, {
    First: children[0]?.ref,
    Last: children.at(-1)?.ref,
    Count: (isClosed ? -showing : showing) || undefined,
  });
  return isClosed ? 0 : showing;
}

export function writeBookmarks({ catalog, context }: PDFDocument, children: Item[]): void {
  const dict = context.obj({ Type: "Outlines" });
  const ref = context.register(dict);
  link({ ref, dict, children });
  put(catalog, { Outlines: ref });
  if (children.length === 0) drop(catalog, "Outlines");
}

/** A bookmark goes with its page, and those under it move up. */
export function pruneBookmarks(document: PDFDocument, destinations: Destinations): void {
  const prune = (item: Item): Item[] => {
    const children = item.children.flatMap(prune);
    const target = rawAt(item.dict, "Dest") ?? rawAt(item.dict, "A");
    const isGone = target ? destinations.leadsToErased(target) : item.children.length > 0 && children.length === 0;
    if (!isGone) return [{ ...item, children }];
    erase(document.context, item.ref);
    return children;
  };
  writeBookmarks(document, readBookmarks(document).flatMap(prune));
}

/** Sorts each level by page, if it was in page order before. Any other order is the author's choice. */
export function sortBookmarks(document: PDFDocument, destinations: Destinations, formerOrder: PDFRef[]): void {
  const numbered = (refs: PDFRef[]): Map<unknown, number> => new Map(refs.map((ref, index) => [ref, index]));
  const [before, after] = [numbered(formerOrder), numbered(document.getPages().map(({ ref }) => ref))];
  const placeIn = (order: Map<unknown, number>, { dict }: Item): number =>
    order.get(destinations.explicit(rawAt(dict, "Dest") ?? rawAt(dict, "A"))?.get(0)) ?? Number.NaN;
  const sorted = (items: Item[]): Item[] => {
    const level = items.map((item) => ({ ...item, children: sorted(item.children) }));
    const wasInOrder = level.every((item, index) => placeIn(before, item) >= placeIn(before, level[index - 1] ?? item));
    return wasInOrder ? level.sort((a, b) => placeIn(after, a) - placeIn(after, b)) : level;
  };
  writeBookmarks(document, sorted(readBookmarks(document)));
}
