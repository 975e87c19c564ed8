import type { Blobs } from "../../storage/blobs.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { blobName } from "../../storage/file-blobs.ts";

/** The bytes of a revision in the making. Nothing is written until it has printed. */
export class Workbench {
  readonly unsaved = new Map<string, Uint8Array>();
  /** What the caller should be told about how their change was taken. */
  readonly notes: string[] = [];
  readonly #parsed = new Map<string, unknown>();
  readonly #blobs: Blobs;
  readonly #origin: DocumentKey;
  /** A copy owns its bytes, so that deleting the original takes nothing from it. */
  readonly isCopy: boolean;

  constructor(blobs: Blobs, origin: DocumentKey, isCopy = false) {
    this.#blobs = blobs;
    this.#origin = origin;
    this.isCopy = isCopy;
  }

  add(content: Uint8Array | string): string {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const name = blobName(bytes);
    this.unsaved.set(name, bytes);
    return name;
  }

  async read(name: string): Promise<Uint8Array> {
    const bytes = this.unsaved.get(name) ?? (await this.#blobs.read(this.#origin, name));
    if (this.isCopy) this.unsaved.set(name, bytes);
    return bytes;
  }

  /** Parsed once and shared, so callers must not change it. */
  async readJson<Value>(name: string): Promise<Value> {
    if (!this.#parsed.has(name)) this.#parsed.set(name, JSON.parse(await this.readText(name)));
    return this.#parsed.get(name) as Value;
  }

  async readText(name: string): Promise<string> {
    return new TextDecoder().decode(await this.read(name));
  }
}
