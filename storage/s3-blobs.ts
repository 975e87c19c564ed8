import type { Readable } from "node:stream";
import {
  DeleteObjectCommand,
  GetObjectCommand,
  ListObjectsV2Command,
  PutObjectCommand,
  S3Client,
} from "@aws-sdk/client-s3";
import PQueue from "p-queue";
import { BlobCache } from "./blob-cache.ts";
import { type Blobs, gather, isNamedByHash, type ListedBlob, unlessMissing } from "./blobs.ts";
import type { DocumentKey } from "./document-records.ts";
import { StoreUnavailable } from "./errors.ts";

export interface S3Settings {
  bucket: string;
  /** Empty, or ends with a slash. */
  prefix: string;
  endpoint?: string | undefined;
  region?: string | undefined;
  /** Absent where the AWS library finds them itself. */
  credentials?: { accessKeyId: string; secretAccessKey: string } | undefined;
  cacheBytes?: number | undefined;
}

const CONNECT_MS = 5000;
const SILENCE_MS = 10_000;
/** For one call, so that a large document does not take every connection. */
const REQUESTS_AT_ONCE = 16;

function translate(error: Error): never {
  if (error.name === "NoSuchKey") throw Object.assign(new Error("There is no such blob"), { code: "ENOENT" });
  throw new StoreUnavailable("bucket", error);
}

export class S3Blobs implements Blobs {
  readonly cache: BlobCache;
  readonly #client: S3Client;
  readonly #bucket: string;
  readonly #prefix: string;
  readonly #downloads = new Map<string, Promise<string>>();

  constructor({ bucket, prefix, endpoint, region, credentials, cacheBytes }: S3Settings, cacheFolder: string) {
    // The notice is about releases after the one that Galley pins.
    process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= "true";
    this.#client = new S3Client({
      endpoint,
      region: region ?? (endpoint && "us-east-1"),
      credentials,
      forcePathStyle: endpoint !== undefined,
      // Other makers' servers refuse the newer checksums. The signature covers the bytes.
      requestChecksumCalculation: "WHEN_REQUIRED",
      responseChecksumValidation: "WHEN_REQUIRED",
      requestHandler: {
        connectionTimeout: CONNECT_MS,
        socketTimeout: SILENCE_MS,
        httpAgent: { maxSockets: 256 },
        httpsAgent: { maxSockets: 256 },
      },
    });
    this.#bucket = bucket;
    this.#prefix = prefix;
    this.cache = new BlobCache(cacheFolder, cacheBytes);
  }

  #object({ workspace, id }: DocumentKey, name: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: `${this.#prefix}${workspace}/${id}/${name}` };
  }

  async #get(key: DocumentKey, name: string, range?: string): Promise<[body: Readable, size: number]> {
    const answer = await this.#client.send(new GetObjectCommand({ ...this.#object(key, name), Range: range }));
    return [answer.Body as Readable, answer.ContentLength ?? 0];
  }

  /** A full disk costs only speed. */
  async #warm(key: DocumentKey, name: string, bytes: Uint8Array): Promise<void> {
    if (isNamedByHash(name)) await this.cache.add(key, name, bytes, { isPinned: false }).catch(() => undefined);
  }

  async write(key: DocumentKey, blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
    const writes = [...blobs].map(([name, bytes]) => async () => {
      const put = new PutObjectCommand({ ...this.#object(key, name), Body: bytes });
      await Promise.all([this.#client.send(put).catch(translate), this.#warm(key, name, bytes)]);
    });
    await new PQueue({ concurrency: REQUESTS_AT_ONCE }).addAll(writes);
  }

  async read(key: DocumentKey, name: string): Promise<Buffer> {
    const cached = await this.cache.files.read(key, name).catch(unlessMissing);
    return (
      cached ??
      this.#get(key, name)
        .then((answer) => gather(...answer))
        .catch(translate)
    );
  }

  async readRange(key: DocumentKey, name: string, offset: number, length: number): Promise<Buffer> {
    const cached = await this.cache.files.readRange(key, name, offset, length).catch(unlessMissing);
    if (cached) return cached;
    // A range names its last byte, so it cannot be empty.
    return this.#get(key, name, `bytes=${offset}-${offset + Math.max(length, 1) - 1}`)
      .then(async (answer) => (await gather(...answer)).subarray(0, length))
      .catch((error) => (error.$metadata?.httpStatusCode === 416 ? Buffer.alloc(0) : translate(error)));
  }

  async localPath(key: DocumentKey, name: string): Promise<string> {
    const { Key } = this.#object(key, name);
    const known = this.cache.pin(key, name) ?? this.#downloads.get(Key);
    if (known) return known;
    const download = this.cache
      .add(key, name, this.#chunks(key, name), { isPinned: true })
      .finally(() => this.#downloads.delete(Key));
    this.#downloads.set(Key, download);
    return download;
  }

  async *#chunks(key: DocumentKey, name: string): AsyncGenerator<Uint8Array> {
    try {
      const [body] = await this.#get(key, name);
      yield* body;
    } catch (error) {
      translate(error as Error);
    }
  }

  async *list(key?: DocumentKey): AsyncGenerator<ListedBlob> {
    const scope = { Bucket: this.#bucket, Prefix: key ? this.#object(key, "").Key : this.#prefix };
    let next: string | undefined;
    do {
      const list = new ListObjectsV2Command({ ...scope, ContinuationToken: next });
      const page = await this.#client.send(list).catch(translate);
      for (const { Key = "", LastModified = new Date() } of page.Contents ?? []) {
        const [workspace, id, name, deeper] = Key.slice(this.#prefix.length).split("/");
        // Anything deeper belongs to a store with a longer prefix.
        if (workspace && id && name && !deeper) yield { key: { workspace, id }, name, modifiedAt: LastModified };
      }
      next = page.NextContinuationToken;
    } while (next);
  }

  /** One request for each, since not every server deletes several at once. */
  async removeAll(key: DocumentKey): Promise<void> {
    const removals = [];
    for await (const { name } of this.list(key)) {
      removals.push(() => this.#client.send(new DeleteObjectCommand(this.#object(key, name))).catch(translate));
    }
    await new PQueue({ concurrency: REQUESTS_AT_ONCE }).addAll(removals);
    await this.cache.files.removeAll(key);
  }

  close(): void {
    this.cache.close();
    this.#client.destroy();
  }
}
