import { batch, computed, signal } from "@preact/signals";
import type { Operation } from "../../shared/operations.ts";
import { hasCode, messageOf } from "../host/document-tools.ts";
import type { StoreEdit } from "../state/adjuster.ts";
import type { Session } from "../state/session.ts";
import type { Sketch } from "./tools.ts";

export interface Edit {
  /** Asked when its turn comes. With none, nothing is sent. */
  operations(): Operation[];
  /** The revision that its page numbers and places refer to. Without one, it fits any. */
  seen?: number | undefined;
  /** Stands in for it on the page until it is drawn. */
  sketches?: Sketch[];
  /** Its page numbers mean other pages once the pages have moved, so it cannot be tried again. */
  isByNumber?: boolean;
  /** It keeps the lists for undo and redo itself. */
  reverts?: boolean;
  onStored?(revision: number): void;
  onDropped?(): void;
}

export interface Refusal {
  reason: string;
  /** What would let it through, other than another try. */
  needs: "consent" | "password" | undefined;
}

interface Progress {
  revision?: number;
  refusal?: Refusal;
}

const MOVED = "The pages were changed elsewhere, and the view has caught up.";

/** The server writes for the agent, so its names for arguments and tools are left out. */
function refusalOf(error: unknown): Refusal {
  if (hasCode(error, "signed")) {
    return {
      reason: "This PDF is digitally signed, and the change breaks the signature. The original stays in the history.",
      needs: "consent",
    };
  }
  const reason = messageOf(error)
    .replace(/^operations\.\d+(?:\.(?=password)|[^:]*: )(.)/, (_, first: string) => first.toUpperCase())
    .replace(/\. [^.]*read_pdf.*/, ".")
    .replace(" as `password`", "");
  return { reason, needs: hasCode(error, "forbidden") && reason.includes("password") ? "password" : undefined };
}

/** The person's edits on their way to the server, those that it refused, and those that can be taken back. */
export class EditQueue {
  readonly edits = signal<ReadonlyMap<Edit, Progress>>(new Map());
  readonly #done = signal<readonly number[]>([]);
  readonly #undone = signal<readonly number[]>([]);
  readonly #session: Session;
  readonly #agreedToBreak = new WeakSet<Edit>();

  constructor(session: Session) {
    this.#session = session;
  }

  readonly #refused = computed(() => [...this.edits.value].filter(([, { refusal }]) => refusal));
  readonly refusal = computed(() => this.#refused.value[0]?.[1].refusal);
  readonly isBusy = computed(() => [...this.edits.value.values()].some((edit) => !edit.revision && !edit.refusal));
  readonly canUndo = computed(() => this.isBusy.value || this.#done.value.length > 0);
  readonly canRedo = computed(() => this.#undone.value.length > 0);

  send(edit: Edit): void {
    this.#note(edit, {});
    this.#session.adjuster.submit((_store, storeEdit) => this.#store(edit, storeEdit));
  }

  undo(): void {
    this.#revert(this.#done, this.#undone);
  }

  redo(): void {
    this.#revert(this.#undone, this.#done);
  }

  /** Sends the refused edits again, for the pages as they now are. */
  retry(): void {
    for (const [edit] of this.#refused.value) {
      edit.seen &&= this.#session.revisions.summary.value?.revision;
      this.send(edit);
    }
  }

  breakSignature(): void {
    for (const [edit, { refusal }] of this.#refused.value)
      if (refusal?.needs === "consent") this.#agreedToBreak.add(edit);
    this.retry();
  }

  /** Gives up the edits that were refused for the reason on show. */
  discard(): void {
    const reason = this.refusal.value?.reason;
    for (const [edit, { refusal }] of this.#refused.value) if (refusal?.reason === reason) this.#drop(edit);
  }

  /** Lets go of the stored edits that this revision has. */
  forgetUpTo(shown: number): void {
    for (const [edit, { revision }] of this.edits.peek()) if (revision && revision <= shown) this.#note(edit);
  }

  /** To undo an undo is to redo, so each moves a revision from one list to the other. */
  #revert(from: { value: readonly number[] }, to: { value: readonly number[] }): void {
    let target: number | undefined;
    const strike = (): void => {
      from.value = from.value.filter((revision) => revision !== target);
    };
    this.send({
      reverts: true,
      operations: () => {
        target ??= from.value.at(-1);
        return target ? [{ type: "undo", revision: target }] : [];
      },
      onStored: (revision) => {
        strike();
        to.value = [...to.value, revision];
      },
      onDropped: strike,
    });
  }

  async #store(edit: Edit, storeEdit: StoreEdit): Promise<boolean> {
    const operations = edit.operations();
    if (operations.length === 0) {
      this.#note(edit);
      return true;
    }
    const { revisions } = this.#session;
    const current = revisions.summary.value?.revision;
    // An edit allows for the person's own before it, unless it was drawn on a page that one of those has moved.
    const isDrawn = edit.sketches?.some(({ operation }) => !("id" in operation));
    const isUpToDate = !isDrawn && revisions.lastFromElsewhere <= (edit.seen ?? 0);
    const request = {
      operations,
      base_revision: edit.seen && (isUpToDate ? current : edit.seen),
      break_signature: this.#agreedToBreak.has(edit) || undefined,
    };
    try {
      const { revision } = await storeEdit(request);
      batch(() => {
        if (!edit.reverts && revision !== current) {
          this.#done.value = [...this.#done.value, revision];
          this.#undone.value = [];
        }
        edit.onStored?.(revision);
        this.#note(edit, { revision });
      });
      return true;
    } catch (error) {
      await this.#refuse(edit, error);
      return false;
    }
  }

  async #refuse(edit: Edit, error: unknown): Promise<void> {
    const { revisions, notices, panels } = this.#session;
    const [isLocked, hasMoved] = [hasCode(error, "locked"), hasCode(error, "conflict") && edit.seen !== undefined];
    if (isLocked || hasMoved) await revisions.catchUp().catch(console.warn);
    if (isLocked || (hasMoved && edit.isByNumber)) {
      const reason = isLocked ? "The document has been finalized elsewhere." : MOVED;
      notices.show({ tone: "error", text: `The change was not made. ${reason}` });
      return this.#drop(edit);
    }
    const misplaced = { reason: `${MOVED} Check that this is still in the right place.`, needs: undefined };
    this.#note(edit, { refusal: hasMoved ? misplaced : refusalOf(error) });
    if (panels.open.value !== "edit") panels.toggle("edit");
  }

  #drop(edit: Edit): void {
    this.#note(edit);
    edit.onDropped?.();
  }

  #note(edit: Edit, progress?: Progress): void {
    const edits = new Map(this.edits.peek());
    if (progress) edits.set(edit, progress);
    else edits.delete(edit);
    this.edits.value = edits;
  }
}
