import { invalid } from "../../shared/errors.ts";
import { UPLOAD_PART_BYTES } from "../../shared/tools/opening.ts";
import { toBase64 } from "../base64.ts";
import { callServer } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { patiently } from "../host/patiently.ts";

/** Sends a file from the device and returns the upload's id. `onProgress` hears the share that has been sent. */
export async function uploadInParts(
  host: Host,
  file: Blob,
  onProgress?: (share: number) => void,
  abort?: AbortSignal,
): Promise<string> {
  const send = async (offset: number, uploadId?: string): Promise<string> => {
    onProgress?.(offset / (file.size || 1));
    const bytes = await toBase64(file.slice(offset, offset + UPLOAD_PART_BYTES)).catch(() => {
      throw invalid("It could not be read from this device.");
    });
    const part = { upload_id: uploadId, offset, total_bytes: file.size, bytes };
    const reply = await patiently(() => callServer(host, "upload_pdf_part", part));
    abort?.throwIfAborted();
    return reply.upload_id;
  };
  const uploadId = await send(0);
  for (let offset = UPLOAD_PART_BYTES; offset < file.size; offset += UPLOAD_PART_BYTES) await send(offset, uploadId);
  return uploadId;
}
