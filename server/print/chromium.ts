import type { Browser, CDPSession } from "playwright-core";
import { abortable } from "../../shared/abortable.ts";
import { GalleyError } from "../../shared/errors.ts";
import { log } from "../log.ts";
import { findBrowser } from "./find-browser.ts";

const LAUNCH_TIMEOUT_MS = 20_000;
const ANSWER_TIMEOUT_MS = 5000;

/** Someone who installed the desktop bundle has no `galley` command, and reads this only through the model. */
const NO_BROWSER =
  "Galley prints with Chrome, Edge or Chromium, and its machine has none. Ask the person to install one " +
  "(https://www.google.com/chrome/) or to run `galley setup`. Then repeat this call; nothing needs a restart.";

const FLAGS = [
  // Interception misses WebSockets, workers and prefetches, so the browser itself gets no network: everything,
  // loopback included, goes to a proxy whose name cannot resolve.
  "--proxy-server=http://nowhere.invalid:1",
  "--proxy-bypass-list=<-loopback>",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--disable-quic",
  // WebRTC's UDP avoids proxies. Chrome reads the first spelling and the headless shell the second.
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  // Hinting spaces letters for a screen's pixels, which is uneven on paper.
  "--font-render-hinting=none",
  // Nobody sees the screen, so as little of it as possible is painted. Layout has a viewport of its own.
  "--window-size=1,1",
];

/** The browser or a tab died, which says nothing yet about the document that it was printing. */
export class BrowserLost extends GalleyError {
  constructor() {
    super("browser_unavailable", "Chromium stopped while printing. If it does again, simplify or split the document.");
  }
}

async function launchWith(executablePath: string, chromiumSandbox: boolean): Promise<Browser> {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath,
    chromiumSandbox,
    args: FLAGS,
    timeout: LAUNCH_TIMEOUT_MS,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}

async function launchSafest(path: string): Promise<{ browser: Browser; sandboxed: boolean }> {
  // The sandbox never starts as root, nor where user namespaces are forbidden.
  if (process.getuid?.() !== 0) {
    try {
      return { browser: await launchWith(path, true), sandboxed: true };
    } catch (error) {
      if (!/sandboxing failed|No usable sandbox|SUID sandbox|move to new namespace/.test(String(error))) throw error;
      log.warn("Chromium's sandbox cannot start on this machine, so it runs without it");
    }
  }
  return { browser: await launchWith(path, false), sandboxed: false };
}

/** One running browser. */
export class Chromium {
  readonly browser: Browser;
  readonly path: string;
  readonly sandboxed: boolean;
  readonly #session: CDPSession;
  readonly #pid: number | undefined;
  readonly #lost = new AbortController();

  private constructor(path: string, browser: Browser, sandboxed: boolean, session: CDPSession, pid?: number) {
    this.path = path;
    this.browser = browser;
    this.sandboxed = sandboxed;
    this.#session = session;
    this.#pid = pid;
    browser.on("disconnected", () => this.#lost.abort(new BrowserLost()));
  }

  static async launch(): Promise<Chromium> {
    const path = await findBrowser();
    if (!path) {
      const misnamed = "GALLEY_BROWSER does not name a program. Correct it, or unset it and run `galley setup`.";
      throw new GalleyError("browser_unavailable", process.env.GALLEY_BROWSER ? misnamed : NO_BROWSER);
    }
    try {
      const { browser, sandboxed } = await launchSafest(path);
      const session = await browser.newBrowserCDPSession();
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return new Chromium(path, browser, sandboxed, session, processInfo.find(({ type }) => type === "browser")?.id);
    } catch (cause) {
      throw new GalleyError("browser_unavailable", "Chromium did not start. Run `galley setup` to see why.", { cause });
    }
  }

  /** Aborts once the browser is gone. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  killIfHung(): Promise<void> {
    return this.#orKill(abortable(this.#session.send("Browser.getVersion"), this.lost));
  }

  close(): Promise<void> {
    return this.#orKill(this.browser.close());
  }

  async #orKill(answer: Promise<unknown>): Promise<void> {
    try {
      await abortable(answer, AbortSignal.timeout(ANSWER_TIMEOUT_MS));
    } catch {
      if (this.lost.aborted) return;
      log.warn("Chromium stopped answering and is being replaced");
      this.#lost.abort(new BrowserLost());
      try {
        if (this.#pid) process.kill(this.#pid, "SIGKILL");
      } catch {
        // It died by itself meanwhile.
      }
    }
  }
}
