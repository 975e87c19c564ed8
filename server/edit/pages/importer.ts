import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFNull,
  type PDFObject,
  PDFPageLeaf,
  PDFRawStream,
  PDFRef,
  PDFStream,
} from "@cantoo/pdf-lib";
import { OWN_KEY } from "../annotations/ids.ts";
import { asDict, nameAt } from "../file/objects.ts";

const RUNS_SOMETHING = ["JavaScript", "Launch", "ImportData", "Rendition", "RichMediaExecute"];
const LEFT_BEHIND = ["/AA", `/${OWN_KEY}`];

export type Import = (object: PDFObject) => PDFObject;

/**
 * Copies objects into another document, each once and without scripts.
 * pdf-lib's copier would copy a page again for each link to it, and recurse along a whole outline.
 */
export function importer(from: PDFContext, to: PDFContext): Import {
  const refs = new Map<PDFRef, PDFRef>();
  const waiting: [PDFObject, PDFRef][] = [];

  function isLeftOut(object: PDFObject): boolean {
    const dict = asDict(from, object);
    const isDocumentWide = ["Catalog", "Pages", "StructTreeRoot"].includes(nameAt(dict, "Type") ?? "");
    return !from.lookup(object) || isDocumentWide || RUNS_SOMETHING.includes(nameAt(dict, "S") ?? "");
  }

  function copyDict(dict: PDFDict): PDFDict {
    // Under /Font or /XObject, /AA is just a resource's name.
    const mayAct = ["Type", "Subtype", "T", "FT"].some((key) => dict.has(to.obj(key)));
    const kept = dict
      .entries()
      .filter(([key, value]) => !isLeftOut(value) && !(mayAct && LEFT_BEHIND.includes(`${key}`)));
    const map = new Map(kept.map(([key, value]) => [key, copy(value)]));
    return (dict instanceof PDFPageLeaf ? PDFPageLeaf : PDFDict).fromMapWithContext(map, to);
  }

  function copy(object: PDFObject): PDFObject {
    if (isLeftOut(object)) return PDFNull;
    if (object instanceof PDFStream) return PDFRawStream.of(copyDict(object.dict), object.getContents());
    if (object instanceof PDFDict) return copyDict(object);
    if (object instanceof PDFArray) return to.obj(object.asArray().map(copy));
    if (!(object instanceof PDFRef)) return object;
    const known = refs.get(object);
    if (known) return known;
    const ref = to.nextRef();
    refs.set(object, ref);
    waiting.push([from.lookup(object) ?? PDFNull, ref]);
    return ref;
  }

  return (object) => {
    const copied = copy(object);
    for (let next = waiting.pop(); next; next = waiting.pop()) to.assign(next[1], copy(next[0]));
    return copied;
  };
}
