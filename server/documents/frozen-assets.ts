import PQueue from "p-queue";
import { LIMITS } from "../../shared/limits.ts";
import { type Asset, type AssetSource, DOCUMENT_ORIGIN } from "../fetch/asset.ts";
import type { Recipe } from "./revision.ts";
import type { Workbench } from "./workbench.ts";

/** Bounds the memory that downloads hold before the total limit can stop them. */
const FETCHES_AT_ONCE = 8;

/** Gives one print its assets: those that the recipe froze, and new ones within the document's limits. */
export class FrozenAssets {
  readonly used: Recipe["assets"] = {};
  readonly #frozen: Recipe["assets"];
  readonly #source: AssetSource;
  readonly #bench: Workbench;
  readonly #refresh: boolean;
  readonly #loads = new Map<string, Promise<Asset>>();
  readonly #fetches = new PQueue({ concurrency: FETCHES_AT_ONCE });
  #bytes = 0;
  #firstFetchAt: number | undefined;

  /** With `refresh`, what failed before is tried again and local files are read again. */
  constructor(frozen: Recipe["assets"], source: AssetSource, bench: Workbench, refresh: boolean) {
    this.#frozen = frozen;
    this.#source = source;
    this.#bench = bench;
    this.#refresh = refresh;
  }

  readonly load: AssetSource = (url, signal) => {
    let loading = this.#loads.get(url);
    if (!loading) {
      if (this.#loads.size >= LIMITS.assets) {
        return Promise.resolve({ failure: `the document asks for more than ${LIMITS.assets} assets` });
      }
      loading = this.#loadOnce(url, signal);
      this.#loads.set(url, loading);
    }
    return loading;
  };

  async #loadOnce(url: string, signal: AbortSignal): Promise<Asset> {
    const frozen = this.#frozen[url];
    const isStale = !frozen || (this.#refresh && ("failure" in frozen || url.startsWith(DOCUMENT_ORIGIN)));
    if (isStale) {
      const fresh = await this.#fetches.add(() => this.#fetch(url, signal));
      if (!frozen || "failure" in frozen || !("failure" in fresh)) {
        this.used[url] = "body" in fresh ? { ...fresh, body: this.#bench.add(fresh.body) } : fresh;
        return fresh;
      }
    }
    this.used[url] = frozen;
    return "body" in frozen ? { ...frozen, body: await this.#bench.read(frozen.body) } : frozen;
  }

  async #fetch(url: string, signal: AbortSignal): Promise<Asset> {
    const overBudget = { failure: `the document's assets pass ${LIMITS.documentAssetBytes / 2 ** 20} MiB in all` };
    this.#firstFetchAt ??= Date.now();
    if (Date.now() - this.#firstFetchAt > LIMITS.documentAssetMs) {
      return { failure: `the document's assets took more than ${LIMITS.documentAssetMs / 1000} seconds in all` };
    }
    if (this.#bytes > LIMITS.documentAssetBytes) return overBudget;
    const asset = await this.#source(url, signal);
    if (!("body" in asset)) return asset;
    this.#bytes += asset.body.length;
    return this.#bytes > LIMITS.documentAssetBytes ? overBudget : asset;
  }
}
