import { createHmac, timingSafeEqual } from "node:crypto";
import { pathToFileURL } from "node:url";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { Store } from "../../storage/store.ts";
import type { Found } from "./lookup.ts";
import type { Revision } from "./revision.ts";

/** What a link lets its holder do: read a revision, adjust a document, send a file, or fetch a batch's result. */
type Purpose = "pdf" | "view" | "upload" | "zip" | "totals" | "merged";

export interface Grant {
  workspace: string;
  /** Or the id of the file or the batch that the link is for. */
  documentId: string;
  revision: number;
}

export interface LinkOptions {
  /** Where this process answers HTTP. Over stdio, asking starts the listener. */
  origin: () => Promise<string>;
  /** True where the caller shares the server's disk, and a file outlives the process. */
  asFiles: boolean;
}

export function linkExpiry(): Date {
  return new Date(Math.floor((Date.now() + LIMITS.linkMs) / 1000) * 1000);
}

export class Links {
  readonly #store: Store<Revision>;
  readonly #secret: string;
  readonly #options: LinkOptions;

  constructor(store: Store<Revision>, secret: string, options: LinkOptions) {
    this.#store = store;
    this.#secret = secret;
    this.#options = options;
  }

  async pdfUrl(found: Found, expiry: Date, pdf?: Uint8Array): Promise<string> {
    if (!this.#options.asFiles) return this.httpPdfUrl(found, expiry);
    const { key, revision } = found;
    const content = pdf ?? { path: await this.#store.blobs.localPath(key, revision.pdf) };
    return pathToFileURL(await this.#store.copies.ensure(key, revision, content)).href;
  }

  async httpPdfUrl(found: Found, expiry: Date): Promise<string> {
    return this.httpUrl("pdf", found.key, expiry, found.revision.number);
  }

  async viewUrl(found: Found, expiry: Date): Promise<string> {
    return this.httpUrl("view", found.key, expiry, found.revision.number);
  }

  get asFiles(): boolean {
    return this.#options.asFiles;
  }

  async httpUrl(purpose: Purpose, { id, workspace }: DocumentKey, expiry: Date, revision = 0): Promise<string> {
    const claims = [id, workspace, revision, Math.floor(expiry.getTime() / 1000)].join(".");
    return `${await this.#options.origin()}/${purpose}/${this.#signed(purpose, claims)}`;
  }

  verify(purpose: Purpose, token: string): Grant {
    const claims = token.slice(0, token.lastIndexOf("."));
    const given = Buffer.from(token);
    const expected = Buffer.from(this.#signed(purpose, claims));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new GalleyError("forbidden", "This link is not valid. Check that it was copied whole.");
    }
    const [documentId = "", workspace = "", revision, expiry] = claims.split(".");
    if (Number(expiry) * 1000 < Date.now()) {
      const wayOut = purpose === "upload" ? "Ask for a new one." : "The document is kept: ask for a new link.";
      throw new GalleyError("forbidden", `This link has expired. ${wayOut}`);
    }
    return { workspace, documentId, revision: Number(revision) };
  }

  #signed(purpose: Purpose, claims: string): string {
    // Hex, because chat clients cut a trailing "_" or "-" off a link.
    return `${claims}.${createHmac("sha256", this.#secret).update(`${purpose}:${claims}`).digest("hex").slice(0, 32)}`;
  }
}
