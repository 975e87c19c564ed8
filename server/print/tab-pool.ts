import { setMaxListeners } from "node:events";
import { abortable } from "../../shared/abortable.ts";
import { GalleyError } from "../../shared/errors.ts";
import { log } from "../log.ts";
import { BrowserLost, Chromium } from "./chromium.ts";
import { Tab } from "./tab.ts";

/** A renderer's memory creeps up with each new font and image. */
const DOCUMENTS_PER_TAB = 500;
/** A tab that is being cleared is not free yet, so a second one keeps the next call from waiting. */
const WARM_TABS = 2;
const WATCHDOG_MS = 1000;

/** The tabs of one browser that are ready, or on their way to being ready. */
interface Fleet {
  chromium: Chromium;
  plain: Promise<Tab>[];
  scripted: Promise<Tab>[];
}

/** Keeps a browser running and lends out its tabs. A browser that dies or hangs is replaced. */
export class TabPool {
  #fleet: Promise<Fleet> | undefined;
  #closed = false;
  #launches = 0;

  get restarts(): number {
    return Math.max(0, this.#launches - 1);
  }

  /** Fails unless a browser answers. One that is missing is started, and one that hangs is ended. */
  async ping(): Promise<void> {
    const { chromium } = await this.#running();
    await chromium.killIfHung();
    chromium.lost.throwIfAborted();
  }

  async warm(): Promise<void> {
    const fleet = await this.#running();
    while (fleet.plain.length < WARM_TABS) this.#shelve(fleet.plain, Tab.open(fleet.chromium, false));
    if (fleet.scripted.length === 0) this.#shelve(fleet.scripted, Tab.open(fleet.chromium, true));
  }

  /** Lends a tab to the work. If the work fails or the signal aborts, the tab is closed, which stops it. */
  async use<Result>(scripts: boolean, signal: AbortSignal, work: (tab: Tab) => Promise<Result>): Promise<Result> {
    try {
      return await this.#lend({ scripts, fresh: false }, signal, work);
    } catch (error) {
      if (!(error instanceof BrowserLost)) throw error;
      // One browser serves every job, so this one may have been a bystander.
      return this.#lend({ scripts, fresh: true }, signal, work);
    }
  }

  async #lend<Result>(
    { scripts, fresh }: { scripts: boolean; fresh: boolean },
    signal: AbortSignal,
    work: (tab: Tab) => Promise<Result>,
  ): Promise<Result> {
    const fleet = await abortable(this.#running(), signal);
    const { chromium } = fleet;
    const shelf = scripts ? fleet.scripted : fleet.plain;
    const opening = (fresh ? undefined : shelf.shift()) ?? Tab.open(chromium, scripts);
    const watchdog = setInterval(() => void chromium.killIfHung(), WATCHDOG_MS);
    let tab: Tab | undefined;
    let isReusable = false;
    try {
      tab = await abortable(opening, signal, chromium.lost);
      const result = await abortable(work(tab), signal, tab.lost, chromium.lost);
      isReusable = !scripts && tab.documentsLoaded < DOCUMENTS_PER_TAB;
      return result;
    } catch (error) {
      if (error instanceof GalleyError && !(error instanceof BrowserLost)) throw error;
      // A call can fail a moment before the news that the browser is gone.
      await chromium.killIfHung();
      throw !tab || tab.lost.aborted || chromium.lost.aborted ? new BrowserLost() : error;
    } finally {
      clearInterval(watchdog);
      if (tab && isReusable) this.#shelve(shelf, this.#cleared(tab));
      else {
        opening.then((spent) => spent.close()).catch(() => undefined);
        const isShort = shelf.length < WARM_TABS && !chromium.lost.aborted && !this.#closed;
        if (isShort) this.#shelve(shelf, Tab.open(chromium, scripts));
      }
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    const fleet = await this.#fleet?.catch(() => undefined);
    await fleet?.chromium.close();
  }

  async #cleared(tab: Tab): Promise<Tab> {
    try {
      await abortable(tab.clear(), tab.lost);
      return tab;
    } catch (error) {
      await tab.close();
      throw error;
    }
  }

  /** A tab that fails or crashes while it waits leaves the shelf. */
  #shelve(shelf: Promise<Tab>[], opening: Promise<Tab>): void {
    shelf.push(opening);
    const remove = (): void => {
      if (shelf.includes(opening)) shelf.splice(shelf.indexOf(opening), 1);
    };
    opening.then((tab) => {
      tab.lost.onabort = remove;
    }, remove);
  }

  #running(): Promise<Fleet> {
    if (this.#closed) return Promise.reject(new BrowserLost());
    const forget = (): void => {
      this.#fleet = undefined;
    };
    this.#fleet ??= Chromium.launch().then(
      (chromium) => {
        this.#launches++;
        setMaxListeners(0, chromium.lost);
        chromium.lost.addEventListener("abort", forget);
        return { chromium, plain: [], scripted: [] };
      },
      (error: Error) => {
        forget();
        log.warn({ err: error.cause }, error.message);
        throw error;
      },
    );
    return this.#fleet;
  }
}
