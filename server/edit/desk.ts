// What the code for each kind of edit works with, in a worker thread.
import type { PDFDocument, PDFRef } from "@cantoo/pdf-lib";
import type { Place } from "../../shared/operations.ts";
import type { Lettering } from "../print/page-api.ts";
import type { Edit, FileOperation } from "./edit.ts";

export type { Lettering };

export interface Desk {
  document: PDFDocument;
  isReplay: boolean;
  needsAnchors: boolean;
  /** The file is written with this password. Undefined takes the encryption off. */
  password: string | undefined;
  /** What the caller should be told. */
  notes: string[];
  file(name: string): Uint8Array;
  /**
   * A form XObject whose box is (0, 0, width, height). It is filled in before the file is written,
   * and the edit is refused then if the text does not fit or a character has no font.
   */
  letter(lettering: Lettering): PDFRef;
  /** The text of a page, by its present number. */
  textOf(page: number): Promise<string>;
}

export interface Applied {
  /** Short, with the caller's and the document's text in `quote()`: `highlighted "Total" on page 2`. */
  description: string;
  place?: Place | undefined;
  anchor?: unknown;
  /** It wrote something that must not be stored outside the file. */
  isSecret?: boolean | undefined;
}

/** Throws a GalleyError, before it has changed anything, if the edit cannot be made. */
export type Apply<Kind extends FileOperation> = (desk: Desk, edit: Edit<Kind>) => Promise<Applied>;
