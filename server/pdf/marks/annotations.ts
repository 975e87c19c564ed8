// Lists the comments and marks that show on some pages.
import { boxBetween, contains, roundBox } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { Annotation } from "../../../shared/marks.ts";
import { annotationId, OWN_KEY } from "../../edit/annotations/ids.ts";
import { shownBox, withPageText } from "../page-text.ts";
import { pdfium, scratch, scratchFloat, scratchInt, withReadablePage } from "../pdfium.ts";
import { boxOf, entryOf, hasAnnot, mapAnnots, WIDGET } from "./annots.ts";
import { isShown } from "./flags.ts";

const [LINK, POPUP] = [2, 16];
const MARKUPS = ["Highlight", "Underline", "StrikeOut", "Squiggly", "Redact"];
const OPERATIONS: Record<string, string> = {
  Text: "note",
  Square: "rectangle",
  Circle: "ellipse",
  StrikeOut: "strikeout",
};
const LONGEST = { text: 10_000, quote: 1000, author: 200 };

function isListed(subtype: number): boolean {
  return subtype !== LINK && subtype !== POPUP && subtype !== WIDGET;
}

function cut(text: string, length: number): string | undefined {
  return (text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text) || undefined;
}

function idOf(annot: number): string {
  pdfium.FPDFAnnot_GetRect(annot, scratch);
  return annotationId({
    rect: [0, 1, 2, 3].map(scratchFloat),
    name: entryOf(annot, "NM"),
    isOwn: pdfium.FPDFAnnot_HasKey(annot, OWN_KEY),
    objectNumber: pdfium.EPDFAnnot_GetObjectNumber(annot),
  });
}

function typeOf(annot: number): string {
  const subtype = (entryOf(annot, "GalleyType") || entryOf(annot, "Subtype")).slice(0, 40);
  return OPERATIONS[subtype] ?? subtype.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
}

function colorOf(annot: number): string | undefined {
  if (!pdfium.FPDFAnnot_HasKey(annot, "C")) return undefined;
  if (!pdfium.EPDFAnnot_GetColor(annot, 0, scratch, scratch + 4, scratch + 8)) return undefined;
  return `#${Buffer.from([0, 1, 2].map(scratchInt)).toString("hex")}`;
}

function markedBoxes(page: number, annot: number): Box[] {
  if (!MARKUPS.includes(entryOf(annot, "Subtype"))) return [];
  const boxes = Array.from({ length: pdfium.FPDFAnnot_CountAttachmentPoints(annot) }, (_, index) => {
    pdfium.FPDFAnnot_GetAttachmentPoints(annot, index, scratch);
    const [xs, ys] = [[0, 2, 4, 6].map(scratchFloat), [1, 3, 5, 7].map(scratchFloat)];
    return shownBox(page, Math.min(...xs), Math.max(...ys), Math.max(...xs), Math.min(...ys));
  });
  return boxes.length > 0 ? boxes : [boxOf(page, annot)];
}

/** Gives the text whose characters have their middles in some boxes. */
function quoterOf(page: number): (boxes: Box[]) => string {
  const placed = withPageText(page, ({ characters, boxesOf }) =>
    characters.map((character, start) => {
      const [box] = boxesOf({ start, end: start + 1 });
      const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
      return { character, middle: box && boxBetween(x, y, x, y) };
    }),
  );
  return (boxes) =>
    placed
      .map(({ character, middle }) => (!middle || boxes.some((box) => contains(box, middle)) ? character : " "))
      .join("")
      .replace(/\s+/g, " ")
      .trim();
}

function annotationsOn(page: number, pageNumber: number): Annotation[] {
  let quoter: ReturnType<typeof quoterOf> | undefined;
  return mapAnnots(page, (annot) => {
    if (!isListed(pdfium.FPDFAnnot_GetSubtype(annot)) || !isShown(pdfium.FPDFAnnot_GetFlags(annot))) return undefined;
    const boxes = markedBoxes(page, annot);
    if (boxes.length > 0) quoter ??= quoterOf(page);
    return {
      id: idOf(annot),
      type: typeOf(annot),
      page: pageNumber,
      box: roundBox(boxOf(page, annot)),
      text: cut(entryOf(annot, "Contents"), LONGEST.text),
      quote: boxes.length > 0 ? cut(quoter?.(boxes) ?? "", LONGEST.quote) : undefined,
      author: cut(entryOf(annot, "T"), LONGEST.author),
      color: colorOf(annot),
    };
  });
}

export function annotationsOf(document: number, pages: number[]): Annotation[] {
  return pages
    .filter((pageNumber) => hasAnnot(document, pageNumber, isListed))
    .flatMap((pageNumber) => withReadablePage(document, pageNumber, (page) => annotationsOn(page, pageNumber)) ?? []);
}
