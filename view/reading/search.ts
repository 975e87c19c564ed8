import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { DocumentTools, ToolOutput } from "../host/document-tools.ts";
import type { Notices } from "../state/notices.ts";
import type { Viewport } from "../state/viewport.ts";

export type Match = ToolOutput<"search_pdf">["matches"][number];

const TYPING_PAUSE_MS = 200;
/** Nobody steps through more, and a single letter can match millions of times. */
const MAX_MATCHES = 10_000;

/** Asks the server for matches, from the page in view to the end and then from the start. */
export class Search {
  readonly isOpen = signal(false);
  /** Counts the requests to put the keyboard in the field. */
  readonly summons = signal(0);
  readonly query = signal("");
  /** In reading order. */
  readonly matches = signal<readonly Match[]>([]);
  readonly current = signal<Match | undefined>(undefined);
  readonly progress = signal<"running" | "done" | "capped" | "failed">("done");
  readonly #tools: DocumentTools;
  readonly #viewport: Viewport;
  readonly #notices: Notices;
  readonly #attempts = signal(0);
  /** The words that the view has been taken to. A new revision is searched again for them without moving it. */
  #visited = "";

  constructor(
    tools: DocumentTools,
    revision: ReadonlySignal<number | undefined>,
    viewport: Viewport,
    notices: Notices,
  ) {
    this.#tools = tools;
    this.#viewport = viewport;
    this.#notices = notices;
    effect(() => {
      const [words, number] = [this.words.value, revision.value, this.#attempts.value];
      this.matches.value = [];
      this.current.value = undefined;
      this.progress.value = words ? "running" : "done";
      if (words !== this.#visited) this.#visited = "";
      if (!words || !number) return;
      const stop = new AbortController();
      const timer = setTimeout(() => void this.#run(words, number, stop.signal), TYPING_PAUSE_MS);
      return () => {
        clearTimeout(timer);
        stop.abort();
      };
    });
  }

  readonly words = computed(() => (this.isOpen.value ? this.query.value.trim() : ""));
  readonly byPage = computed(() => Map.groupBy(this.matches.value, ({ page }) => page));

  /** Opens the field for the person. */
  summon(): void {
    this.isOpen.value = true;
    this.summons.value++;
  }

  /** Searches at the agent's request, without taking the keyboard from the chat. */
  startWith(words: string): void {
    batch(() => {
      this.query.value = words;
      this.isOpen.value = true;
    });
  }

  close(): void {
    this.isOpen.value = false;
    this.summons.value = 0;
  }

  step(direction: 1 | -1): void {
    if (this.progress.value === "failed") this.#attempts.value++;
    const [matches, current, page] = [this.matches.value, this.current.value, this.#viewport.page.value];
    // Someone who has read on from the last match wants the next one from where they are.
    const onward =
      current && this.#viewport.visible.value.includes(current.page)
        ? matches[matches.indexOf(current) + direction]
        : direction === 1
          ? matches.find((match) => match.page >= page)
          : matches.findLast((match) => match.page <= page);
    const next = onward ?? matches.at(direction === 1 ? 0 : -1);
    if (next) this.#visit(next);
  }

  #visit(match: Match): void {
    this.#visited = this.words.value;
    this.current.value = match;
    this.#viewport.show({ page: match.page, box: match.boxes[0] });
  }

  async #run(search: string, revision: number, abort: AbortSignal): Promise<void> {
    const start = untracked(() => this.#viewport.page.value);
    const [before, after]: [Match[], Match[]] = [[], []];
    const scan = async (first: number, end: number, found: Match[]): Promise<void> => {
      for (let from: number | undefined = first; from && from < end && before.length + after.length < MAX_MATCHES; ) {
        const reply: ToolOutput<"search_pdf"> = await this.#tools.call("search_pdf", {
          revision,
          search,
          from_page: from,
        });
        abort.throwIfAborted();
        found.push(...reply.matches.filter(({ page }) => page < end));
        this.matches.value = [...before, ...after];
        from = reply.next_page;
        const [nearest] = found;
        if (!nearest || this.current.value) continue;
        if (this.#visited === search) this.current.value = nearest;
        else this.#visit(nearest);
      }
    };
    try {
      await scan(start, Infinity, after);
      await scan(1, start, before);
      this.progress.value = this.matches.value.length < MAX_MATCHES ? "done" : "capped";
    } catch (error) {
      if (abort.aborted) return;
      this.progress.value = "failed";
      this.#notices.showError("The search did not finish.", error);
    }
  }
}
