// Content streams as Chromium writes them: no inline images, and brackets in strings always escaped.
import { type PDFDict, type PDFDocument, type PDFPage, type PDFRef, PDFStream } from "@cantoo/pdf-lib";
import { decoded, dictAt, listAt, rawAt, walk } from "../edit/file/objects.ts";

export interface Operation {
  operator: string;
  /** As they are written. */
  operands: string;
}

/** What a page, a group or a pattern draws. */
export interface Drawing {
  operations: Operation[];
  resources: PDFDict | undefined;
}

export const STRINGS = /\((?:\\[\s\S]|[^\\)])*\)|<[\da-fA-F\s]*>/g;
const TOKENS = new RegExp(`<<|${STRINGS.source}|/[^\\s/<>()[\\]]*|true|false|null|([A-Za-z][A-Za-z\\d*]*)`, "g");

function operationsOf(streams: PDFStream[]): Operation[] {
  const source = streams.map((stream) => decoded(stream).toString("latin1")).join("\n");
  const operations: Operation[] = [];
  let start = 0;
  for (const { 1: operator, index } of source.matchAll(TOKENS)) {
    if (!operator) continue;
    operations.push({ operator, operands: source.slice(start, index).trim() });
    start = index + operator.length;
  }
  return operations;
}

export function drawingOfPage({ node }: PDFPage): Drawing {
  const streams = listAt(node, "Contents").map((part) => node.context.lookup(part, PDFStream));
  return { operations: operationsOf(streams), resources: node.Resources() };
}

export function drawingOfStream(stream: PDFStream): Drawing {
  return { operations: operationsOf([stream]), resources: dictAt(stream.dict, "Resources") };
}

/** The entry of the resources that the first operand names. */
export function resourceOf({ resources }: Drawing, kind: string, operands: string): PDFRef | undefined {
  return rawAt(dictAt(resources, kind), /[^\s/]+/.exec(operands)?.[0] ?? "") as PDFRef | undefined;
}

/** Every drawing once, with the first page that uses it. */
export function* drawingsOf(document: PDFDocument): Generator<[Drawing, number]> {
  const seen = new Set<PDFRef>();
  for (const [index, page] of document.getPages().entries()) {
    yield [drawingOfPage(page), index + 1];
    const inner: PDFStream[] = [];
    const used = walk(
      [page.node.Resources()],
      (ref) => (seen.has(ref) ? undefined : document.context.lookup(ref)),
      (object) => object instanceof PDFStream && rawAt(object.dict, "Resources") && inner.push(object),
    );
    for (const ref of used) seen.add(ref);
    for (const stream of inner) yield [drawingOfStream(stream), index + 1];
  }
}
