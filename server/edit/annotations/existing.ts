// The annotations that a file has, Galley's and anyone else's.
import {
  PDFArray,
  PDFDict,
  type PDFDocument,
  PDFName,
  PDFNumber,
  type PDFObject,
  type PDFPage,
  PDFRef,
} from "@cantoo/pdf-lib";
import { at, listAt, nameAt, put, textAt } from "../file/objects.ts";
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

function numbersIn(list: PDFObject | undefined): number[] {
  const items = list instanceof PDFArray ? list.asArray().map((_, index) => list.lookup(index)) : [];
  return items.map((item) => (item instanceof PDFNumber ? item.asNumber() : 0));
}

export function numbersAt(dict: PDFDict | undefined, key: string): number[] {
  return numbersIn(at(dict, key));
}

export function strokesAt(dict: PDFDict): number[][] {
  return listAt(dict, "InkList").map((stroke) => numbersIn(dict.context.lookup(stroke)));
}

export function annotationsOn(page: PDFPage, pageNumber: number): Existing[] {
  return listAt(page.node, "Annots").flatMap((entry) => {
    const dict = page.doc.context.lookup(entry);
    if (!(dict instanceof PDFDict)) return [];
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = numbersAt(dict, "Rect");
    const rect: Rect = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
    const id = annotationId({
      name: textAt(dict, "NM") ?? "",
      isOwn: dict.has(PDFName.of(OWN_KEY)),
      objectNumber: entry instanceof PDFRef ? entry.objectNumber : 0,
      rect,
    });
    return { id, subtype: nameAt(dict, "Subtype") ?? "", rect, dict, entry, page, pageNumber };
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
      const parent = at(dict, subtype === "Popup" ? "Parent" : "IRT");
      if (parent && dicts.has(parent)) dicts.add(dict);
      const popup = dicts.has(dict) && at(dict, "Popup");
      if (popup) dicts.add(popup);
    }
  }
  return all.filter(({ dict }) => dicts.has(dict));
}

export function detach({ page, entry }: Existing): void {
  const kept = listAt(page.node, "Annots").filter((other) => other !== entry);
  put(page.node, { Annots: kept });
}
