import { effect, signal } from "@preact/signals";
import type { Place } from "../../shared/operations.ts";
import type { News } from "../../shared/tools/history.ts";
import type { Session } from "../state/session.ts";
import { Person } from "./person.ts";
import { Watcher } from "./watcher.ts";
import { readable } from "./wording.ts";

const RETRY_MS = { whileAtWork: 300, afterFailure: 1000 };
/** After that, the next revision or the next touch brings the view up to date. */
const MAX_RETRIES = 6;
const OUTLINE_MS = 4000;
const MAX_TOLD = 2;

/** Brings in what is changed elsewhere, and goes to the assistant's edits. */
export class Follower {
  /** Where the assistant has just edited. */
  readonly outlined = signal<Place | undefined>(undefined);
  readonly #session: Session;
  readonly #closing = new AbortController();
  readonly #person = new Person(this.#closing.signal);
  #watcher: Watcher | undefined;
  #waiting: News | undefined;

  constructor(session: Session) {
    this.#session = session;
    effect(() => {
      const summary = session.revisions.latest.value?.summary;
      if (summary?.finalized_at) this.#watcher?.stop();
      else if (summary && !this.#closing.signal.aborted) {
        this.#watcher ??= new Watcher(session.tools, this.#person, summary.revision, (news) => this.#hear(news));
      }
    });
  }

  close(): void {
    this.#closing.abort();
    this.#watcher?.stop();
    this.#waiting = undefined;
  }

  #hear(news: News): void {
    const { host, panels } = this.#session;
    // In a chat, a revision from render_pdf opens a view of its own, and this one stays as it was.
    if (host.chat && !news.edited && panels.open.value !== "history") return;
    this.#waiting = news;
    void this.#follow(news);
  }

  /** Download and "Use this version" act on what was on screen when they were pressed. */
  #mayMove(): boolean {
    const { adjuster, handovers } = this.#session;
    return !this.#person.isAtWork && !adjuster.isBusy.value && !Object.values(handovers).some(({ value }) => value);
  }

  async #follow(news: News, failures = 0): Promise<void> {
    if (this.#waiting !== news) return;
    const { adjuster, revisions } = this.#session;
    const isBehind = (): boolean => (revisions.latest.value?.summary.revision ?? 0) < news.revision;
    const mayMove = (): boolean => this.#mayMove();
    if (mayMove()) await adjuster.enqueue(async () => isBehind() && (await revisions.catchUp(mayMove)));
    if (this.#waiting !== news) return;
    if (!mayMove()) setTimeout(() => void this.#follow(news, failures), RETRY_MS.whileAtWork);
    else if (!isBehind()) this.#announce(news);
    else if (failures < MAX_RETRIES) {
      setTimeout(() => void this.#follow(news, failures + 1), RETRY_MS.afterFailure * 2 ** failures);
    }
  }

  #announce({ revision, by, changes, focus }: News): void {
    if (by !== "agent") return;
    const { revisions, notices, viewport, history } = this.#session;
    // The person's later edits may have moved the place.
    const place = revisions.summary.value?.revision === revision ? focus : undefined;
    const goes = place && !this.#person.isInField && !history.compared.value;
    if (goes) viewport.show(place);
    this.outlined.value = place;
    setTimeout(() => {
      if (this.outlined.value === place) this.outlined.value = undefined;
    }, OUTLINE_MS);
    const more = changes.length > MAX_TOLD ? `; and ${changes.length - MAX_TOLD} more` : "";
    const told = changes.slice(0, MAX_TOLD).map(readable).join("; ");
    // An error, or a link to copy, matters more.
    const shown = notices.shown.value;
    if (shown?.tone !== "error" && !shown?.link) notices.showBriefly(`Assistant: ${told}${more}`);
  }
}
