// Puts everything that a page paints inside a mark: its tag's, or that of an artifact, which is not read aloud.

import { deflateSync } from "node:zlib";
import { type PDFDocument, PDFRawStream, type PDFRef, PDFStream } from "@cantoo/pdf-lib";
import { asDict, dictAt, nameAt, put } from "../../edit/file/objects.ts";
import { type Drawing, drawingOfPage, drawingOfStream, type Operation, resourceOf } from "../drawings.ts";
import type { Mark, Marks } from "./tree.ts";

/** One text object, path or picture, or else the operations between them. */
interface Piece {
  source: string;
  paints: boolean;
  mark?: Mark | undefined;
  /** Where its text starts. The line is the same for all text on one baseline. */
  start?: { line: string; x: number; y: number };
  glyphs?: string;
  isStamp?: boolean;
  /** It draws a group that has marks of its own, and so must be inside no other. */
  isMarkedGroup?: boolean;
}

export interface Content {
  holder: PDFRef;
  pieces: Piece[];
  /** The groups in it that have marks. */
  groups: Content[];
}

const SHADOW_PX = 6;
const OPENS = /^(BT|m|re)$/;
const PAINTS = /^(ET|[fBb]\*?|[FSs]|Do|sh)$/;
/** pdf-lib's name for the page of headers and footers that it draws. */
const STAMP = "/EmbeddedPdfPage";

function written({ operator, operands }: Operation): string {
  return operands ? `${operands} ${operator}\n` : `${operator}\n`;
}

/** Chromium tags no text of `::before` and `::after`, such as a clause's number. It joins the text on its line. */
function adoptGeneratedText(pieces: Piece[]): void {
  const texts = pieces.filter(({ start }) => start);
  const adopt = (piece: Piece, candidates: (Piece | undefined)[]): void => {
    const distance = (other: Piece | undefined): number => Math.abs((other?.start?.x ?? 0) - (piece.start?.x ?? 0));
    const neighbours = candidates.filter((other) => other?.mark && other.start?.line === piece.start?.line);
    piece.mark ??= neighbours.sort((a, b) => distance(a) - distance(b))[0]?.mark;
  };
  for (const [index, piece] of texts.entries()) adopt(piece, [texts[index - 1], texts[index + 1]]);
  for (let index = texts.length - 2; index >= 0; index--) adopt(texts[index] as Piece, [texts[index + 1]]);
}

/** A shadow or an outline draws its text again, close by. Only the last is to be read. */
function dropShadows(pieces: Piece[]): void {
  const latest = new Map<string, Piece>();
  for (const piece of pieces) {
    const { glyphs, start, mark } = piece;
    if (!glyphs || !start) continue;
    // An outline is in a font of its own, so only its place gives it away.
    const place = `${start.line} ${start.x} ${start.y}`;
    const before = latest.get(place) ?? latest.get(glyphs);
    if (
      before?.start &&
      before.mark === mark &&
      Math.hypot(before.start.x - start.x, before.start.y - start.y) < SHADOW_PX
    )
      before.mark = undefined;
    latest.set(glyphs, piece).set(place, piece);
  }
}

function readMarkedGroup(drawing: Drawing, name: string, marks: Marks): Content | undefined {
  const ref = resourceOf(drawing, "XObject", name);
  const stream = drawing.resources?.context.lookup(ref);
  if (!ref || !(stream instanceof PDFStream) || nameAt(stream.dict, "Subtype") !== "Form") return undefined;
  const group = read(drawingOfStream(stream), ref, marks);
  return marks.has(ref) || group.groups.length > 0 ? group : undefined;
}

/** A mask makes Chromium draw a group twice, but a mark may be drawn only once. Returns the copy's name. */
function addUnmarkedCopy(drawing: Drawing, name: string): string {
  const context = drawing.resources?.context;
  const original = context?.lookup(resourceOf(drawing, "XObject", name));
  if (!context || !(original instanceof PDFStream) || nameAt(original.dict, "Subtype") !== "Form") return name;
  const inner = drawingOfStream(original);
  const lines = inner.operations.map(({ operator, operands }) => {
    if (operator === "Do") return `${addUnmarkedCopy(inner, operands)} Do\n`;
    return operands.includes("/MCID") ? "/Span BMC\n" : written({ operator, operands });
  });
  const dict = original.dict.clone();
  put(dict, { Filter: "FlateDecode" });
  const copy = context.register(PDFRawStream.of(dict, deflateSync(Buffer.from(lines.join(""), "latin1"))));
  put(dictAt(drawing.resources, "XObject"), { [`Copy${copy.objectNumber}`]: copy });
  return `/Copy${copy.objectNumber}`;
}

