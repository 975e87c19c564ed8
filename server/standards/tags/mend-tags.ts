import type { PDFDocument } from "@cantoo/pdf-lib";
import { walk } from "../../edit/file/objects.ts";
import type { Tagging } from "../../print/page-api.ts";
import { dropArtifacts } from "./artifacts.ts";
import { readContents, writeContent } from "./content.ts";
import { tagLinks } from "./links.ts";
import { shapeTree } from "./shape.ts";
import { allTags, type Kid, readTree, type Tag } from "./tree.ts";
import { writeTree } from "./write-tree.ts";

/** What a look at the HTML can miss, as in a shadow tree, or where a heading is clipped away. */
function problemsOf(document: PDFDocument, tags: Tag[]): string[] {
  const pages = new Map(document.getPages().map(({ ref }, index) => [ref, index + 1]));
  const pageOf = (kid: Kid | undefined): number =>
    kid?.kind === "tag" ? pageOf(kid.kids[0]) : ((kid && pages.get(kid.page)) ?? 1);
  const unnamed = tags.filter(({ role, alt }) => /^(Figure|Formula)$/.test(role) && !alt);
  const headings = tags.filter(({ role }) => /^H\d$/.test(role));
  const levelAt = (index: number): number => Number(headings[index]?.role[1] ?? 0);
  const skipping = headings.filter((_, index) => levelAt(index) > levelAt(index - 1) + 1);
  return [
    ...unnamed.map(
      (tag) => `A picture on page ${pageOf(tag)} has no alternative text. Give it an alt or an aria-label.`,
    ),
    ...skipping.map(
      (tag) =>
        `A heading of level ${tag.role[1]} on page ${pageOf(tag)} has no visible heading one level up before it. Raise its level.`,
    ),
  ];
}

/** pdf-lib would write the old tree and the old content as well. */
function dropUnused({ context }: PDFDocument): void {
  const used = walk([context.trailerInfo.Root, context.trailerInfo.Info], (ref) => context.lookup(ref));
  for (const [ref] of context.enumerateIndirectObjects()) if (!used.has(ref)) context.delete(ref);
}

/** Turns Chromium's tags into those of PDF/UA-1. Returns what could not be mended. */
export function mendTags(document: PDFDocument, { linkNames }: Tagging): string[] {
  const { root, marks } = readTree(document);
  const contents = readContents(document, marks);
  tagLinks(document, root, linkNames);
  dropArtifacts(root);
  shapeTree(root);

  const tags = allTags(root);
  const roles = new Map(tags.flatMap(({ role, kids }) => kids.map((kid) => [kid, role] as const)));
  for (const content of contents) writeContent(document, content, (mark) => roles.get(mark) ?? "Span");
  writeTree(document, root);
  dropUnused(document);
  return problemsOf(document, tags);
}
