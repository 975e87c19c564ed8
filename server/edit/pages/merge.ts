// Joins one document to the end of another, with its links, bookmarks, fields, layers and tags.
import {
  PDFBool,
  type PDFDict,
  type PDFDocument,
  PDFHexString,
  PDFNumber,
  type PDFPageLeaf,
  type PDFRef,
} from "@cantoo/pdf-lib";
import { quote } from "../../../shared/wording.ts";
import {
  asDict,
  at,
  dictAt,
  dictsAt,
  drop,
  ensureDict,
  listAt,
  nameAt,
  numberAt,
  put,
  rawAt,
  setTree,
  type TreeEntry,
  textAt,
  treeEntries,
  walk,
} from "../file/objects.ts";
import { type Item, readBookmarks, writeBookmarks } from "./bookmarks.ts";
import { Destinations } from "./destinations.ts";
import { type Import, importer } from "./importer.ts";
import { detachPages, setPages } from "./page-tree.ts";

const PARENT_KEYS = ["StructParents", "StructParent"];

function extend(holder: PDFDict | undefined, key: string, source: PDFDict | undefined, copy: Import): void {
  if (rawAt(source, key)) put(holder, { [key]: listAt(holder, key).concat(listAt(source, key).map(copy)) });
}

function addMissing(holder: PDFDict, key: string, source: PDFDict | undefined, copy: Import): void {
  for (const [name, value] of dictAt(source, key)?.entries() ?? []) {
    if (!ensureDict(holder, key).has(name)) ensureDict(holder, key).set(name, copy(value));
  }
}

/** The two files may use one name for different places, so names are replaced by what they stand for. */
function spellOutDestinations(source: PDFDocument, everything: PDFDict[]): void {
  const destinations = new Destinations(source);
  for (const dict of everything) {
    const key = nameAt(dict, "S") === "GoTo" ? "D" : "Dest";
    if (rawAt(dict, key)) put(dict, { [key]: destinations.explicit(rawAt(dict, key)) });
  }
}

/** Fields of one name would share one value. Returns a note if any were renamed. */
function renameFields(target: PDFDocument, source: PDFDocument): string[] {
  const form = dictAt(source.catalog, "AcroForm");
  const fields = dictsAt(form, "Fields");
  const taken = new Set(dictsAt(dictAt(target.catalog, "AcroForm"), "Fields").map((field) => textAt(field, "T")));
  const own = new Set(fields.map((field) => textAt(field, "T")));
  const renamed = new Map<string, string>();
  for (const field of fields) {
    for (const key of ["DA", "Q"]) put(field, { [key]: rawAt(field, key) ?? rawAt(form, key) });
    const name = textAt(field, "T");
    if (name === undefined || !taken.has(name)) continue;
    let suffix = 2;
    while (taken.has(`${name}_${suffix}`) || own.has(`${name}_${suffix}`)) suffix++;
    renamed.set(name, `${name}_${suffix}`);
    put(field, { T: PDFHexString.fromText(`${name}_${suffix}`) });
  }
  const examples = [...renamed].slice(0, 3).map(([from, to]) => `${quote(from)} is now ${quote(to)}`);
  return examples.length > 0
    ? [`Appended fields whose names were taken have a number added: ${examples.join(", ")}.`]
    : [];
}

function mergeForm(target: PDFDocument, source: PDFDocument, copy: Import): void {
  const added = dictAt(source.catalog, "AcroForm");
  if (listAt(added, "Fields").length === 0) return;
  const form = ensureDict(target.catalog, "AcroForm");
  extend(form, "Fields", added, copy);
  addMissing(ensureDict(form, "DR"), "Font", dictAt(added, "DR"), copy);
  if (at(added, "NeedAppearances") === PDFBool.True) put(form, { NeedAppearances: PDFBool.True });
}

