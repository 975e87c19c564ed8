import {
  PDFArray,
  PDFDocument,
  PDFHeader,
  PDFName,
  type PDFObject,
  PDFPageLeaf,
  PDFPageTree,
  PDFRef,
} from "@cantoo/pdf-lib";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import { headerOffset } from "../../pdf/source.ts";
import { type CrossReferences, readCrossReferences } from "./cross-references.ts";
import { Lock } from "./lock.ts";
import { ObjectSource } from "./object-source.ts";
import { asBuffer, asDict, at, dictAt, isString, listAt, nameAt, numberAt, put, rawAt } from "./objects.ts";

export interface ReadFile {
  document: PDFDocument;
  lock: Lock | undefined;
  /** The permanent half of the file's identifier, on which older keys depend. */
  id: Buffer;
  references: CrossReferences;
  /** Undefined if the file had to be repaired, so that nothing can be added to its bytes. */
  original: Buffer | undefined;
}

const LETTER = [0, 0, 612, 792];

/** Readers go by /Kids alone, where pdf-lib trusts each node's /Type and /Parent and expects each page only once. */
function mendPageTree({ context, catalog }: PDFDocument): void {
  const seen = new Set<PDFObject>();
  const mend = (given: PDFObject, parent: PDFRef | undefined): PDFRef[] => {
    const dict = asDict(context, given);
    const isBranch = at(dict, "Kids") instanceof PDFArray && nameAt(dict, "Type") !== "Page";
    if (!dict || (isBranch && seen.has(given))) throw new Error("Broken page tree");
    if (!isBranch && nameAt(dict, "Type") === "Pages") return [];
    const ref = given instanceof PDFRef && !seen.has(given) ? given : context.nextRef();
    seen.add(given);
    const node = (isBranch ? PDFPageTree : PDFPageLeaf).fromMapWithContext(dict.asMap(), context);
    context.assign(ref, node);
    put(node, { Type: isBranch ? "Pages" : "Page", Parent: parent });
    if (node instanceof PDFPageLeaf) {
      const box = context.lookup(node.getInheritableAttribute(PDFName.MediaBox));
      if (!(box instanceof PDFArray)) put(node, { MediaBox: context.obj(LETTER) });
    } else {
      const kids = listAt(node, "Kids").flatMap((kid) => mend(kid, ref));
      const counts = kids
        .map((kid) => context.lookup(kid))
        .map((kid) => (kid instanceof PDFPageTree ? kid.Count().asNumber() : 1));
      put(node, { Kids: kids, Count: counts.reduce((sum, count) => sum + count, 0) });
    }
    return [ref];
  };
  put(catalog, { Pages: mend(rawAt(catalog, "Pages") ?? context.obj(null), undefined)[0] });
}

async function parse(pdf: Buffer, password: string | undefined): Promise<ReadFile> {
  const document = await PDFDocument.create({ updateMetadata: false });
  const { context, catalog } = document;
  for (const [ref] of context.enumerateIndirectObjects()) context.delete(ref);
  const [, major = 1, minor = 7] = /^%PDF-(\d)\.(\d)/.exec(pdf.toString("latin1", 0, 8)) ?? [];
  context.header = PDFHeader.forVersion(Number(major), Number(minor));

  const references = readCrossReferences(pdf, context);
  const { trailer, locations } = references;
  for (const number of locations.keys()) context.largestObjectNumber = Math.max(context.largestObjectNumber, number);
  const source = new ObjectSource(pdf, context, locations);
  source.reserve((numberAt(trailer, "Size") ?? 1) - 1);
  source.loadFrom([rawAt(trailer, "Encrypt"), rawAt(trailer, "ID")]);
  const firstId = context.lookup(listAt(trailer, "ID")[0]);
  const id = Buffer.from(isString(firstId) ? firstId.asBytes() : []);
  const encryption = dictAt(trailer, "Encrypt");
  source.lock = encryption && new Lock(encryption, id, password);

  const [Root, Info] = [rawAt(trailer, "Root"), rawAt(trailer, "Info")];
  source.loadFrom([Root, Info]);
  const root = asDict(context, Root);
  if (!root || !(Root instanceof PDFRef)) throw new Error("No catalog");
  put(catalog, { Pages: undefined });
  for (const [key, value] of root.entries()) catalog.set(key, value);
  context.assign(Root, catalog);
  const info = asDict(context, Info);
  context.trailerInfo = { Root, Info: info && (Info instanceof PDFRef ? Info : context.register(info)) };
  mendPageTree(document);
  if (document.getPageCount() === 0) throw new Error("No pages");
  return { document, lock: source.lock, id, references, original: pdf };
}

/** Reads the objects that the latest revision uses, and no others. PDFium rewrites a damaged file first. */
export async function readFile(bytes: Uint8Array, password: string | undefined): Promise<ReadFile> {
  // Offsets count from the header.
  const offset = Math.max(0, headerOffset(bytes));
  try {
    const file = await parse(asBuffer(bytes).subarray(offset), password);
    return offset === 0 ? file : { ...file, original: undefined };
  } catch (error) {
    if (error instanceof GalleyError) throw error;
  }
  const { saveDocument, withDocument } = await import("../../pdf/pdfium.ts");
  const repaired = asBuffer(withDocument(bytes.subarray(offset), saveDocument, password));
  const file = await parse(repaired, password).catch(() => {
    throw invalid("The PDF is too damaged to be edited. Get a new copy of it, or print it to a new PDF.");
  });
  return { ...file, original: undefined };
}
