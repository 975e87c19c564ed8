// The tags: they repeat a page's words in /Alt and /ActualText, so they must go when it goes.
import { PDFArray, type PDFDict, type PDFDocument, type PDFObject } from "@cantoo/pdf-lib";
import { asDict, dictAt, drop, erase, isDangling, listAt, put, rawAt, setTree, treeEntries } from "./objects.ts";

/** An element that never had content, such as a blank cell, shares its parent's fate. */
type Fate = "kept" | "gone" | "empty";

/** Takes out the tags of pages and annotations that were erased. */
export function pruneStructure({ catalog, context }: PDFDocument): void {
  const root = dictAt(catalog, "StructTreeRoot");
  if (!root) return;
  const fates = new Map<PDFDict, Fate>();

  function eraseElement(element: PDFObject): void {
    const dict = asDict(context, element);
    erase(context, element);
    for (const kid of listAt(dict, "K")) eraseElement(kid);
  }

  function pruneKids(element: PDFDict, page: PDFObject | undefined): Fate {
    const kids = listAt(element, "K");
    const ofKids = kids.map((kid) => fateOf(kid, page));
    if (ofKids.includes("gone")) {
      for (const [index, kid] of kids.entries()) if (ofKids[index] === "gone") eraseElement(kid);
      put(element, { K: kids.filter((_, index) => ofKids[index] !== "gone") });
      drop(element, "ActualText", "Alt", "E", "T");
    }
    if (ofKids.includes("kept")) return "kept";
    return ofKids.includes("gone") || isDangling(context, rawAt(element, "Pg")) ? "gone" : "empty";
  }

  function fateOf(kid: PDFObject, inheritedPage: PDFObject | undefined): Fate {
    const dict = asDict(context, kid);
    const page = rawAt(dict, "Pg") ?? inheritedPage;
    if (!dict || !rawAt(dict, "S")) return isDangling(context, rawAt(dict, "Obj") ?? page) ? "gone" : "kept";
    const known = fates.get(dict);
    if (known) return known;
    fates.set(dict, "empty");
    const fate = pruneKids(dict, page);
    fates.set(dict, fate);
    if (isDangling(context, rawAt(dict, "Pg"))) drop(dict, "Pg");
    return fate;
  }

  pruneKids(root, undefined);
  const isInTree = (element: PDFObject): boolean => {
    const dict = asDict(context, element);
    return dict !== undefined && fates.has(dict);
  };
  for (const [key, kind] of [
    ["ParentTree", "Nums"],
    ["IDTree", "Names"],
  ] as const) {
    const tree = dictAt(root, key);
    const entries = treeEntries(tree, kind).filter(([, value]) => {
      const elements = context.lookup(value);
      return elements instanceof PDFArray ? elements.asArray().some(isInTree) : isInTree(value);
    });
    setTree(tree, kind, entries);
  }
}
