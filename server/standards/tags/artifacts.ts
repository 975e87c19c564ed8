// Takes out of the tree what is not to be read: backgrounds and rules, and what a later page only repeats.
import type { PDFRef } from "@cantoo/pdf-lib";
import type { Kid, Mark, Tag } from "./tree.ts";

/** Their content may be shapes alone. */
const DRAWN = /^(Figure|Formula|Lbl|Form)$/;

/** A table's head, or a fixed element, draws the very same on each of its pages. */
function markRepeats(marks: Mark[]): void {
  const glyphs = new Map<PDFRef, string>();
  for (const mark of marks) glyphs.set(mark.page, (glyphs.get(mark.page) ?? "") + mark.glyphs);
  if (new Set(glyphs.values()).size > 1) return;
  for (const mark of marks) if (mark.page !== marks[0]?.page) Object.assign(mark, { isContent: false, repeats: true });
}

export function dropArtifacts(tag: Tag, isInDrawn = false): void {
  const isDrawn = isInDrawn || (DRAWN.test(tag.role) && (tag.role !== "Figure" || Boolean(tag.alt)));
  const marks = tag.kids.filter((kid) => kid.kind === "mark");
  for (const mark of marks) mark.isContent &&= isDrawn || mark.hasPicture || mark.glyphs !== "";
  markRepeats(marks.filter(({ isContent }) => isContent));
  for (const kid of tag.kids) if (kid.kind === "tag") dropArtifacts(kid, isDrawn);

  const isReal = (kid: Kid): boolean =>
    kid.kind === "tag" ? kid.kids.length > 0 : kid.kind === "area" || kid.isContent;
  // An empty cell keeps the others in their columns.
  tag.kids = tag.kids.some(isReal) ? tag.kids.filter((kid) => isReal(kid) || (kid.kind === "tag" && kid.cell)) : [];
}
