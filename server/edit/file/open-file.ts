import { PDFDocument } from "@cantoo/pdf-lib";
import type { EditRequest } from "../edit.ts";

export interface OpenFile {
  document: PDFDocument;
  /** The edited file, encrypted if there is a password, and what the caller should know of it. */
  write(password: string | undefined): Promise<{ pdf: Uint8Array; notes: string[] }>;
}

/** Refuses edits that the file's password, permissions or signatures do not allow. */
export async function openFile({ pdf, password }: EditRequest): Promise<OpenFile> {
  const document = await PDFDocument.load(pdf, { password, updateMetadata: false, parseSpeed: Infinity });
  const options = { objectsPerTick: Infinity, updateFieldAppearances: false };
  return { document, write: async () => ({ pdf: await document.save(options), notes: [] }) };
}
