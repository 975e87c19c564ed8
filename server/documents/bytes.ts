import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { readChunkInput, readChunkOutput } from "../../shared/tools/view.ts";
import { findRevision } from "./lookup.ts";
import type { Caller, Services } from "./services.ts";

type Chunk = z.infer<typeof readChunkOutput>;

export function asChunk(bytes: Uint8Array, offset: number, totalBytes: number): Chunk {
  return {
    bytes: Buffer.from(bytes).toString("base64"),
    offset,
    byte_count: bytes.length,
    total_bytes: totalBytes,
    has_more: offset + bytes.length < totalBytes,
  };
}

export async function readChunk(
  services: Services,
  caller: Caller,
  input: z.infer<typeof readChunkInput>,
): Promise<Chunk> {
  const { key, revision } = await findRevision(services, caller, input);
  if (input.offset > revision.sizeBytes) {
    throw new GalleyError("invalid_input", `offset: the PDF has only ${revision.sizeBytes} bytes.`);
  }
  const length = Math.min(input.length, LIMITS.chunkBytes);
  const bytes = await services.store.blobs.readRange(key, revision.pdf, input.offset, length);
  return asChunk(bytes, input.offset, revision.sizeBytes);
}
