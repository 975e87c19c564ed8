import { signal } from "@preact/signals";
import type { Summary } from "../../shared/summary.ts";
import { hasCode, messageOf } from "../host/document-tools.ts";
import type { Adjuster } from "./adjuster.ts";
import type { DataEditor } from "./data-editor.ts";
import type { Revisions } from "./revisions.ts";

const CHANGED = "It was not finalized, because it has just changed. Check it and confirm again.";

/** Finalizes what the person confirmed, and nothing else. */
export class Finalizer {
  readonly isUnderWay = signal(false);
  /** Why the last attempt did not finalize. */
  readonly problem = signal<string | undefined>(undefined);
  readonly #revisions: Revisions;
  readonly #adjuster: Adjuster;
  readonly #editor: DataEditor;
  readonly #onFinalized: (summary: Summary) => void;

  constructor(revisions: Revisions, adjuster: Adjuster, editor: DataEditor, onFinalized: (summary: Summary) => void) {
    this.#revisions = revisions;
    this.#adjuster = adjuster;
    this.#editor = editor;
    this.#onFinalized = onFinalized;
  }

  async confirm(): Promise<void> {
    const confirmed = this.#revisions.summary.value;
    if (!confirmed || this.isUnderWay.value) return;
    this.isUnderWay.value = true;
    this.problem.value = undefined;
    const isSettled = (await this.#adjuster.settle()) && this.#editor.edits.value.size === 0;
    this.problem.value = isSettled
      ? await this.#adjuster.enqueue(() => this.#finalize(confirmed))
      : "It was not finalized, because a change could not be saved.";
    this.isUnderWay.value = false;
  }

  async #finalize(confirmed: Summary): Promise<string | undefined> {
    const { due, currency } = this.#revisions.summary.value?.totals ?? {};
    const isSameAmount = due === confirmed.totals?.due && currency === confirmed.totals?.currency;
    if (!isSameAmount || this.#revisions.lastFromElsewhere > confirmed.revision) return CHANGED;
    try {
      this.#onFinalized(await this.#revisions.finalize());
      return undefined;
    } catch (error) {
      // Whatever the failure, the document may have moved on: a reply can be lost after the work is done.
      const latest = await this.#revisions.catchUp().catch(() => undefined);
      if (latest?.finalized_at && !hasCode(error, "conflict")) this.#onFinalized(latest);
      return latest && hasCode(error, "conflict") ? CHANGED : `It was not finalized. ${messageOf(error)}`;
    }
  }
}
