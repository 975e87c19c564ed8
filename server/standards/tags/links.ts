import { type PDFDocument, PDFHexString, type PDFRef } from "@cantoo/pdf-lib";
import { asDict, dictAt, listAt, nameAt, put, textAt } from "../../edit/file/objects.ts";
import type { Tagging } from "../../print/page-api.ts";
import { allTags, type Tag, tagOf } from "./tree.ts";

/** Describes every link, and tags those that Chromium did not, such as a footer's. They are read after the text. */
export function tagLinks(document: PDFDocument, root: Tag, linkNames: Tagging["linkNames"]): void {
  const names = new Map(linkNames.filter(([, name]) => name).reverse());
  const tags = allTags(root);
  const tagged = new Set(
    tags.flatMap(({ kids }) => kids.flatMap((kid) => (kid.kind === "area" ? kid.annotation : []))),
  );
  const present = new Set<PDFRef>();
  for (const { node, ref: page } of document.getPages()) {
    put(node, { Tabs: "S" });
    for (const annotation of listAt(node, "Annots") as PDFRef[]) {
      const link = asDict(document.context, annotation);
      const target = textAt(dictAt(link, "A"), "URI") ?? `#${nameAt(link, "Dest")}`;
      put(link, { Contents: PDFHexString.fromText(names.get(target) ?? target) });
      if (!tagged.has(annotation)) root.kids.push(tagOf("Link", [{ kind: "area", page, annotation }]));
      present.add(annotation);
    }
  }
  for (const tag of tags) tag.kids = tag.kids.filter((kid) => kid.kind !== "area" || present.has(kid.annotation));
}
