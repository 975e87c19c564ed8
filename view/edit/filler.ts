import { signal } from "@preact/signals";
import type { FormField } from "../../shared/marks.ts";
import type { FieldValue } from "../../shared/operations.ts";
import type { Edit, EditQueue } from "./edit-queue.ts";

/** Longer than the pause between two fields, so that a run of them makes one revision. */
const PAUSE_MS = 2000;

interface Entry {
  value: FieldValue;
  /** The revision that stored it. */
  revision?: number;
}

/** What the person has put in the form's fields. It is kept here, because inputs come and go with their pages. */
export class Filler {
  readonly entries = signal<ReadonlyMap<string, Entry>>(new Map());
  readonly #queue: EditQueue;
  #sent = new Map<string, Entry>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** One edit stands for every fill: each time it sends all that is not stored, so a correction replaces a refusal. */
  readonly #edit: Edit = {
    operations: () => {
      this.#sent = new Map([...this.entries.value].filter(([, { revision }]) => !revision));
      const values = Object.fromEntries([...this.#sent].map(([name, { value }]) => [name, value]));
      return this.#sent.size > 0 ? [{ type: "fill", values }] : [];
    },
    onStored: (revision) => this.#replaceSent(({ value }) => ({ value, revision })),
    onDropped: () => this.#replaceSent(() => undefined),
  };

  constructor(queue: EditQueue) {
    this.#queue = queue;
  }

  /** What the person put in, until a later revision than its own is listed. A password is never listed. */
  shownValue({ name, value, password }: FormField, listed: number): FieldValue {
    const entry = this.entries.value.get(name);
    return entry && (password || (entry.revision ?? Infinity) >= listed) ? entry.value : value;
  }

  /** True if this revision has all that the person put in the field. */
  isIn({ name }: FormField, revision: number): boolean {
    const entry = this.entries.value.get(name);
    return !entry || (entry.revision ?? Infinity) <= revision;
  }

  /** Half-composed text is held, but not sent by itself. */
  set({ name }: FormField, value: FieldValue, isComposing = false): void {
    this.entries.value = new Map(this.entries.value).set(name, { value });
    clearTimeout(this.#timer);
    this.#timer = isComposing ? undefined : setTimeout(() => this.flush(), PAUSE_MS);
  }

  hasUnstored(): boolean {
    return [...this.entries.value.values()].some(({ revision }) => !revision);
  }

  flush(): void {
    clearTimeout(this.#timer);
    if (this.hasUnstored()) this.#queue.send(this.#edit);
  }

  /** A field that was changed again in the meantime is left alone. */
  #replaceSent(replacement: (entry: Entry) => Entry | undefined): void {
    const entries = new Map(this.entries.value);
    for (const [name, entry] of this.#sent) {
      if (entries.get(name) !== entry) continue;
      const next = replacement(entry);
      if (next) entries.set(name, next);
      else entries.delete(name);
    }
    this.entries.value = entries;
  }
}
