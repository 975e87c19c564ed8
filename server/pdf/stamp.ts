import { PDFDict, PDFDocument, PDFName, PDFObjectCopier } from "@cantoo/pdf-lib";

/** Draws each page of the overlay on the same page of the document, and carries over its links to the web. */
export async function stamp(document: PDFDocument, overlayBytes: Uint8Array): Promise<void> {
  const overlay = await PDFDocument.load(overlayBytes, { updateMetadata: false, parseSpeed: Infinity });
  const sheets = overlay.getPages();
  const copier = PDFObjectCopier.for(overlay.context, document.context);
  const embedded = await document.embedPages(sheets);
  for (const [index, page] of document.getPages().entries()) {
    const [sheet, picture] = [sheets[index], embedded[index]];
    if (!sheet || !picture) throw new Error("The header and footer did not print on every page");
    page.drawPage(picture, { x: 0, y: page.getHeight() - picture.height });
    for (const reference of sheet.node.Annots()?.asArray() ?? []) {
      const link = overlay.context.lookup(reference, PDFDict);
      if (link.has(PDFName.of("A"))) page.node.addAnnot(document.context.register(copier.copy(link)));
    }
  }
}
