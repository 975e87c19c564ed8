// Removing pages, with everything elsewhere in the file that repeats or leads to their content.
import { type PDFDict, type PDFDocument, type PDFObject, PDFRef } from "@cantoo/pdf-lib";
import { asDict, dictAt, dictsAt, drop, erase, isDangling, listAt, nameAt, put, rawAt } from "../file/objects.ts";
import { pruneStructure } from "../file/structure.ts";
import { readXmp, withoutProperties, writeXmp } from "../file/xmp.ts";
import { pruneBookmarks, sortBookmarks } from "./bookmarks.ts";
import { Destinations } from "./destinations.ts";
import { detachPages, type Leaf, setPages } from "./page-tree.ts";
import { narrowResources } from "./resources.ts";

function pruneList(holder: PDFDict | undefined, key: string): void {
  if (!holder || !rawAt(holder, key)) return;
  put(holder, { [key]: listAt(holder, key).filter((item) => !isDangling(holder.context, item)) });
}

function pruneLinks({ context }: PDFDocument, page: PDFDict, destinations: Destinations): void {
  if (!rawAt(page, "Annots")) return;
  const kept = listAt(page, "Annots").filter((annotation) => {
    const dict = asDict(context, annotation);
    if (!destinations.leadsToErased(rawAt(dict, "Dest") ?? rawAt(dict, "A"))) return true;
    drop(dict, "Dest", "A");
    if (nameAt(dict, "Subtype") !== "Link") return true;
    erase(context, annotation);
    return false;
  });
  put(page, { Annots: kept });
}

/** A field stays only if it shows on a page that stays: one that shows nowhere may hold a removed page's data. */
function pruneFields({ catalog, context }: PDFDocument, annotations: Set<PDFObject>): void {
  const form = dictAt(catalog, "AcroForm");
  const seen = new Set<PDFObject>();
  const prune = (field: PDFObject): void => {
    if (seen.has(field) || annotations.has(field)) return;
    seen.add(field);
    const dict = asDict(context, field);
    const kids = listAt(dict, "Kids");
    for (const kid of kids) prune(kid);
    // A button's export values are listed by the place of each of its widgets.
    const isButton = nameAt(dict, "FT") === "Btn" && listAt(dict, "Opt").length === kids.length && kids.length > 0;
    if (isButton) put(dict, { Opt: listAt(dict, "Opt").filter((_, index) => !isDangling(context, kids[index])) });
    pruneList(dict, "Kids");
    if (listAt(dict, "Kids").length === 0) erase(context, field);
  };
  // A widget may belong to a tree of fields that the form does not list.
  const ancestors = new Set([...annotations].filter((each) => nameAt(asDict(context, each), "Subtype") === "Widget"));
  for (const field of ancestors) ancestors.add(rawAt(asDict(context, field), "Parent") ?? field);
  for (const field of [...listAt(form, "Fields"), ...ancestors]) prune(field);
  pruneList(form, "Fields");
  pruneList(form, "CO");
}

function pruneThreads({ catalog, context }: PDFDocument): void {
  for (const thread of listAt(catalog, "Threads")) {
    const beads = new Set<PDFRef>();
    let bead = rawAt(asDict(context, thread), "F");
    for (; bead instanceof PDFRef && !beads.has(bead); bead = rawAt(asDict(context, bead), "N")) beads.add(bead);
    const kept = [...beads].filter((each) => dictAt(asDict(context, each), "P"));
    for (const [index, each] of kept.entries()) {
      put(asDict(context, each), { T: thread, N: kept[(index + 1) % kept.length], V: kept.at(index - 1) });
    }
    put(asDict(context, thread), { F: kept[0] });
    if (kept.length === 0) erase(context, thread);
  }
  pruneList(catalog, "Threads");
}

/** Copies of the whole document's content, kept for the program that made it. */
function dropPrivateCopies(document: PDFDocument, kept: Leaf[]): void {
  const { catalog } = document;
  drop(catalog, "PieceInfo", "DPartRoot", "SpiderInfo");
  drop(dictAt(catalog, "Names"), "Pages", "Templates", "IDS", "URLS");
  for (const { node } of kept) drop(node, "PieceInfo", "DPart");
  const xmp = readXmp(document);
  const withoutPictures = withoutProperties(xmp, /ns\.adobe\.com\/xap\/1\.0\/$/, "Thumbnails|PageInfo");
  if (withoutPictures !== xmp) writeXmp(document, withoutPictures);
}

function erasePages(document: PDFDocument, removed: Leaf[], kept: Leaf[], destinations: Destinations): void {
  const { catalog, context } = document;
  const annotations = new Set(kept.flatMap(({ node }) => listAt(node, "Annots")));
  for (const { ref, node } of removed) {
    for (const annotation of listAt(node, "Annots")) if (!annotations.has(annotation)) erase(context, annotation);
    erase(context, ref);
  }
  for (const { node } of kept) pruneLinks(document, node, destinations);
  if (destinations.leadsToErased(rawAt(catalog, "OpenAction"))) drop(catalog, "OpenAction");
  pruneBookmarks(document, destinations);
  destinations.pruneNames();
  pruneFields(document, annotations);
  pruneThreads(document);
  pruneStructure(document);
  dropPrivateCopies(document, kept);
  narrowResources(document);
}

export function hasAttachments({ catalog }: PDFDocument): boolean {
  const files = dictAt(dictAt(catalog, "Names"), "EmbeddedFiles");
  return listAt(files, "Names").length + dictsAt(files, "Kids").length + dictsAt(catalog, "AF").length > 0;
}

/** Leaves just these pages, in this order. */
export function keepPages(document: PDFDocument, pages: number[]): void {
  const all = detachPages(document);
  const kept = pages.flatMap((page) => all[page - 1] ?? []);
  const staying = new Set(kept);
  const removed = all.filter((leaf) => !staying.has(leaf));
  const destinations = new Destinations(document);
  setPages(document, kept);
  if (removed.length > 0) erasePages(document, removed, kept, destinations);
  if (pages.some((page, index) => page < (pages[index - 1] ?? 0))) {
    sortBookmarks(
      document,
      destinations,
      all.map(({ ref }) => ref),
    );
  }
}
