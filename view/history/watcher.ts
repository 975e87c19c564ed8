import { effect, untracked } from "@preact/signals";
import type { News } from "../../shared/tools/history.ts";
import { type DocumentTools, hasCode } from "../host/document-tools.ts";
import type { Person } from "./person.ts";

/** The least time from the start of one call to the start of the next. */
const PACE_MS = 1000;
/** A call that ends sooner than this with no news was not held: the host or the server will not wait. */
const HELD_MS = 10_000;
const SLOWEST_MS = { unheld: 15_000, failed: 300_000 };
/** After this long with no news and no sign of the person, the view asks now and then and holds no call. */
const IDLE_AFTER_MS = 10 * 60_000;
const IDLE_PACE_MS = 30_000;

/** Asks the server for a document's next revision, while the person can see the view. */
export class Watcher {
  readonly #tools: DocumentTools;
  readonly #person: Person;
  readonly #onNews: (news: News) => void;
  #known: number;
  #lastNewsAt = 0;
  #lastCall = { at: 0, pace: 0 };
  #timer: ReturnType<typeof setTimeout> | undefined;
  #state: "ready" | "calling" | "stopped" = "ready";

  constructor(tools: DocumentTools, person: Person, revision: number, onNews: (news: News) => void) {
    this.#tools = tools;
    this.#person = person;
    this.#known = revision;
    this.#onNews = onNews;
    effect(() => {
      void [person.canSee.value, person.lastPresentAt.value];
      untracked(() => this.#schedule());
    });
  }

  stop(): void {
    this.#state = "stopped";
    this.#schedule();
  }

  get #isIdle(): boolean {
    return Date.now() - Math.max(this.#lastNewsAt, this.#person.lastPresentAt.value) > IDLE_AFTER_MS;
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#state !== "ready" || !this.#person.canSee.value) return;
    const { at, pace } = this.#lastCall;
    const next = at + Math.max(pace, this.#isIdle ? IDLE_PACE_MS : 0);
    this.#timer = setTimeout(() => void this.#call(), Math.max(0, next - Date.now()));
  }

  async #call(): Promise<void> {
    this.#state = "calling";
    const at = Date.now();
    const slower = (limit: number): number => Math.min(limit, 2 * Math.max(this.#lastCall.pace, PACE_MS));
    try {
      const { news } = await this.#tools.call("watch_document", {
        after: this.#known,
        ...(this.#isIdle && { wait_ms: 0 }),
      });
      this.#lastCall = { at, pace: news || Date.now() - at > HELD_MS ? PACE_MS : slower(SLOWEST_MS.unheld) };
      if (news && this.#state === "calling") {
        this.#known = news.revision;
        this.#lastNewsAt = Date.now();
        this.#onNews(news);
      }
    } catch (error) {
      if (hasCode(error, "not_found") || hasCode(error, "forbidden")) this.stop();
      // A host that cuts a long call short is still worth asking again at once.
      this.#lastCall = { at, pace: Date.now() - at > HELD_MS ? HELD_MS : slower(SLOWEST_MS.failed) };
    }
    if (this.#state === "calling") this.#state = "ready";
    this.#schedule();
  }
}
