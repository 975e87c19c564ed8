// A file that the view sends in parts. They are blobs of a reserved file, and so expire with it.
import type { z } from "zod";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { uploadPartInput, uploadPartOutput } from "../../shared/tools/opening.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { assertWholeWorkspace } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { assertFileSize } from "../fetch/file-source.ts";
import { reserveFile } from "../files/files.ts";

export const OPEN_IN_CHAT = "Open other PDFs from the chat.";

/** The blob that says how long the whole is. A part's blob is named by its offset. */
const TOTAL = "total";

function readIfThere({ store }: Services, key: DocumentKey, name: string): Promise<Buffer | undefined> {
  return store.blobs.read(key, name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
}

function noSuchUpload(): GalleyError {
  return new GalleyError("not_found", "upload_id: this upload has ended or expired. Send the file again.");
}

async function findUpload(
  services: Services,
  caller: Caller,
  id: string,
): Promise<{ key: DocumentKey; total: number } | undefined> {
  const key = { workspace: caller.workspace, id };
  const total = (await services.store.files.find(key)) && (await readIfThere(services, key, TOTAL));
  return total && { key, total: Number(total.toString()) };
}

/** After the first, parts may come in any order, and one may come twice. */
export async function uploadPart(
  services: Services,
  caller: Caller,
  { upload_id: id, offset, total_bytes: total, bytes }: z.infer<typeof uploadPartInput>,
): Promise<z.infer<typeof uploadPartOutput>> {
  assertWholeWorkspace(caller, OPEN_IN_CHAT);
  assertFileSize("The file", total, LIMITS.openedBytes);
  const part = Buffer.from(bytes, "base64");
  if (offset + part.length > total) throw invalid("offset: this part ends after total_bytes.");
  const upload = id ? await findUpload(services, caller, id) : { ...(await reserveFile(services, caller)), total };
  if (!upload) throw noSuchUpload();
  if (upload.total !== total) throw invalid(`total_bytes: this upload began with ${upload.total}.`);
  const blobs = new Map([[`${offset}`, part]]);
  if (!id) blobs.set(TOTAL, Buffer.from(`${total}`));
  await services.store.blobs.write(upload.key, blobs);
  return { upload_id: upload.key.id };
}

/** Undefined if the id is not that of an upload in parts. */
export async function readUpload(services: Services, caller: Caller, id: string): Promise<Uint8Array | undefined> {
  const upload = await findUpload(services, caller, id);
  if (!upload) return undefined;
  const whole = Buffer.alloc(upload.total);
  for (let offset = 0; offset < whole.length; ) {
    const part = await readIfThere(services, upload.key, `${offset}`);
    if (!part?.length) throw invalid(`upload_id: the part at offset ${offset} has not arrived. Send it first.`);
    offset += part.copy(whole, offset);
  }
  return whole;
}

/** The whole file. Its parts are removed. */
export async function takeUpload(services: Services, caller: Caller, id: string): Promise<Uint8Array> {
  const whole = await readUpload(services, caller, id);
  if (!whole) throw noSuchUpload();
  await services.store.files.remove({ workspace: caller.workspace, id });
  return whole;
}
