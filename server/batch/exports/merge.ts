import { PDFDocument } from "@cantoo/pdf-lib";

export async function mergePdfs({ title, pdfs }: { title: string; pdfs: Uint8Array[] }): Promise<Uint8Array> {
  const merged = await PDFDocument.create({ updateMetadata: false });
  merged.setTitle(title);
  for (const pdf of pdfs) {
    const document = await PDFDocument.load(pdf, { updateMetadata: false });
    for (const page of await merged.copyPages(document, document.getPageIndices())) merged.addPage(page);
  }
  return merged.save({ objectsPerTick: Infinity });
}
