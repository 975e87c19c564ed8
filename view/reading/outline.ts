import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Place } from "../../shared/operations.ts";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import type { Anchor } from "../state/page-layout.ts";
import type { Viewport } from "../state/viewport.ts";
import { type Action, placeOf, targetOf } from "./spots.ts";

export interface Entry extends Action {
  title: string;
  items: Entry[];
}

export interface Row {
  entry: Entry;
  parent: Row | undefined;
  level: number;
  /** Among its siblings, from 1. */
  position: number;
  siblings: number;
}

/** A heading this little below the reading line, as a share of the page, has been reached. */
const SLACK = 0.005;
const SETTLE_MS = 80;

/** The document's table of contents. Where an entry leads is looked up only when that is needed. */
export class Outline {
  /** Undefined until read. */
  readonly entries = signal<readonly Entry[] | "failed" | undefined>(undefined);
  readonly expanded = signal<ReadonlySet<Entry>>(new Set());
  /** The section being read, after the sections that hold it. */
  readonly #trail = signal<readonly Entry[]>([]);
  readonly #reader: ReadonlySignal<PdfReader | undefined>;
  readonly #viewport: Viewport;
  readonly #places = new WeakMap<Entry, Promise<Place | undefined>>();
  #read: PdfReader | undefined;

  /** `reader` is set only while the outline shows. */
  constructor(reader: ReadonlySignal<PdfReader | undefined>, viewport: Viewport) {
    this.#reader = reader;
    this.#viewport = viewport;
    effect(() => {
      if (reader.value && reader.value !== this.#read) void this.#load(reader.value);
    });
    effect(() => {
      const entries = this.entries.value;
      if (!reader.value || typeof entries !== "object") return;
      const focus = viewport.focus.value;
      const timer = setTimeout(async () => {
        const trail = await this.#trailTo(focus, entries);
        if (focus === viewport.focus.value) this.#trail.value = trail;
      }, SETTLE_MS);
      return () => clearTimeout(timer);
    });
  }

  readonly rows = computed(() => {
    const rowsOf = (entries: readonly Entry[], parent?: Row): Row[] =>
      entries.flatMap((entry, index) => {
        const row = { entry, parent, level: (parent?.level ?? 0) + 1, position: index + 1, siblings: entries.length };
        return this.expanded.value.has(entry) ? [row].concat(rowsOf(entry.items, row)) : [row];
      });
    return typeof this.entries.value === "object" ? rowsOf(this.entries.value) : [];
  });

  /** The section being read, or the folded one that holds it. */
  readonly current = computed(
    () => this.#trail.value.find((entry) => !this.expanded.value.has(entry)) ?? this.#trail.value.at(-1),
  );

  toggle(entry: Entry): void {
    const expanded = new Set(this.expanded.value);
    if (!expanded.delete(entry) && entry.items.length > 0) expanded.add(entry);
    this.expanded.value = expanded;
  }

  /** A heading that leads nowhere stands for its first entry. */
  placeOf(entry: Entry): Promise<Place | undefined> {
    const [target, reader, [first]] = [targetOf(entry), this.#reader.peek(), entry.items];
    if (!target && first) return this.placeOf(first);
    if (!reader || !target || !("destination" in target)) return Promise.resolve(undefined);
    const place =
      this.#places.get(entry) ??
      reader.ask((pdf) => placeOf(pdf, target.destination, this.#viewport.pageSizes.peek())).catch(() => undefined);
    this.#places.set(entry, place);
    return place;
  }

  async #load(reader: PdfReader): Promise<void> {
    this.#read = reader;
    this.entries.value = undefined;
    const entries = await reader.ask(async (pdf) => ((await pdf.getOutline()) ?? []) as Entry[]).catch(console.warn);
    if (this.#read !== reader) return;
    // One entry that holds all the others is only the document's title.
    this.expanded.value = new Set(entries?.length === 1 ? entries.filter(({ items }) => items.length > 0) : []);
    this.entries.value = entries ?? "failed";
  }

  /** Bisects each level, so that a few look-ups serve an outline of any length. */
  async #trailTo(focus: Anchor, entries: readonly Entry[]): Promise<Entry[]> {
    let [low, high] = [0, entries.length];
    let reached: Entry | undefined;
    while (low < high) {
      const middle = (low + high) >> 1;
      let [index, place]: [number, Place | undefined] = [middle - 1, undefined];
      while (!place && ++index < high) place = await this.placeOf(entries[index] as Entry);
      if (place && this.#isReached(place, focus)) [reached, low] = [entries[index], index + 1];
      else high = middle;
    }
    return reached ? [reached, ...(await this.#trailTo(focus, reached.items))] : [];
  }

  #isReached({ page, box }: Place, focus: Anchor): boolean {
    if (page !== focus.page) return page < focus.page;
    const height = this.#viewport.pageSizes.value[page - 1]?.height ?? 1;
    // At the top of a page, the heading that opens it counts although a margin lies above it.
    const depth = focus.depth > 0 ? focus.depth + SLACK : 0.15;
    return this.#viewport.turns.value !== 0 || (box?.y ?? 0) / height <= depth;
  }
}
