import { GalleyError } from "../../shared/errors.ts";

/** A PDF on this machine's disk that never changes. A thread reads only the parts of it that it needs. */
export interface StoredPdf {
  path: string;
}

export type PdfSource = Uint8Array | StoredPdf;

/** What a thread needs to look inside a PDF. */
export interface PdfAccess {
  pdf: PdfSource;
  password?: string | undefined;
}

export function passwordError(given: string | undefined): GalleyError {
  const problem = given ? "it is not this PDF's password" : "this PDF needs one";
  return new GalleyError("password", `password: ${problem}.`);
}

/** How far into a file its header may lie, behind what a mail program or a web server put there. */
export const HEADER_REACH = 64 * 1024;

/** Negative if there is no header. */
export function headerOffset(bytes: Uint8Array): number {
  return Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, HEADER_REACH)).indexOf("%PDF-");
}
