// The stored form of an edit. A change here needs a migration once it has been released.
import type { Operation, Place } from "../../shared/operations.ts";

/** An operation that changes the file, as opposed to one that goes back in its history. */
export type FileOperation = Exclude<Operation, { type: "undo" | "restore" }>;

export interface Edit<Kind extends FileOperation = FileOperation> {
  /** Unique in the document. An annotation is known by the id of the edit that made it. */
  id: string;
  /** The revision that made it. */
  revision: number;
  author: "agent" | "person";
  at: string;
  /** Its `file` is the name of a blob. Passwords are emptied before it is stored. */
  operation: Kind;
  /** Set when it is first applied: in words, what it did. */
  description?: string | undefined;
  /** Set when it is first applied, by the code for its type: the text that finds its place again in a new print. */
  anchor?: unknown;
  /** What it wrote is secret, so only its type is stored, and it cannot be made again. */
  isWithheld?: true | undefined;
}

export interface EditRequest {
  pdf: Uint8Array;
  password: string | undefined;
  edits: Edit[];
  /** By blob name. */
  files: Record<string, Uint8Array>;
  /** True if the edits were applied before. One that no longer fits is then lost, where a new one is refused. */
  isReplay: boolean;
  /** True if the pages may be printed again, so that edits need anchors. */
  needsAnchors: boolean;
  breaksSignature: boolean;
  /** A copy gives up a standard that its edits break. Otherwise they are refused. */
  isCopy?: boolean | undefined;
}

export interface EditResult {
  pdf: Uint8Array;
  /** What the result opens with. */
  password: string | undefined;
  /** All of the request's, with descriptions and anchors. */
  edits: Edit[];
  lost: { id: string; reason: string }[];
  /** For each page, its number in the request's PDF, unless it was appended or turned. */
  origins: (number | undefined)[];
  /** Where the first edit that has a place shows. */
  focus: Place | undefined;
  notes: string[];
}
