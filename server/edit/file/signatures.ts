import { X509Certificate } from "node:crypto";
import { PDFDict, type PDFDocument, PDFStream } from "@cantoo/pdf-lib";
import { GalleyError } from "../../../shared/errors.ts";
import { quote } from "../../../shared/wording.ts";
import { isSignatureValue } from "./lock.ts";
import { at, bytesAt, dictAt, dictsAt, drop, isString, listAt, nameAt, numberAt, put, textAt } from "./objects.ts";
import type { Activity } from "./permissions.ts";

export interface Signature {
  value: PDFDict;
  /** Undefined if only the catalog has it. */
  field: PDFDict | undefined;
}

/** The least certification level (DocMDP) that allows each activity. The others break every signature. */
const LEVELS: Partial<Record<Activity, number>> = { filling: 2, commenting: 3 };

/** Every field with its full name, and then any widgets that the form does not list. */
function fieldsOf(document: PDFDocument): Map<PDFDict, string> {
  const fields = new Map<PDFDict, string>();
  const visit = (field: PDFDict, parentName: string): void => {
    if (fields.has(field)) return;
    const name = [parentName, textAt(field, "T")].filter(Boolean).join(".");
    fields.set(field, name);
    for (const kid of dictsAt(field, "Kids")) visit(kid, name);
  };
  for (const field of dictsAt(dictAt(document.catalog, "AcroForm"), "Fields")) visit(field, "");
  for (const annotation of document.getPages().flatMap(({ node }) => dictsAt(node, "Annots"))) {
    if (nameAt(annotation, "Subtype") === "Widget") visit(dictAt(annotation, "Parent") ?? annotation, "");
  }
  return fields;
}

/** Signatures that were made. An empty field, or a placeholder of zeros, is none. */
export function signaturesOf(document: PDFDocument): Signature[] {
  const found = new Map<PDFDict | undefined, PDFDict | undefined>();
  found.set(dictAt(dictAt(document.catalog, "Perms"), "DocMDP"), undefined);
  for (const field of fieldsOf(document).keys())
    if (!found.get(dictAt(field, "V"))) found.set(dictAt(field, "V"), field);
  return [...found].flatMap(([value, field]) =>
    value && isSignatureValue(value) && bytesAt(value, "Contents").some(Boolean) ? [{ value, field }] : [],
  );
}

/** Tries each place in the DER where two long sequences open, as they do at the start of a certificate. */
function certificatesIn(der: Buffer): X509Certificate[] {
  const starts = [...der.toString("latin1").matchAll(/(?=0\x82.{2}0[\x81\x82])/gs)].slice(0, 50);
  return starts.flatMap(({ index }) => {
    try {
      return new X509Certificate(der.subarray(index, index + 4 + der.readUInt16BE(index + 2)));
    } catch {
      return [];
    }
  });
}

/** The name is the file's claim: Galley does not verify signatures. */
function signerOf({ value }: Signature): string {
  const certificates = certificatesIn(bytesAt(value, "Contents"));
  const own = certificates.find(
    (each) => !certificates.some((other) => other !== each && other.issuer === each.subject),
  );
  const name = textAt(value, "Name")?.trim() || /^CN=(.*)$/m.exec(own?.subject ?? "")?.[1]?.replace(/\\(.)/g, "$1");
  return name ? quote(name) : "an unnamed signer";
}

export function signersOf(signatures: Signature[]): string {
  const names = [...new Set(signatures.map(signerOf))];
  return `${names.slice(0, 5).join(", ")}${names.length > 5 ? " and others" : ""}`;
}

export function signedError(subject: string, signatures: Signature[], consequence: string): GalleyError {
  return new GalleyError(
    "signed",
    `${subject} is digitally signed by ${signersOf(signatures)}, and ${consequence}. Nothing was changed. With break_signature: true, the edit is made and the signature is removed.`,
  );
}

function parametersOf({ value }: Signature, method: string): (PDFDict | undefined)[] {
  return dictsAt(value, "Reference")
    .filter((reference) => nameAt(reference, "TransformMethod") === method)
    .map((reference) => dictAt(reference, "TransformParams"));
}

function locksOf(signature: Signature): (PDFDict | undefined)[] {
  return [...parametersOf(signature, "FieldMDP"), dictAt(signature.field, "Lock")];
}

export function allows(signature: Signature, activity: Activity): boolean {
  const level = Math.min(
    ...parametersOf(signature, "DocMDP").map((parameters) => numberAt(parameters, "P") ?? 2),
    ...locksOf(signature).map((lock) => numberAt(lock, "P") ?? 3),
  );
  return (LEVELS[activity] ?? Infinity) <= level;
}

function covers(lock: PDFDict | undefined, name: string): boolean {
  const isListed = listAt(lock, "Fields").some((item) => {
    const listed = lock?.context.lookup(item);
    return isString(listed) && `${name}.`.startsWith(`${listed.decodeText()}.`);
  });
  const action = nameAt(lock, "Action");
  return action === "All" || action === (isListed ? "Include" : "Exclude");
}

/** Remembers the values that the signatures lock. The function returned names a field whose value has changed. */
export function watchLockedFields(document: PDFDocument, signatures: Signature[]): () => string | undefined {
  const locks = signatures.flatMap(locksOf);
  const contentOf = (field: PDFDict): unknown => {
    const value = at(field, "V");
    return value instanceof PDFDict || value instanceof PDFStream
      ? value
      : (textAt(field, "V") ?? value?.toString() ?? "");
  };
  const locked = [...fieldsOf(document)]
    .filter(([field, name]) => locks.some((lock) => covers(lock, name)) || isSignatureValue(dictAt(field, "V")))
    .map(([field, name]) => ({ field, name, content: contentOf(field) }));
  return () => locked.find(({ field, content }) => contentOf(field) !== content)?.name;
}

/** Leaves empty signature fields, without the picture that says "Digitally signed by". */
export function removeSignatures({ catalog }: PDFDocument, signatures: Signature[]): void {
  for (const { field } of signatures) {
    for (const widget of [field, ...dictsAt(field, "Kids")]) drop(widget, "V", "AP", "AS");
  }
  drop(dictAt(catalog, "Perms"), "DocMDP");
  drop(catalog, "DSS", "Legal");
  put(dictAt(catalog, "AcroForm"), { SigFlags: undefined });
}

/** Adobe Reader's usage rights are a signature too. Returns whether there were any. */
export function removeUsageRights({ catalog }: PDFDocument): boolean {
  const permissions = dictAt(catalog, "Perms");
  const hadRights = Boolean(at(permissions, "UR3") ?? at(permissions, "UR"));
  drop(catalog, "Perms");
  return hadRights;
}
