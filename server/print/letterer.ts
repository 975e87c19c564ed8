// Chromium shapes the text of annotations and form fields, so that every script comes out right.
import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Lettering, Setting } from "./page-api.ts";
import { Traffic } from "./tab-network.ts";
import type { TabPool } from "./tab-pool.ts";

const CACHE_BYTES = 8_000_000;
const SETTING_BYTES = 200;

export interface LetteringJob {
  letterings: Lettering[];
  /** False if they are only to be measured. */
  prints: boolean;
}

export interface Lettered {
  settings: Setting[];
  /** One page for each lettering, which lies at its top left. */
  pdf: Uint8Array | undefined;
}

export class Letterer {
  readonly #tabs: TabPool;
  /** Each new print of an edited document asks for the same letterings again. */
  readonly #recent = new LRUCache<string, Lettered>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ pdf, settings }) => (pdf?.length ?? 1) + settings.length * SETTING_BYTES,
  });

  constructor(tabs: TabPool) {
    this.#tabs = tabs;
  }

  async letter(job: LetteringJob, signal: AbortSignal): Promise<Lettered> {
    const key = createHash("sha256").update(JSON.stringify(job)).digest("base64");
    const lettered =
      this.#recent.get(key) ??
      (await this.#tabs.use(false, signal, async (tab) => {
        await tab.load("<!doctype html><body>", new Traffic(async () => ({ failure: "lettering loads nothing" })));
        const settings = await tab.call("setLetterings", job.letterings);
        return { settings, pdf: job.prints ? new Uint8Array(await tab.print(1)) : undefined };
      }));
    this.#recent.set(key, lettered);
    return lettered;
  }
}
