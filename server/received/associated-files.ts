// What PDFium does not tell: the claim in a file's XMP, and files that are attached to its catalog or its pages only.
import { type PDFDict, type PDFDocument, PDFStream } from "@cantoo/pdf-lib";
import { at, decoded, dictAt, dictsAt, textAt } from "../edit/file/objects.ts";
import { readFile } from "../edit/file/read-file.ts";
import { readXmp, withoutProperties } from "../edit/file/xmp.ts";
import { type Carried, CLAIM, invoicesAmong, MOST_XML_FILES, xmlFirst } from "./candidates.ts";

function contentOf(specification: PDFDict): Uint8Array {
  const streams = dictAt(specification, "EF");
  const stream = at(streams, "UF") ?? at(streams, "F");
  try {
    return stream instanceof PDFStream ? decoded(stream) : new Uint8Array();
  } catch {
    return new Uint8Array();
  }
}

function specificationsOf(document: PDFDocument): PDFDict[] {
  const pages = document.getPages().map(({ node }) => node);
  const annotations = pages.flatMap((page) => dictsAt(page, "Annots"));
  return [
    ...[document.catalog, ...pages].flatMap((holder) => dictsAt(holder, "AF")),
    ...annotations.flatMap((annotation) => dictAt(annotation, "FS") ?? []),
  ];
}

export async function readAssociated(file: Uint8Array, password: string | undefined): Promise<Carried> {
  try {
    const { document } = await readFile(file, password);
    const named = [...new Set(specificationsOf(document))].map((specification) => ({
      name: textAt(specification, "UF") ?? textAt(specification, "F") ?? "",
      specification,
    }));
    const files = xmlFirst(named)
      .slice(0, MOST_XML_FILES)
      .map(({ name, specification }) => ({ name, bytes: contentOf(specification) }));
    const xmp = readXmp(document);
    return { attachments: invoicesAmong(files), isClaimed: withoutProperties(xmp, CLAIM) !== xmp };
  } catch {
    // PDFium opens files that are too damaged for pdf-lib, and they must still open.
    return { attachments: [], isClaimed: false };
  }
}
