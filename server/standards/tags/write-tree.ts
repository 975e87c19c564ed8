import { type PDFDocument, PDFHexString, PDFNumber, type PDFObject, type PDFRef, PDFString } from "@cantoo/pdf-lib";
import { asDict, drop, put } from "../../edit/file/objects.ts";
import { ROLE_MAP } from "./shape.ts";
import type { Tag } from "./tree.ts";

/** Replaces the document's structure tree. Its marks must have their new numbers. */
export function writeTree(document: PDFDocument, root: Tag): void {
  const { context, catalog } = document;
  /** The tag of each annotation, and of each holder's marks by their numbers. */
  const parents = new Map<PDFRef, PDFRef | PDFRef[]>();
  const notes: [PDFString, PDFRef][] = [];

  const attributesOf = ({ role, cell, attributes = [] }: Tag): PDFObject[] => {
    if (!cell || !/^T[HD]$/.test(role)) return attributes;
    const span = (count: number): number | undefined => (count > 1 ? count : undefined);
    const entries = { Scope: cell.scope, RowSpan: span(cell.rows), ColSpan: span(cell.columns) };
    return Object.values(entries).some(Boolean) ? [context.obj({ O: "Table", ...entries })] : [];
  };

  const write = (tag: Tag, parent: PDFRef): PDFRef => {
    const ref = context.nextRef();
    const page = tag.kids.find((kid) => kid.kind !== "tag")?.page;
    const kids = tag.kids.flatMap((kid): PDFObject[] => {
      if (kid.kind === "tag") return [write(kid, ref)];
      if (kid.kind === "area") {
        parents.set(kid.annotation, ref);
        return [context.obj({ Type: "OBJR", Obj: kid.annotation, Pg: kid.page })];
      }
      const owners = (parents.get(kid.holder) ?? []) as PDFRef[];
      parents.set(kid.holder, owners);
      const Stm = kid.holder === kid.page ? undefined : kid.holder;
      return kid.ids.map((id) => {
        owners[id] = ref;
        return kid.holder === page ? PDFNumber.of(id) : context.obj({ Type: "MCR", Pg: kid.page, MCID: id, Stm });
      });
    });
    const attributes = attributesOf(tag);
    const id = tag.role === "Note" ? PDFString.of(`note${`${notes.length}`.padStart(8, "0")}`) : undefined;
    if (id) notes.push([id, ref]);
    const element = context.obj({ S: tag.role, P: parent, K: kids });
    put(element, {
      Type: "StructElem",
      Pg: page,
      ID: id,
      A: attributes.length > 0 ? attributes : undefined,
      Alt: tag.alt ? PDFHexString.fromText(tag.alt) : undefined,
      Lang: tag.language ? PDFString.of(tag.language) : undefined,
    });
    context.assign(ref, element);
    return ref;
  };

  const treeRef = context.nextRef();
  const top = write(root, treeRef);
  for (const [ref] of context.enumerateIndirectObjects()) drop(asDict(context, ref), "StructParent", "StructParents");
  const numbers = [...parents].flatMap(([holder, owners], key) => {
    put(asDict(context, holder), { [Array.isArray(owners) ? "StructParents" : "StructParent"]: key });
    return [key, Array.isArray(owners) ? context.register(context.obj(owners)) : owners];
  });
  const tree = context.obj({
    Type: "StructTreeRoot",
    K: top,
    RoleMap: ROLE_MAP,
    ParentTree: context.register(context.obj({ Nums: numbers })),
    ParentTreeNextKey: parents.size,
    IDTree: notes.length > 0 ? { Names: notes.flat() } : undefined,
  });
  context.assign(treeRef, tree);
  put(catalog, { StructTreeRoot: treeRef, MarkInfo: context.obj({ Marked: true }) });
}
