import { type PDFDocument, PDFHeader, type PDFObject } from "@cantoo/pdf-lib";
import { quote } from "../../../shared/wording.ts";
import type { EditRequest, FileOperation } from "../edit.ts";
import { calibrateMarks } from "./calibrate.ts";
import { ARCHIVAL, claimsOf } from "./claims.ts";
import { Lock } from "./lock.ts";
import { asDict, ensureDict, erase, listAt, nameAt, put } from "./objects.ts";
import { encryptionDictionary } from "./passwords.ts";
import { activityOf, checkPermission, EVERYTHING_ALLOWED } from "./permissions.ts";
import { type ReadFile, readFile } from "./read-file.ts";
import {
  allows,
  removeSignatures,
  removeUsageRights,
  signaturesOf,
  signedError,
  signersOf,
  watchLockedFields,
} from "./signatures.ts";
import { guardStandards } from "./standards.ts";
import { pruneStructure } from "./structure.ts";
import { prepareUpdate, writeWhole } from "./write-file.ts";

export interface OpenFile {
  document: PDFDocument;
  /** The edited file, and what the caller should know of it. The password counts only after `encrypt`. */
  write(password: string | undefined): Promise<{ pdf: Uint8Array; notes: string[] }>;
}

/** What an operation may need to know of the file as a whole. */
export interface Terms {
  isEncrypted: boolean;
  /** Whether the result will need a password to open. */
  staysSecret: boolean;
  breaksSignature: boolean;
}

const terms = new WeakMap<PDFDocument, Terms>();

export function termsOf(document: PDFDocument): Terms {
  return terms.get(document) as Terms;
}

function commentsOf(document: PDFDocument): Set<PDFObject> {
  const annotations = document.getPages().flatMap(({ node }) => listAt(node, "Annots"));
  return new Set(annotations.filter((each) => nameAt(asDict(document.context, each), "Subtype") !== "Widget"));
}

/** A tag, a reply or a pop-up may still lead to an annotation that has left its page. */
function eraseRemovedComments(document: PDFDocument, before: Set<PDFObject>): void {
  const now = commentsOf(document);
  const removed = [...before].filter((comment) => !now.has(comment));
  for (const comment of removed) erase(document.context, comment);
  if (removed.length > 0) pruneStructure(document);
}

/** Restrictions and a separate owner password, if it was given, carry over to the new key. */
function newLock({ document: { context, catalog }, lock, id }: ReadFile, password: string): Lock {
  if (Number(context.header.getVersionString()) < 2) {
    context.header = PDFHeader.forVersion(1, 7);
    put(ensureDict(catalog, "Extensions"), { ADBE: context.obj({ BaseVersion: "1.7", ExtensionLevel: 8 }) });
  }
  const passwords = { user: password, owner: lock?.ownerPassword || password };
  return new Lock(encryptionDictionary(context, passwords, lock?.flags ?? EVERYTHING_ALLOWED), id, password);
}

interface SignatureGuard {
  /** Writes the file as an update, if that leaves its signatures valid. */
  writeSigned(): Uint8Array | undefined;
}

/** A signature that must go goes at once, before an edit can flatten its picture into the page. */
function guardSignatures(
  file: ReadFile,
  operations: FileOperation[],
  mayBreak: boolean,
  notes: string[],
): SignatureGuard {
  const { document, original } = file;
  const signatures = signaturesOf(document);
  const breakThem = (consequence: string): undefined => {
    if (!mayBreak) throw signedError("The PDF", signatures, consequence);
    notes.push(`The digital signature of ${signersOf(signatures)} was removed. The earlier revision still has it.`);
    removeSignatures(document, signatures);
  };
  const breaking = operations.find(({ type }) => signatures.some((each) => !allows(each, activityOf(type))));
  if (signatures.length > 0 && (breaking || !original))
    breakThem(`${breaking?.type ?? "any edit"} would break the signature`);
  if (signatures.length === 0 || breaking || !original) return { writeSigned: () => undefined };
  const changedLockedField = watchLockedFields(document, signatures);
  const writeUpdate = prepareUpdate(file, original);
  return {
    writeSigned() {
      const field = changedLockedField();
      if (field !== undefined) return breakThem(`the signature locks the field ${quote(field)}`);
      notes.push(
        `The digital signature of ${signersOf(signatures)} is intact, but readers will show the document as changed after signing. The signed version stays inside the file, with anything that was since replaced or removed.`,
      );
      return writeUpdate();
    },
  };
}

/** Refuses edits that the file's password, permissions, signatures or standards do not allow. */
export async function openFile(request: EditRequest): Promise<OpenFile> {
  const file = await readFile(request.pdf, request.password);
  const { document } = file;
  // A stored `encrypt` has no password, and will be reported as lost.
  const operations = request.edits
    .map(({ operation }) => operation)
    .filter((operation) => operation.type !== "encrypt" || operation.password);
  const notes: string[] = [];
  // Edits that are replayed were allowed, and confirmed, when they were first made.
  const breaksSignature = request.breaksSignature || request.isReplay;
  if (!request.isReplay) for (const { type } of operations) checkPermission(file.lock, activityOf(type));
  const { writeSigned } = guardSignatures(file, operations, breaksSignature, notes);
  notes.push(...guardStandards(document, request));
  const securing = operations.filter(({ type }) => activityOf(type) === "securing").map(({ type }) => type);
  terms.set(document, {
    isEncrypted: file.lock !== undefined || securing.includes("encrypt"),
    staysSecret: securing.length > 0 ? securing.at(-1) === "encrypt" : file.lock?.needsPassword === true,
    breaksSignature,
  });
  const comments = commentsOf(document);
  const lastOld = document.context.largestObjectNumber;

  function lockFor(password: string | undefined): Lock | undefined {
    if (securing.length === 0) return file.lock;
    if (password === undefined) return undefined;
    if (file.lock?.ownerPassword) notes.push("The owner password and the restrictions stay as they were.");
    return newLock(file, password);
  }

  return {
    document,
    async write(password) {
      await document.flush();
      eraseRemovedComments(document, comments);
      if (claimsOf(document).includes(ARCHIVAL)) calibrateMarks(document, lastOld);
      const signed = writeSigned();
      if (signed) return { pdf: signed, notes };
      if (removeUsageRights(document)) {
        notes.push("The file's Adobe Reader usage rights were removed, as an edit makes them invalid.");
      }
      return { pdf: writeWhole(file, lockFor(password)), notes };
    },
  };
}
