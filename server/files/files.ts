// Files that arrive by reference and are then known by an id.

import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Attachment } from "../../shared/tools/files.ts";
import { quote } from "../../shared/wording.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { Caller, Services } from "../documents/services.ts";
import { assertFileSize, type FileUse, type NamedBytes } from "../fetch/file-source.ts";
import { newId } from "../tenancy/ownership.ts";
import { contentTypeOf, type FileKind, isAsset, kindOf } from "./file-type.ts";

/** A file's id, a path under a root, a public URL, or the host's attachment. */
export type FileReference = string | Attachment;

export interface StoredFile extends NamedBytes {
  id: string;
  kind: FileKind;
  contentType: string;
  /** Null for images and fonts, which templates go on referring to. */
  expiresAt: string | null;
}

export function isFileId(text: string): boolean {
  return /^file_[0-9a-f]{20}([0-9a-f]{12})?$/.test(text);
}

function noSuchFile(id: string): GalleyError {
  return new GalleyError(
    "not_found",
    `There is no file ${quote(id)}. It may have expired or been deleted: add it again.`,
  );
}

/** An id whose bytes are still to come. */
export async function reserveFile({ store }: Services, caller: Caller): Promise<{ key: DocumentKey; expiry: Date }> {
  const key = { workspace: caller.workspace, id: newId("file", caller) };
  const expiry = new Date(Date.now() + LIMITS.uploadMs);
  await store.files.reserve(key, expiry.toISOString());
  return { key, expiry };
}

export async function fillFile({ store }: Services, key: DocumentKey, given: NamedBytes): Promise<StoredFile> {
  const contentType = await contentTypeOf(given);
  const kind = kindOf(contentType);
  assertFileSize(given.name, given.bytes.length, kind === "pdf" ? LIMITS.openedBytes : LIMITS.assetBytes);
  const expiresAt = !isAsset(kind) ? new Date(Date.now() + LIMITS.tableMs).toISOString() : null;
  const file = { id: key.id, name: given.name.slice(-200), bytes: given.bytes, contentType, kind, expiresAt };
  if (await store.files.fill(key, file, expiresAt)) return file;
  throw new GalleyError("conflict", "This link has been used. Ask for a new one to send another file.");
}

export async function readStoredFile({ store }: Services, caller: Caller, id: string): Promise<StoredFile> {
  const key = { workspace: caller.workspace, id };
  const record = await store.files.find(key);
  if (!record) throw noSuchFile(id);
  if (!record.content) {
    throw new GalleyError("not_found", `Nothing has been uploaded for ${id} yet. Ask the person to use its link.`);
  }
  const { name, contentType, blob } = record.content;
  const bytes = await store.blobs.read(key, blob);
  return { id, name, bytes, contentType, kind: kindOf(contentType), expiresAt: record.expiresAt };
}

/** Stores nothing. */
export async function readReference(
  services: Services,
  caller: Caller,
  reference: FileReference,
  use?: FileUse,
): Promise<NamedBytes> {
  if (typeof reference === "string") {
    return isFileId(reference)
      ? readStoredFile(services, caller, reference)
      : services.files.read(reference, caller.signal, use);
  }
  const { name, bytes } = await services.files.read(reference.download_url, caller.signal, use);
  return { name: reference.file_name ?? name, bytes };
}

/** An id gives the file that has it; any other reference is read and stored. */
export async function addFile(services: Services, caller: Caller, reference: FileReference): Promise<StoredFile> {
  if (typeof reference === "string" && isFileId(reference)) return readStoredFile(services, caller, reference);
  const given = await readReference(services, caller, reference);
  return fillFile(services, (await reserveFile(services, caller)).key, given);
}

export async function deleteFile({ store }: Services, caller: Caller, id: string): Promise<void> {
  const key = { workspace: caller.workspace, id };
  if (!(await store.files.find(key))) throw noSuchFile(id);
  await store.files.remove(key);
}
