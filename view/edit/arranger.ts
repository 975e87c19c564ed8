import { computed, effect, signal } from "@preact/signals";
import type { ArrangingOperation } from "../../shared/operations.ts";
import { clamp } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { fileArgument } from "./device-files.ts";
import type { EditQueue } from "./edit-queue.ts";

/** The pages that are ticked, and what can be done with them. */
export class Arranger {
  /** In rising order. They follow a move at once, ahead of the server. */
  readonly ticked = signal<readonly number[]>([]);
  /** The number of pages is about to change, so page numbers cannot be relied on. */
  readonly isCounting = signal(false);
  readonly #session: Session;
  readonly #queue: EditQueue;
  #lastTicked = 1;

  constructor(session: Session, queue: EditQueue) {
    this.#session = session;
    this.#queue = queue;
    let fromElsewhere = 0;
    effect(() => {
      const { revisions } = session;
      if (!revisions.summary.value || revisions.lastFromElsewhere === fromElsewhere) return;
      fromElsewhere = revisions.lastFromElsewhere;
      this.ticked.value = [];
    });
  }

  /** With none ticked, the page in view. */
  readonly pages = computed(() =>
    this.ticked.value.length > 0 ? [...this.ticked.value] : [this.#session.viewport.page.value],
  );

  readonly all = computed(() => this.#session.viewport.pageSizes.value.map((_, index) => index + 1));

  /** `extends` takes in the pages between this and the last one. */
  tick(page: number, isOn: boolean, extend: boolean): void {
    const from = extend ? this.#lastTicked : page;
    const was = new Set(this.ticked.value);
    const isInRange = (other: number): boolean => other >= Math.min(from, page) && other <= Math.max(from, page);
    this.ticked.value = this.all.value.filter((other) => (isInRange(other) ? isOn : was.has(other)));
    this.#lastTicked = page;
    if (isOn) this.#session.viewport.goTo(page);
  }

  rotate(degrees: number): void {
    this.#send({ type: "rotate_pages", pages: this.pages.value, degrees });
  }

  /** Puts the pages together, so that the first of them gets this number. */
  moveTo(number: number): void {
    const moved = new Set(this.pages.value);
    const rest = this.all.value.filter((page) => !moved.has(page));
    const before = clamp(Math.round(number) - 1, 0, rest.length);
    const pages = [...rest.slice(0, before), ...moved, ...rest.slice(before)];
    if (pages.every((page, index) => page === index + 1)) return;
    this.ticked.value = [...moved].map((_, index) => before + index + 1);
    this.#send({ type: "reorder_pages", pages }, () => this.#session.viewport.goTo(before + 1));
  }

  cut(type: "delete_pages" | "extract_pages"): void {
    this.isCounting.value = true;
    this.#send({ type, pages: this.pages.value }, () => {
      this.#reset();
      const done = type === "delete_pages" ? "Deleted." : "Only those pages are left.";
      this.#session.notices.showBriefly(
        `${done} Undo brings the ${type === "delete_pages" ? "pages" : "others"} back.`,
      );
    });
  }

  async append(pdf: File): Promise<void> {
    const { host, viewport, notices } = this.#session;
    const firstNew = viewport.pageCount.value + 1;
    this.isCounting.value = true;
    try {
      const file = await fileArgument(host, pdf);
      this.#queue.send({ operations: () => [{ type: "append", file }], onStored: () => viewport.goTo(firstNew) });
    } catch (error) {
      notices.showError("The PDF was not added.", error);
    } finally {
      this.isCounting.value = false;
    }
  }

  #send(operation: ArrangingOperation, onStored?: () => void): void {
    const seen = this.#session.revisions.summary.value?.revision;
    this.#queue.send({
      operations: () => [operation],
      seen,
      isByNumber: true,
      onStored,
      onDropped: () => this.#reset(),
    });
  }

  #reset(): void {
    this.ticked.value = [];
    this.isCounting.value = false;
  }
}
