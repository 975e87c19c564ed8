import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { fromBase64 } from "../base64.ts";
import type { DocumentTools, ToolOutput } from "../host/document-tools.ts";

type Chunk = ToolOutput<"read_pdf_chunk">;

const PARALLEL_READS = 4;
const RETRY_DELAYS_MS = [200, 1000];

/** One revision's bytes, read in chunks that fit any host's limit on a result. */
export class PdfBytes {
  readonly #tools: DocumentTools;
  readonly #revision: number;
  #firstChunk: Chunk | undefined;

  constructor(tools: DocumentTools, revision: number, firstChunk?: Chunk) {
    this.#tools = tools;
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

  /** Hosts may throttle a view's calls, so a failure that is not the server's verdict is tried again. */
  async #fetch(offset: number, length: number, attempt = 0): Promise<Chunk> {
    try {
      return await this.#tools.call("read_pdf_chunk", { revision: this.#revision, offset, length });
    } catch (error) {
      const delay = RETRY_DELAYS_MS[attempt];
      if (delay === undefined || (error instanceof GalleyError && error.code !== "busy")) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
      return this.#fetch(offset, length, attempt + 1);
    }
  }
}
