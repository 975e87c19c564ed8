// What the code for each kind of edit works with, in a worker thread.
import type { PDFDocument, PDFRef } from "@cantoo/pdf-lib";
import type { Place } from "../../shared/operations.ts";
import type { Edit, FileOperation } from "./edit.ts";

/** Text in any script, set in a box of this size in points. */
export interface Lettering {
  text: string;
  width: number;
  height: number;
  font: "sans-serif" | "serif" | "monospace";
  isBold?: boolean;
  /** In points. With `shrinks`, the largest size to try. */
  size: number;
  /** Gets smaller until it fits. */
  shrinks?: boolean;
  /** Red, green and blue, from 0 to 1. */
  color: [number, number, number];
  /** "start" follows the text's own direction. */
  align: "start" | "center" | "right";
  /** Wraps and starts at the top. Otherwise it is one line, centred from top to bottom. */
  wraps?: boolean;
  /** One character to each of so many equal cells. */
  cells?: number;
}

export interface Desk {
  document: PDFDocument;
  isReplay: boolean;
  needsAnchors: boolean;
  /** The file is written with this password. Undefined takes the encryption off. */
  password: string | undefined;
  /** What the caller should be told. */
  notes: string[];
  file(name: string): Uint8Array;
  /** A form XObject whose box is (0, 0, width, height). It is filled in before the file is written. */
  letter(lettering: Lettering): PDFRef;
  /** The text of a page, by its present number. */
  textOf(page: number): Promise<string>;
}

export interface Applied {
  /** Short, with the caller's and the document's text in `quote()`: `highlighted "Total" on page 2`. */
  description: string;
  place?: Place | undefined;
  anchor?: unknown;
}

/** Throws a GalleyError, before it has changed anything, if the edit cannot be made. */
export type Apply<Kind extends FileOperation> = (desk: Desk, edit: Edit<Kind>) => Promise<Applied>;
