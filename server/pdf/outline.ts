import { type PDFDict, type PDFDocument, PDFHexString, PDFName, PDFNumber, type PDFRef } from "@cantoo/pdf-lib";

export interface Bookmark {
  title: string;
  level: number;
  page: number;
  /** Points from the top of the page. */
  top: number;
}

interface OutlineNode {
  level: number;
  ref: PDFRef;
  dict: PDFDict;
  descendants: number;
  lastChild?: OutlineNode;
}

function appendChild(parent: OutlineNode, child: OutlineNode): void {
  const previous = parent.lastChild;
  child.dict.set(PDFName.of("Parent"), parent.ref);
  if (previous) child.dict.set(PDFName.of("Prev"), previous.ref);
  (previous ?? parent).dict.set(PDFName.of(previous ? "Next" : "First"), child.ref);
  parent.dict.set(PDFName.of("Last"), child.ref);
  parent.lastChild = child;
}

export function addOutline(document: PDFDocument, bookmarks: Bookmark[]): void {
  const { context, catalog } = document;
  const nodeFor = (level: number, dict: PDFDict): OutlineNode => ({
    level,
    dict,
    ref: context.register(dict),
    descendants: 0,
  });
  const root = nodeFor(0, context.obj({ Type: "Outlines" }));
  let ancestors = [root];
  for (const { title, level, page, top } of bookmarks) {
    const target = document.getPage(page - 1);
    const destination = [target.ref, "XYZ", 0, target.getHeight() - top, null];
    const node = nodeFor(level, context.obj({ Title: PDFHexString.fromText(title), Dest: destination }));
    ancestors = ancestors.filter((ancestor) => ancestor.level < level);
    appendChild(ancestors.at(-1) ?? root, node);
    for (const ancestor of ancestors) ancestor.dict.set(PDFName.of("Count"), PDFNumber.of(++ancestor.descendants));
    ancestors.push(node);
  }
  catalog.set(PDFName.of("Outlines"), root.ref);
  catalog.set(PDFName.of("PageMode"), PDFName.of("UseOutlines"));
}
