// Reading PDF objects as real files have them: an entry of the wrong type counts as absent, and links may loop.
import { constants, inflateSync } from "node:zlib";
import {
  decodePDFRawStream,
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFRawStream,
  PDFRef,
  PDFStream,
  PDFString,
} from "@cantoo/pdf-lib";
import { LIMITS } from "../../../shared/limits.ts";

type Holder = PDFDict | undefined;

export function isString(object: PDFObject | undefined): object is PDFString | PDFHexString {
  return object instanceof PDFString || object instanceof PDFHexString;
}

/** The entry as it is written, which may be a reference. */
export function rawAt(holder: Holder, key: string): PDFObject | undefined {
  return holder?.get(PDFName.of(key));
}

export function at(holder: Holder, key: string): PDFObject | undefined {
  return holder?.lookup(PDFName.of(key));
}

export function asDict(context: PDFContext, object: PDFObject | undefined): Holder {
  const value = context.lookup(object);
  if (value instanceof PDFStream) return value.dict;
  return value instanceof PDFDict ? value : undefined;
}

export function dictAt(holder: Holder, key: string): Holder {
  return holder && asDict(holder.context, rawAt(holder, key));
}

/** An array's items, or a lone value as the only one. */
export function listAt(holder: Holder, key: string): PDFObject[] {
  const [raw, value] = [rawAt(holder, key), at(holder, key)];
  if (value instanceof PDFArray) return value.asArray();
  return raw && value ? [raw] : [];
}

export function dictsAt(holder: Holder, key: string): PDFDict[] {
  return listAt(holder, key).flatMap((item) => (holder && asDict(holder.context, item)) ?? []);
}

export function nameAt(holder: Holder, key: string): string | undefined {
  const value = at(holder, key);
  return value instanceof PDFName ? value.decodeText() : undefined;
}

export function numberAt(holder: Holder, key: string): number | undefined {
  const value = at(holder, key);
  return value instanceof PDFNumber ? value.asNumber() : undefined;
}

export function textAt(holder: Holder, key: string): string | undefined {
  const value = at(holder, key);
  return isString(value) ? value.decodeText() : undefined;
}

export function bytesAt(holder: Holder, key: string): Buffer {
  const value = at(holder, key);
  return Buffer.from(isString(value) ? value.asBytes() : []);
}

/** Sets entries, and deletes those that are undefined. A string is a name. */
export function put(
  holder: Holder,
  entries: Record<string, PDFObject | PDFObject[] | string | number | undefined>,
): void {
  for (const [key, value] of Object.entries(entries)) {
    if (value === undefined) holder?.delete(PDFName.of(key));
    else holder?.set(PDFName.of(key), holder.context.obj([value]).get(0));
  }
}

export function drop(holder: Holder, ...keys: string[]): void {
  for (const key of keys) holder?.delete(PDFName.of(key));
}

/** The dictionary at this key, made if there is none. */
export function ensureDict(holder: PDFDict, key: string): PDFDict {
  const existing = dictAt(holder, key);
  if (existing) return existing;
  const made = holder.context.obj({});
  put(holder, { [key]: holder.context.register(made) });
  return made;
}

export function isDangling(context: PDFContext, object: PDFObject | undefined): boolean {
  return object instanceof PDFRef && !context.lookup(object);
}

/** Takes an object out of the file. What still refers to it is written as null. */
export function erase(context: PDFContext, object: PDFObject | undefined): void {
  if (object instanceof PDFRef) context.delete(object);
}

export function childrenOf(object: PDFObject | undefined): PDFObject[] {
  if (object instanceof PDFStream) return [object.dict];
  if (object instanceof PDFDict) return object.values();
  return object instanceof PDFArray ? object.asArray() : [];
}

/** Visits what the roots lead to. A visitor may change an object before its children are followed. */
export function walk(
  roots: (PDFObject | undefined)[],
  resolve: (ref: PDFRef) => PDFObject | undefined,
  visit?: (object: PDFObject) => void,
): Set<PDFRef> {
  const seen = new Set<PDFRef>();
  const waiting = [...roots];
  while (waiting.length > 0) {
    const object = waiting.pop();
    if (object instanceof PDFRef) {
      if (!seen.has(object)) waiting.push(resolve(object));
      seen.add(object);
    } else if (object) {
      visit?.(object);
      for (const child of childrenOf(object)) waiting.push(child);
    }
  }
  return seen;
}

export type TreeEntry = [key: PDFObject, value: PDFObject];

/** The entries of a name tree or a number tree, in order. */
export function treeEntries(root: Holder, kind: "Names" | "Nums", seen = new Set<PDFDict>()): TreeEntry[] {
  if (!root || seen.has(root)) return [];
  seen.add(root);
  const own = listAt(root, kind).flatMap((value, index, all): TreeEntry[] => {
    const key = index % 2 === 1 ? root.context.lookup(all[index - 1]) : undefined;
    return key ? [[key, value]] : [];
  });
  return own.concat(dictsAt(root, "Kids").flatMap((kid) => treeEntries(kid, kind, seen)));
}

export function setTree(root: Holder, kind: "Names" | "Nums", entries: TreeEntry[]): void {
  put(root, { Kids: undefined, Limits: undefined, [kind]: entries.flat() });
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Undoes PNG's row filters, as far as cross-reference streams use them. */
function unpredicted(data: Buffer, columns: number): Buffer {
  const rows = Math.floor(data.length / (columns + 1));
  const plain = Buffer.alloc(rows * columns);
  for (let row = 0; row < rows; row++) {
    const filter = data[row * (columns + 1)];
    if (filter !== 0 && filter !== 2) throw new Error(`Row filter ${filter} is not supported`);
    for (let index = row * columns; index < (row + 1) * columns; index++) {
      plain[index] = (data[index + row + 1] ?? 0) + (filter === 2 ? (plain[index - columns] ?? 0) : 0);
    }
  }
  return plain;
}

/** A stream's data without its filters. Throws if it cannot be read. */
export function decoded(stream: PDFStream): Buffer {
  const { dict } = stream;
  const data =
    listAt(dict, "Filter").join() === "/FlateDecode"
      ? inflateSync(stream.getContents(), { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: LIMITS.openedBytes })
      : asBuffer(decodePDFRawStream(PDFRawStream.of(dict, stream.getContents())).decode());
  const parameters = dictsAt(dict, "DecodeParms").at(-1);
  return (numberAt(parameters, "Predictor") ?? 1) > 1 ? unpredicted(data, numberAt(parameters, "Columns") ?? 1) : data;
}
