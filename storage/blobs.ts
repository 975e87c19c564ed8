import type { DocumentKey } from "./document-records.ts";

export interface ListedBlob {
  key: DocumentKey;
  name: string;
  modifiedAt: Date;
}

/** The bytes of documents and files. Reading one that is missing fails with the code ENOENT. */
export interface Blobs {
  /** Resolves once every blob is whole and would outlast a crash. */
  write(key: DocumentKey, blobs: ReadonlyMap<string, Uint8Array>): Promise<void>;
  read(key: DocumentKey, name: string): Promise<Buffer>;
  /** Shorter than `length` where the blob ends first. */
  readRange(key: DocumentKey, name: string, offset: number, length: number): Promise<Buffer>;
  /** Where threads and streams can read the blob in parts. They must not change it, or keep the path for later. */
  localPath(key: DocumentKey, name: string): Promise<string>;
  /** One key's blobs, or all, with each key's together. */
  list(key?: DocumentKey): AsyncIterable<ListedBlob>;
  removeAll(key: DocumentKey): Promise<void>;
  close(): void;
}

/** True for all but the parts of an upload. Such a blob never changes. */
export function isNamedByHash(name: string): boolean {
  return /^[0-9a-f]{64}$/.test(name);
}

/** For `catch`. */
export function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
  return undefined;
}

/** Holds a large blob once, where joining its chunks would hold it twice. */
export async function gather(chunks: AsyncIterable<Uint8Array>, size: number): Promise<Buffer> {
  const whole = Buffer.alloc(size);
  let offset = 0;
  for await (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  if (offset < size) throw new Error("The blob ended early");
  return whole;
}
