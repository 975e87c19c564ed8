import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { hasCode, type ToolOutput } from "../host/document-tools.ts";
import type { Session } from "../state/session.ts";

const PAGES_A_CALL = 10;

export type PageMarks = ToolOutput<"read_marks">;

/** The fields and annotations of the pages near the viewport. Those of an older revision stay until the new come. */
export class Marks {
  /** Pages that were read together share one answer. */
  readonly pages = signal<ReadonlyMap<number, PageMarks>>(new Map());
  readonly #session: Session;
  readonly #isAnnotating: ReadonlySignal<boolean>;
  #isReading = false;
  /** Crowded pages are given only one at a time. */
  #pagesACall = PAGES_A_CALL;

  constructor(session: Session, isAnnotating: ReadonlySignal<boolean>) {
    this.#session = session;
    this.#isAnnotating = isAnnotating;
    effect(() => {
      const pages = this.#missing();
      untracked(() => void this.#read(pages));
    });
  }

  #missing(): number[] {
    const { revisions, panels, viewport } = this.#session;
    const summary = revisions.summary.value;
    if (!summary || panels.isFinal.value || !(summary.field_count || this.#isAnnotating.value)) return [];
    return viewport.nearby.value.filter((page) => this.pages.peek().get(page)?.revision !== summary.revision);
  }

  async #read(missing: number[]): Promise<void> {
    if (this.#isReading || missing.length === 0) return;
    const { tools, revisions, viewport, notices } = this.#session;
    const pages = missing.slice(0, this.#pagesACall);
    this.#isReading = true;
    try {
      const marks = await tools.call("read_marks", { pages, revision: revisions.summary.value?.revision });
      const kept = [...this.pages.value].filter(([page]) => viewport.nearby.value.includes(page));
      this.pages.value = new Map([...kept, ...pages.map((page) => [page, marks] as const)]);
      if (marks.omitted) {
        const text = `Page ${pages[0]} has too many fields and annotations: ${marks.omitted} of them cannot be changed here.`;
        notices.show({ tone: "info", text });
      }
    } catch (error) {
      if (hasCode(error, "too_large") && pages.length > 1) this.#pagesACall = 1;
      else return notices.showError("The fields and annotations could not be read.", error);
    } finally {
      this.#isReading = false;
    }
    await this.#read(this.#missing());
  }
}
