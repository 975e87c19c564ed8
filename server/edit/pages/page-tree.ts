import {
  PDFBool,
  type PDFDocument,
  PDFName,
  PDFNumber,
  type PDFObject,
  PDFPageLeaf,
  type PDFRef,
} from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import {
  asDict,
  at,
  dictAt,
  drop,
  nameAt,
  numberAt,
  put,
  rawAt,
  type TreeEntry,
  treeEntries,
} from "../file/objects.ts";

export interface Label {
  style: string | undefined;
  prefix: PDFObject | undefined;
  number: number;
}

export interface Leaf {
  ref: PDFRef;
  node: PDFPageLeaf;
  /** Undefined in a document without labels. */
  label: Label | undefined;
}

/** The pages, each made to hold what it inherited, so that it can move. */
export function detachPages(document: PDFDocument): Leaf[] {
  if (at(document.catalog, "NeedsRendering") === PDFBool.True) {
    throw invalid("The PDF is an XFA form, whose pages only Acrobat draws. Print it to a new PDF there first.");
  }
  const ranges = new Map(
    treeEntries(dictAt(document.catalog, "PageLabels"), "Nums").map(([start, range]) => [Number(`${start}`), range]),
  );
  let label: Label | undefined;
  return document.getPages().map(({ ref, node }, index) => {
    for (const key of PDFPageLeaf.InheritableEntries)
      put(node, { [key]: node.getInheritableAttribute(PDFName.of(key)) });
    const range = asDict(document.context, ranges.get(index));
    label = range
      ? { style: nameAt(range, "S"), prefix: at(range, "P"), number: numberAt(range, "St") ?? 1 }
      : label && { ...label, number: label.number + 1 };
    return { ref, node, label };
  });
}

function writeLabels({ catalog, context }: PDFDocument, leaves: Leaf[]): void {
  const labels = leaves.map(({ label }, index) => label ?? { style: "D", prefix: undefined, number: index + 1 });
  const ranges = labels.flatMap(({ style, prefix, number }, index): TreeEntry[] => {
    const last = labels[index - 1];
    if (last && last.style === style && last.prefix === prefix && last.number === number - 1) return [];
    return [[PDFNumber.of(index), context.obj({ S: style, P: prefix, St: number })]];
  });
  put(catalog, { PageLabels: leaves.some(({ label }) => label) ? context.obj({ Nums: ranges.flat() }) : undefined });
}

/** Makes these the document's pages, in one pass: pdf-lib's own calls walk the whole tree for each page. */
export function setPages(document: PDFDocument, leaves: Leaf[]): void {
  const root = document.catalog.Pages();
  // An XFA form repeats every page and value, and Acrobat would show it in place of these.
  drop(dictAt(document.catalog, "AcroForm"), "XFA");
  drop(root, ...PDFPageLeaf.InheritableEntries);
  put(root, { Kids: leaves.map(({ ref }) => ref), Count: leaves.length });
  for (const { node } of leaves) put(node, { Parent: rawAt(document.catalog, "Pages") });
  writeLabels(document, leaves);
  Reflect.get(document, "pageCache").invalidate();
  Reflect.set(document, "pageCount", leaves.length);
}
