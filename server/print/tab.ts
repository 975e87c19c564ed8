import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { CDPSession, Page } from "playwright-core";
import { GalleyError } from "../../shared/errors.ts";
import { PAPER_SIZES, type Size } from "../../shared/paper.ts";
import { builtFile } from "../package-files.ts";
import { BrowserLost, type Chromium } from "./chromium.ts";
import type { PageApi } from "./page-api.ts";
import { DOCUMENT_URL, TabNetwork, type Traffic } from "./tab-network.ts";

/** A4 inside the default margins. */
const USUAL_VIEWPORT = { width: 681, height: 972 };
const BLANK = "<!doctype html>";
/** A document up to this size may wait in its tab to be replaced. A larger one is slow to tear down. */
const INERT_CHARACTERS = 50_000;
/** Clearing would compete for a core with the checks that the caller is still waiting for. */
const CLEAR_AFTER_MS = 6;
/** Chromium says this only in words. */
const WORLD_IS_GONE = /Cannot find context|context was destroyed|target navigated/;

let builtScript: string | undefined;

/** The code of page/, which defines `galley`. */
export function pageScript(): string {
  builtScript ??= readFileSync(builtFile("page/galley.iife.js"), "utf8");
  return builtScript;
}

/** A tab in a browser context of its own. It is either reused with scripts off, or runs one document's scripts. */
export class Tab {
  readonly page: Page;
  readonly scripts: boolean;
  readonly network: TabNetwork;
  documentsLoaded = 0;
  readonly #session: CDPSession;
  readonly #frameId: string;
  readonly #lost = new AbortController();
  #worldId = 0;
  #viewport = "";
  #hadPragma = false;
  #isInert = false;

  private constructor(page: Page, session: CDPSession, frameId: string, scripts: boolean) {
    this.page = page;
    this.scripts = scripts;
    this.network = new TabNetwork(session, frameId, scripts);
    this.#session = session;
    this.#frameId = frameId;
    const lose = (): void => this.#lost.abort(new BrowserLost());
    page.on("crash", lose).on("close", lose);
  }

  static async open(chromium: Chromium, scripts: boolean): Promise<Tab> {
    // The synthetic origin is not a secure context, so it has no service workers to block.
    const context = await chromium.browser.newContext({ viewport: null, acceptDownloads: false });
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const { frameTree } = await session.send("Page.getFrameTree");
    const tab = new Tab(page, session, frameTree.frame.id, scripts);
    await Promise.all([
      tab.network.start(),
      tab.setViewport(USUAL_VIEWPORT),
      session.send("Emulation.setScriptExecutionDisabled", { value: !scripts }),
      session.send("Emulation.setScrollbarsHidden", { hidden: true }),
      session.send("Emulation.setEmulatedMedia", {
        media: "print",
        features: [{ name: "prefers-reduced-motion", value: "reduce" }],
      }),
    ]);
    await tab.#navigate(BLANK);
    // With the pointer over the page, Chromium works out what it hovers on after every layout.
    await session.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 });
    return tab;
  }

  /** Aborts once the tab has crashed or closed. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  async load(html: string, traffic: Traffic): Promise<void> {
    this.network.traffic = traffic;
    this.documentsLoaded++;
    this.#hadPragma = /http-equiv/i.test(html);
    this.#isInert =
      html.length < INERT_CHARACTERS && !/@keyframes|transition|<(?:animate|set|video|audio|iframe)\b/i.test(html);
    if (this.scripts) await this.#navigate(html);
    else await this.#session.send("Page.setDocumentContent", { frameId: this.#frameId, html });
  }

  /** In CSS pixels. */
  async setViewport(size: Size): Promise<void> {
    const [width, height] = [Math.max(1, Math.ceil(size.width)), Math.max(1, Math.ceil(size.height))];
    if (this.#viewport === `${width}x${height}`) return;
    this.#viewport = `${width}x${height}`;
    await this.#session.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 1,
      mobile: false,
      dontSetVisibleSize: true,
    });
  }

  async setTimeZone(timezoneId: string): Promise<void> {
    await this.#session.send("Emulation.setTimezoneOverride", { timezoneId });
  }

  /** Calls Galley's own code in the page, in a world that the document's scripts cannot see. */
  call<Name extends keyof PageApi>(
    name: Name,
    ...input: Parameters<PageApi[Name]>
  ): Promise<Awaited<ReturnType<PageApi[Name]>>> {
    return this.#evaluate(`galley.api.${name}(${input.map((value) => JSON.stringify(value) ?? "undefined").join()})`);
  }

  /** Waits until the document has all that its layout asks for. Gives its size in CSS pixels. */
  async settle(): Promise<Size> {
    for (;;) {
      const size = await this.call("settle");
      if (this.network.isIdle) return size;
      await this.network.idle();
    }
  }

  async print(scale: number, lastPage?: number, isTagged = false): Promise<Buffer> {
    const { data } = await this.#session.send("Page.printToPDF", {
      scale,
      pageRanges: lastPage ? `1-${lastPage}` : "",
      // What `@page { size: landscape }` turns.
      paperWidth: PAPER_SIZES.a4.width / 25.4,
      paperHeight: PAPER_SIZES.a4.height / 25.4,
      preferCSSPageSize: true,
      printBackground: true,
      generateTaggedPDF: isTagged,
    });
    // This fails if a script got away to another page, which is then what was printed.
    if (this.scripts) await this.#evaluate("galley && true");
    return Buffer.from(data, "base64");
  }

  /** Lets nothing of the last document reach the next. Cached assets and `<meta http-equiv>` last until a navigation. */
  async clear(): Promise<void> {
    const traffic = this.network.traffic;
    this.network.traffic = undefined;
    const needsNavigation = this.#hadPragma || traffic?.requests || traffic?.failures.size;
    // What has made no request and cannot move never will make one, so the next document simply replaces it.
    if (this.#isInert && !needsNavigation) return;
    await delay(CLEAR_AFTER_MS);
    await this.#session.send("Page.setDocumentContent", { frameId: this.#frameId, html: BLANK });
    if (needsNavigation) await this.#navigate(BLANK);
  }

  /** Ends the tab's process, whatever it is doing. */
  async close(): Promise<void> {
    // It fails only if the browser is gone, and the tab with it.
    await this.page
      .context()
      .close()
      .catch(() => undefined);
  }

  async #navigate(html: string): Promise<void> {
    this.network.serveNext(html);
    await this.page.goto(DOCUMENT_URL, { timeout: 0 });
    const world = await this.#session.send("Page.createIsolatedWorld", { frameId: this.#frameId });
    this.#worldId = world.executionContextId;
    await this.#evaluate(pageScript());
  }

  async #evaluate<Result>(expression: string): Promise<Result> {
    const { result, exceptionDetails } = await this.#session
      .send("Runtime.evaluate", { expression, contextId: this.#worldId, awaitPromise: true, returnByValue: true })
      .catch((error: Error) => {
        if (!this.scripts || !WORLD_IS_GONE.test(error.message)) throw error;
        throw new GalleyError("invalid_input", "html: a script navigated and left the page. Remove the navigation.");
      });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value as Result;
  }
}
