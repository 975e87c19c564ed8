// The annotations that a file has, Galley's and anyone else's.
import {
  PDFArray,
  PDFDict,
  type PDFDocument,
  PDFHexString,
  PDFName,
  PDFNumber,
  type PDFObject,
  type PDFPage,
  PDFRef,
  PDFString,
} from "@cantoo/pdf-lib";
import type { Rect } from "../sheet.ts";
import { annotationId, OWN_KEY } from "./ids.ts";

export interface Existing {
  id: string;
  subtype: string;
  rect: Rect;
  dict: PDFDict;
  /** What stands in its page's list. */
  entry: PDFObject;
  page: PDFPage;
  pageNumber: number;
}

export function entryOf(dict: PDFDict, key: string): PDFObject | undefined {
  return dict.lookup(PDFName.of(key));
}

export function itemsOf(value: PDFObject | undefined): (PDFObject | undefined)[] {
  return value instanceof PDFArray ? value.asArray().map((_, index) => value.lookup(index)) : [];
}

export function numberOf(value: PDFObject | undefined): number | undefined {
  return value instanceof PDFNumber ? value.asNumber() : undefined;
}

export function numbersOf(value: PDFObject | undefined): number[] {
  return itemsOf(value).map((item) => numberOf(item) ?? 0);
}

export function stringOf(value: PDFObject | undefined): string {
  return value instanceof PDFString || value instanceof PDFHexString || value instanceof PDFName
    ? value.decodeText()
    : "";
}

export function annotationsOn(page: PDFPage, pageNumber: number): Existing[] {
  const list = entryOf(page.node, "Annots");
  return (list instanceof PDFArray ? list.asArray() : []).flatMap((entry) => {
    const dict = page.doc.context.lookup(entry);
    if (!(dict instanceof PDFDict)) return [];
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbersOf(entryOf(dict, "Rect"));
    const rect: Rect = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    const id = annotationId({
      name: stringOf(entryOf(dict, "NM")),
      isOwn: dict.has(PDFName.of(OWN_KEY)),
      objectNumber: entry instanceof PDFRef ? entry.objectNumber : 0,
      rect,
    });
    return { id, subtype: stringOf(entryOf(dict, "Subtype")), rect, dict, entry, page, pageNumber };
  });
}

export function annotationsOf(document: PDFDocument): Existing[] {
  return document.getPages().flatMap((page, index) => annotationsOn(page, index + 1));
}

/** With their popups and replies, and those of the replies. */
export function withDependants(all: Existing[], roots: Existing[]): Existing[] {
  const dicts = new Set<PDFObject | undefined>(roots.map(({ dict }) => dict));
  for (let known = 0; known < dicts.size; ) {
    known = dicts.size;
    for (const { dict, subtype } of all) {
      const parent = entryOf(dict, subtype === "Popup" ? "Parent" : "IRT");
      if (parent && dicts.has(parent)) dicts.add(dict);
      const popup = dicts.has(dict) && entryOf(dict, "Popup");
      if (popup) dicts.add(popup);
    }
  }
  return all.filter(({ dict }) => dicts.has(dict));
}

export function detach({ page, entry }: Existing): void {
  const list = entryOf(page.node, "Annots");
  const kept = (list instanceof PDFArray ? list.asArray() : []).filter((other) => other !== entry);
  page.node.set(PDFName.of("Annots"), page.doc.context.obj(kept));
}
