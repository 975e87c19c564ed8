import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { fromBase64 } from "../base64.ts";
import type { DocumentTools, ToolOutput } from "../host/document-tools.ts";
import { patiently } from "../host/patiently.ts";

type Chunk = ToolOutput<"read_pdf_chunk">;

const PARALLEL_READS = 4;

/** One revision's bytes, read in chunks that fit any host's limit on a result. */
export class PdfBytes {
  readonly tools: DocumentTools;
  readonly #revision: number;
  #firstChunk: Chunk | undefined;

  constructor(tools: DocumentTools, revision: number, firstChunk?: Chunk) {
    this.tools = tools;
    this.#revision = revision;
    this.#firstChunk = firstChunk;
  }

  async head(): Promise<{ bytes: Uint8Array<ArrayBuffer>; totalBytes: number }> {
    this.#firstChunk ??= await this.#fetch(0, LIMITS.chunkBytes);
    return { bytes: fromBase64(this.#firstChunk.bytes), totalBytes: this.#firstChunk.total_bytes };
  }

  async range(begin: number, end: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(end - begin);
    let next = begin;
    const readOn = async (): Promise<void> => {
      while (next < end) {
        const offset = next;
        const length = Math.min(LIMITS.chunkBytes, end - offset);
        next += length;
        const part = fromBase64((await this.#fetch(offset, length)).bytes);
        if (part.length !== length) throw new GalleyError("internal", "Part of the PDF was lost on the way.");
        bytes.set(part, offset - begin);
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_READS }, readOn));
    return bytes;
  }

  async whole(): Promise<Blob> {
    const { bytes, totalBytes } = await this.head();
    return new Blob([bytes, await this.range(bytes.length, totalBytes)], { type: "application/pdf" });
  }

  #fetch(offset: number, length: number): Promise<Chunk> {
    return patiently(() => this.tools.call("read_pdf_chunk", { revision: this.#revision, offset, length }));
  }
}
