// The structure tree as plain values, which are mended and then written anew.
import { type PDFDict, type PDFDocument, PDFNumber, type PDFObject, type PDFRef } from "@cantoo/pdf-lib";
import { asDict, dictAt, dictsAt, listAt, nameAt, numberAt, rawAt, textAt } from "../../edit/file/objects.ts";

/** Marked content on a page, or in a group that the page draws. */
export interface Mark {
  kind: "mark";
  page: PDFRef;
  /** The page or the group. */
  holder: PDFRef;
  /** The glyphs that it draws, as they are written. */
  glyphs: string;
  hasPicture: boolean;
  /** Unset for what is only decoration, or repeats what an earlier page has. */
  isContent: boolean;
  repeats?: boolean;
  /** Its marks in the new content. */
  ids: number[];
}

export interface LinkArea {
  kind: "area";
  page: PDFRef;
  annotation: PDFRef;
}

export interface Tag {
  kind: "tag";
  role: string;
  kids: Kid[];
  alt?: string | undefined;
  language?: string | undefined;
  attributes?: PDFDict[];
  cell?: { rows: number; columns: number; scope: string | undefined };
}

export type Kid = Tag | Mark | LinkArea;

/** By holder, then by Chromium's number. */
export type Marks = Map<PDFRef, Map<number, Mark>>;

export function tagOf(role: string, kids: Kid[] = []): Tag {
  return { kind: "tag", role, kids };
}

export function hasRole(kid: Kid | undefined, roles: RegExp): kid is Tag & { hasRole: true } {
  return kid?.kind === "tag" && roles.test(kid.role);
}

/** The tag and all tags under it, in reading order. */
export function allTags(tag: Tag, found: Tag[] = []): Tag[] {
  found.push(tag);
  for (const kid of tag.kids) if (kid.kind === "tag") allTags(kid, found);
  return found;
}

function cellOf(attributes: PDFDict[]): NonNullable<Tag["cell"]> {
  const holderOf = (key: string): PDFDict | undefined => attributes.find((dict) => rawAt(dict, key));
  const span = (key: string): number => Math.max(1, numberAt(holderOf(key), key) ?? 1);
  return { rows: span("RowSpan"), columns: span("ColSpan"), scope: nameAt(holderOf("Scope"), "Scope") };
}

export function readTree({ catalog, context }: PDFDocument): { root: Tag; marks: Marks } {
  const marks: Marks = new Map();
  const markOf = (page: PDFRef, holder: PDFRef, id: number): Mark => {
    const mark: Mark = { kind: "mark", page, holder, glyphs: "", hasPicture: false, isContent: false, ids: [] };
    marks.set(holder, (marks.get(holder) ?? new Map()).set(id, mark));
    return mark;
  };
  const read = (object: PDFObject, inherited: PDFRef | undefined): Kid => {
    const dict = asDict(context, object);
    const page = (rawAt(dict, "Pg") ?? inherited) as PDFRef;
    if (object instanceof PDFNumber) return markOf(page, page, object.asNumber());
    const type = nameAt(dict, "Type");
    if (type === "MCR") return markOf(page, (rawAt(dict, "Stm") as PDFRef) ?? page, numberAt(dict, "MCID") ?? 0);
    if (type === "OBJR") return { kind: "area", page, annotation: rawAt(dict, "Obj") as PDFRef };
    const kids = listAt(dict, "K").map((kid) => read(kid, page));
    const tag = {
      ...tagOf(nameAt(dict, "S") ?? "NonStruct", kids),
      alt: textAt(dict, "Alt"),
      language: textAt(dict, "Lang"),
    };
    const attributes = dictsAt(dict, "A");
    return /^T[HD]$/.test(tag.role) ? { ...tag, cell: cellOf(attributes) } : { ...tag, attributes };
  };
  const tops = listAt(dictAt(catalog, "StructTreeRoot"), "K").map((top) => read(top, undefined));
  return {
    root: tagOf(
      "Document",
      tops.flatMap((top) => (hasRole(top, /^Document$/) ? top.kids : top)),
    ),
    marks,
  };
}