/** A layer that is not listed would show, even if its author hid it. */
function mergeLayers(target: PDFDocument, source: PDFDocument, copy: Import): void {
  const added = dictAt(source.catalog, "OCProperties");
  if (!added) return;
  const layers = ensureDict(target.catalog, "OCProperties");
  const [settings, addedSettings] = [ensureDict(layers, "D"), ensureDict(added, "D")];
  const startsOff = nameAt(addedSettings, "BaseState") === "OFF";
  const exceptions = new Set(listAt(addedSettings, startsOff ? "ON" : "OFF"));
  const thatAre = (isOn: boolean) =>
    listAt(added, "OCGs").filter((layer) => (exceptions.has(layer) === startsOff) === isOn);
  put(addedSettings, { ON: thatAre(true), OFF: thatAre(false) });
  extend(layers, "OCGs", added, copy);
  for (const key of ["ON", "OFF", "Order", "AS", "RBGroups", "Locked"]) extend(settings, key, addedSettings, copy);
}

/** Moves the source's keys into the parent tree past the target's. Returns the step that joins the tags. */
function prepareTags(target: PDFDocument, source: PDFDocument, everything: PDFDict[]): (copy: Import) => void {
  const [root, added] = [dictAt(target.catalog, "StructTreeRoot"), dictAt(source.catalog, "StructTreeRoot")];
  const entries = treeEntries(dictAt(root, "ParentTree"), "Nums");
  const nextKey = (all: TreeEntry[]): number => all.reduce((next, [key]) => Math.max(next, Number(`${key}`) + 1), 0);
  const shift = Math.max(nextKey(entries), numberAt(root, "ParentTreeNextKey") ?? 0);
  for (const dict of everything) {
    for (const key of PARENT_KEYS) {
      const number = numberAt(dict, key);
      if (number !== undefined) put(dict, { [key]: root && added ? number + shift : undefined });
    }
    if (!root) drop(dict, "SE", "SD");
  }
  return (copy) => {
    if (!root || !added) return;
    extend(root, "K", added, copy);
    for (const element of dictsAt(root, "K")) put(element, { P: rawAt(target.catalog, "StructTreeRoot") });
    for (const [key, value] of treeEntries(dictAt(added, "ParentTree"), "Nums")) {
      entries.push([PDFNumber.of(Number(`${key}`) + shift), copy(value)]);
    }
    setTree(ensureDict(root, "ParentTree"), "Nums", entries);
    put(root, { ParentTreeNextKey: nextKey(entries) });
    for (const key of ["RoleMap", "ClassMap"]) addMissing(root, key, added, copy);
  };
}

/** Uses up the source. Returns notes. */
export function merge(target: PDFDocument, source: PDFDocument): string[] {
  const { context } = target;
  if (source.context.header.getVersionString() > context.header.getVersionString())
    context.header = source.context.header;
  const [own, leaves] = [detachPages(target), detachPages(source)];
  const everything: PDFDict[] = [];
  walk(
    [source.context.trailerInfo.Root],
    (ref) => source.context.lookup(ref),
    (object) => {
      const dict = asDict(source.context, object);
      if (dict === object && dict) everything.push(dict);
    },
  );
  for (const { node } of leaves) drop(node, "B");
  spellOutDestinations(source, everything);
  const notes = renameFields(target, source);
  const mergeTags = prepareTags(target, source, everything);

  const copy = importer(source.context, context);
  const added = leaves.map(({ ref, label }) => {
    const copied = copy(ref) as PDFRef;
    return { ref: copied, node: context.lookup(copied) as PDFPageLeaf, label };
  });
  setPages(target, own.concat(added));
  const copyItem = ({ ref, children }: Item): Item => {
    const copied = copy(ref) as PDFRef;
    return { ref: copied, dict: context.lookup(copied) as PDFDict, children: children.map(copyItem) };
  };
  writeBookmarks(target, readBookmarks(target).concat(readBookmarks(source).map(copyItem)));
  mergeForm(target, source, copy);
  mergeLayers(target, source, copy);
  mergeTags(copy);
  return notes;
}
