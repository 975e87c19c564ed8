import { EventEmitter, once } from "node:events";
import type { CDPSession } from "playwright-core";
import type { FailedRequest } from "../check/observations.ts";
import { type Asset, DOCUMENT_ORIGIN } from "../fetch/asset.ts";

export const DOCUMENT_URL = `${DOCUMENT_ORIGIN}/`;

const LOADABLE = new Set(["Image", "Font", "Stylesheet", "Script", "XHR", "Fetch"]);

export type AssetLoader = (url: string) => Promise<Asset>;

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string };
}

/** What one document asked for, and what came of it. */
export class Traffic {
  readonly loader: AssetLoader;
  readonly failures = new Map<string, FailedRequest>();
  /** A page may not read another origin's rules, so their text is kept for it. */
  readonly stylesheets: Record<string, string> = {};
  /** Requests that the page has made, and how many of them Galley is fetching now. */
  requests = 0;
  fetching = 0;

  constructor(loader: AssetLoader) {
    this.loader = loader;
  }
}

/** Answers every request that a tab makes. Nothing reaches the browser's own network stack. */
export class TabNetwork {
  traffic: Traffic | undefined;
  readonly #session: CDPSession;
  readonly #frameId: string;
  readonly #sandbox: string;
  readonly #pending = new Set<string>();
  readonly #events = new EventEmitter();
  #nextPage: string | undefined;

  constructor(session: CDPSession, frameId: string, scripts: boolean) {
    this.#session = session;
    this.#frameId = frameId;
    // The sandbox policy stops popups, dialogs, forms and downloads; without scripts, refreshes too.
    this.#sandbox = `sandbox allow-same-origin${scripts ? " allow-scripts" : ""}`;
  }

  async start(): Promise<void> {
    const session = this.#session;
    const finish = ({ requestId }: { requestId: string }): void => {
      if (this.#pending.delete(requestId) && this.#pending.size === 0) this.#events.emit("idle");
    };
    // These events share a channel with replies to evaluations, so a request is always known before such a reply.
    session.on("Network.requestWillBeSent", ({ requestId, request, type }) => {
      if (!this.traffic || !request.url.startsWith("http") || !LOADABLE.has(type ?? "")) return;
      this.traffic.requests++;
      this.#pending.add(requestId);
    });
    session.on("Network.loadingFinished", finish);
    session.on("Network.loadingFailed", finish);
    session.on("Fetch.requestPaused", (paused) => {
      // A script's request has no end event until its body is read, which may be never.
      const answered = (): void => {
        if (paused.networkId && /XHR|Fetch/.test(paused.resourceType)) finish({ requestId: paused.networkId });
      };
      this.#answer(paused).then(answered, answered);
    });
    await Promise.all([session.send("Network.enable", { maxTotalBufferSize: 0 }), session.send("Fetch.enable")]);
  }

  /** Allows one navigation of the tab, to this HTML. */
  serveNext(html: string): void {
    this.#nextPage = html;
    this.#pending.clear();
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  async idle(): Promise<void> {
    if (!this.isIdle) await once(this.#events, "idle");
  }

  async #answer({ requestId, frameId, resourceType, request }: PausedRequest): Promise<void> {
    const isNavigation = resourceType === "Document" && frameId === this.#frameId;
    if (isNavigation && this.#nextPage !== undefined) {
      const body = Buffer.from(this.#nextPage);
      this.#nextPage = undefined;
      const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": this.#sandbox };
      return this.#fulfil(requestId, 200, headers, body);
    }
    const asset = isNavigation ? undefined : await this.#load(request, resourceType);
    if (asset && "body" in asset)
      return this.#fulfil(requestId, 200, { "content-type": asset.contentType }, asset.body);
    if (asset && "redirect" in asset) return this.#fulfil(requestId, 302, { location: asset.redirect });
    // "Aborted" leaves the document in place; any other reason would swap in an error page.
    await this.#session.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
  }

  async #load({ url, method }: PausedRequest["request"], type: string): Promise<Asset | undefined> {
    const { traffic } = this;
    if (!traffic || !(LOADABLE.has(type) || type === "Document")) return undefined;
    let asset: Asset;
    if (type === "Document") asset = { failure: "frames do not load other pages" };
    else if (method !== "GET") asset = { failure: "only GET requests are sent" };
    else {
      traffic.fetching++;
      asset = await traffic.loader(url).finally(() => traffic.fetching--);
    }
    if ("failure" in asset) traffic.failures.set(url, { url, type, reason: asset.failure });
    if ("body" in asset && type === "Stylesheet") traffic.stylesheets[url] = new TextDecoder().decode(asset.body);
    return asset;
  }

  async #fulfil(requestId: string, status: number, headers: Record<string, string>, body?: Uint8Array): Promise<void> {
    // Without no-store, the tab's next document would get these bytes for the same URL.
    const all = { ...headers, "cache-control": "no-store", "access-control-allow-origin": "*" };
    await this.#session.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: status,
      responseHeaders: Object.entries(all).flatMap(([name, value]) => (value ? [{ name, value }] : [])),
      body: Buffer.from(body ?? []).toString("base64"),
    });
  }
}
