import { createHmac, timingSafeEqual } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { Store } from "../../storage/store.ts";
import { xmlOf } from "./conformance.ts";
import type { Found } from "./lookup.ts";
import type { Revision } from "./revision.ts";
import type { Caller, Identity } from "./services.ts";

/** How far two replicas' clocks may differ. A link bears the moment that it was made, so making one reads nothing. */
const CLOCK_SKEW_MS = 250;

/** What a link lets its holder do: read a revision, adjust a document, send a file, or fetch a batch's result. */
type Purpose = "pdf" | "xml" | "view" | "upload" | "zip" | "totals" | "merged";

/** When a link ends: at its expiry, with a later revocation of its document's links, or with its key. */
export interface LinkTerms extends Omit<Identity, "workspace"> {
  issuedAt: Date;
  expiry: Date;
  /** Made through a view link, and so no longer-lived than that. */
  isDerived?: boolean;
}

export interface Grant {
  /** Of the document, the file or the batch. */
  key: DocumentKey;
  revision: number;
  terms: LinkTerms;
}

export interface LinkOptions {
  /** Where this process answers HTTP. Over stdio, asking starts the listener. */
  origin: () => Promise<string>;
  /** True where the caller shares the server's disk, and a file outlives the process. */
  asFiles: boolean;
}

export class DeadLink extends GalleyError {
  /** A sentence without its full stop, which a page shows as its heading. */
  readonly reason: string;
  readonly wayOut: string;

  constructor(reason: string, wayOut = "Ask whoever sent it for a new one.") {
    super("forbidden", `${reason}. ${wayOut}`);
    this.reason = reason;
    this.wayOut = wayOut;
  }
}

export function linkExpiry(lifeMs: number = LIMITS.linkMs): Date {
  return new Date(Math.floor((Date.now() + lifeMs) / 1000) * 1000);
}

/** Whoever calls through a view link passes its terms on, and so cannot lengthen their own access. */
export function linkTerms({ link, scope, keyId, subject }: Caller, expiry = linkExpiry()): LinkTerms {
  return link ? { ...link, isDerived: true } : { issuedAt: new Date(), expiry, scope, keyId, subject };
}

/** A link to a file may be with a customer, so it outlives the key that made it. */
function sharedTerms({ issuedAt, expiry, isDerived, keyId }: LinkTerms): LinkTerms {
  return { issuedAt, expiry, ...(isDerived && { keyId }) };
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

  async pdfUrl(found: Found, terms: LinkTerms, pdf?: Uint8Array): Promise<string> {
    if (!this.#options.asFiles) return this.httpPdfUrl(found, terms);
    const { key, revision } = found;
    const content = pdf ?? { path: await this.#store.blobs.localPath(key, revision.pdf) };
    return pathToFileURL(await this.#store.copies.ensure(key, revision, content)).href;
  }

  async httpPdfUrl(found: Found, terms: LinkTerms): Promise<string> {
    return this.httpUrl("pdf", found.key, sharedTerms(terms), found.revision.number);
  }

  /** Only an XRechnung or a Peppol invoice with a number has one. */
  async xmlUrl(found: Found, terms: LinkTerms): Promise<string | undefined> {
    const { key, revision } = found;
    const xml = xmlOf(revision);
    if (!xml) return undefined;
    if (!this.#options.asFiles) return this.httpXmlUrl(found, terms);
    const bytes = await this.#store.blobs.read(key, xml.blob);
    const head = { ...revision, filename: xml.filename, sizeBytes: bytes.length };
    return pathToFileURL(await this.#store.copies.ensure(key, head, bytes)).href;
  }

  async httpXmlUrl(found: Found, terms: LinkTerms): Promise<string> {
    return this.httpUrl("xml", found.key, sharedTerms(terms), found.revision.number);
  }

  async viewUrl(found: Found, terms: LinkTerms): Promise<string> {
    return this.httpUrl("view", found.key, terms, found.revision.number);
  }

  get asFiles(): boolean {
    return this.#options.asFiles;
  }

  async httpUrl(purpose: Purpose, { id, workspace }: DocumentKey, terms: LinkTerms, revision = 0): Promise<string> {
    const times = [terms.issuedAt, terms.expiry].map((time) => time.getTime().toString(36));
    // Encoded, because these may hold any character.
    const maker = [workspace, terms.keyId, terms.scope, terms.subject].join("\n").trimEnd();
    const claims = [id, revision, ...times, Buffer.from(maker).toString("base64url")].join(".");
    return `${await this.#options.origin()}/${purpose}/${this.#signed(purpose, claims)}`;
  }

  /** Reads the store each time, so that a revocation holds at once on every replica. */
  async verify(purpose: Purpose, token: string): Promise<Grant> {
    const grant = this.#read(purpose, token);
    const { issuedAt, expiry, keyId } = grant.terms;
    if (expiry.getTime() < Date.now()) throw new DeadLink("This link has expired");
    const [isRevoked, hasLiveKey] = await Promise.all([
      this.#store.tenancy.isRevoked(grant.key, issuedAt),
      keyId === undefined || this.#store.access.findKey("id", keyId),
    ]);
    if (isRevoked || !hasLiveKey) throw new DeadLink("This link has been withdrawn");
    return grant;
  }

  /** Ends every link made so far. It answers once every replica's clock is past the cut, so that new links work. */
  async revoke(key: DocumentKey): Promise<void> {
    const cut = Date.now() + CLOCK_SKEW_MS;
    await this.#store.tenancy.revokeLinks(key, new Date(cut));
    await delay(Math.max(0, cut + CLOCK_SKEW_MS - Date.now()));
  }

  #read(purpose: Purpose, token: string): Grant {
    const claims = token.slice(0, token.lastIndexOf("."));
    const given = Buffer.from(token);
    const expected = Buffer.from(this.#signed(purpose, claims));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new DeadLink("This link is not valid", "Check that it was copied whole.");
    }
    const [id = "", revision, issuedAt = "", expiry = "", maker = ""] = claims.split(".");
    const [workspace = "", keyId, scope, ...subject] = Buffer.from(maker, "base64url").toString().split("\n");
    const terms: LinkTerms = {
      issuedAt: new Date(Number.parseInt(issuedAt, 36)),
      expiry: new Date(Number.parseInt(expiry, 36)),
      keyId: keyId || undefined,
      scope: scope === "render" ? scope : "full",
      subject: subject.join("\n") || undefined,
    };
    return { key: { workspace, id }, revision: Number(revision), terms };
  }

  #signed(purpose: Purpose, claims: string): string {
    // Hex, because chat clients cut a trailing "_" or "-" off a link.
    return `${claims}.${createHmac("sha256", this.#secret).update(`${purpose}:${claims}`).digest("hex").slice(0, 32)}`;
  }
}