function read(drawing: Drawing, holder: PDFRef, marks: Marks): Content {
  const pieces: Piece[] = [];
  /** The marks that are open. Those without a number, such as a span with its text, stay as they are. */
  const open: ({ mark: Mark | undefined } | undefined)[] = [];
  const transforms = [""];
  const groups: Content[] = [];
  let piece: Piece | undefined;
  for (const operation of drawing.operations) {
    const { operator, operands } = operation;
    const id = operator === "BDC" ? /\/MCID (\d+)/.exec(operands)?.[1] : undefined;
    const isOwn = id !== undefined || (operator.endsWith("C") && operands.startsWith("/Artifact"));
    if (operator === "BDC" || operator === "BMC")
      open.push(isOwn ? { mark: marks.get(holder)?.get(Number(id)) } : undefined);
    if (isOwn || (operator === "EMC" && open.pop())) continue;
    if (operator === "q") transforms.push(transforms.at(-1) ?? "");
    else if (operator === "Q") transforms.pop();
    else if (operator === "cm") transforms.push(`${transforms.pop()} ${operands}`);

    const current: Piece = piece ?? { source: "", paints: false };
    if (!piece) pieces.push(current);
    current.source += written(operation);
    const mark = open.findLast(Boolean)?.mark;
    if (operator === "Tm") {
      const [x, y] = operands.split(" ").slice(4);
      current.start ??= { line: `${transforms.at(-1)} ${y}`, x: Number(x), y: Number(y) };
    } else if (operator === "Td" && current.start && !current.glyphs && mark) {
      // Each font's part of a line starts from the line's origin.
      const [across = 0, up = 0] = operands.split(" ").map(Number);
      current.start.x += across;
      current.start.y -= up;
    } else if (mark && (operator === "Tj" || operator === "TJ")) {
      mark.glyphs += operands;
      current.glyphs = (current.glyphs ?? "") + operands;
    }

    if (operator === "Do") {
      current.isStamp = operands.startsWith(STAMP);
      const ref = resourceOf(drawing, "XObject", operands);
      const isAgain = groups.some(({ holder }) => holder === ref);
      if (isAgain) current.source = `${addUnmarkedCopy(drawing, operands)} Do\n`;
      const group = current.isStamp || isAgain ? undefined : readMarkedGroup(drawing, operands, marks);
      if (group) {
        groups.push(group);
        current.isMarkedGroup = true;
        continue;
      }
      if (mark) mark.hasPicture = true;
    }
    if (PAINTS.test(operator)) Object.assign(current, { paints: true, mark });
    if (mark && current.paints) mark.isContent = true;
    if (current.paints || operator === "n") piece = undefined;
    else if (OPENS.test(operator)) piece = current;
  }
  adoptGeneratedText(pieces);
  dropShadows(pieces);
  return { holder, pieces, groups };
}

export function readContents(document: PDFDocument, marks: Marks): Content[] {
  const withGroups = (content: Content): Content[] => [content, ...content.groups.flatMap(withGroups)];
  return document.getPages().flatMap((page) => withGroups(read(drawingOfPage(page), page.ref, marks)));
}

function markedSource({ pieces }: Content, roleOf: (mark: Mark) => string): string {
  let [source, waiting, count] = ["", "", 0];
  let open: Mark | string | undefined;
  for (const { paints, mark, isStamp, isMarkedGroup, source: own } of pieces) {
    if (!paints && !isMarkedGroup) {
      waiting += own;
      continue;
    }
    const artifact = isStamp || mark?.repeats ? "/Artifact <</Type /Pagination>> BDC\n" : "/Artifact BMC\n";
    const next = isMarkedGroup ? undefined : mark?.isContent ? mark : artifact;
    // A mark that ran past a change of state would not nest in it.
    const isSame = next === open && !/^[qQ]$/m.test(waiting);
    source += `${open && !isSame ? "EMC\n" : ""}${waiting}`;
    if (!isSame && typeof next === "object") {
      source += `/${roleOf(next)} <</MCID ${count}>> BDC\n`;
      next.ids.push(count++);
    } else if (!isSame) source += next ?? "";
    source += own;
    [open, waiting] = [next, ""];
  }
  return `${source}${open ? "EMC\n" : ""}${waiting}`;
}

/** Gives each mark its new numbers. */
export function writeContent({ context }: PDFDocument, content: Content, roleOf: (mark: Mark) => string): void {
  const bytes = deflateSync(Buffer.from(markedSource(content, roleOf), "latin1"));
  const holder = context.lookup(content.holder);
  if (holder instanceof PDFStream) {
    put(holder.dict, { Filter: "FlateDecode" });
    context.assign(content.holder, PDFRawStream.of(holder.dict, bytes));
  } else {
    put(asDict(context, holder), { Contents: context.register(context.stream(bytes, { Filter: "FlateDecode" })) });
  }
}
