import { batch, computed, signal } from "@preact/signals";
import type { FormatChange } from "../../shared/format.ts";
import type { Summary } from "../../shared/summary.ts";
import { hasCode, type ToolOutput } from "../host/document-tools.ts";
import type { Pictures } from "../pdf/pictures.ts";
import { mergeChanges, setupAfter } from "./format-changes.ts";
import type { Notices } from "./notices.ts";
import type { PageEdit, Revisions, Write } from "./revisions.ts";
import type { Stage } from "./stage.ts";

/** Longer than the pause between repeats of a key, so that a run of presses makes one revision. */
const SETTLE_MS = 300;
const REFUSED = "The change was not made.";

/** Stores a write and shows it. If it is refused, the stored revision is back on screen before this rejects. */
export type Store = (write: Write) => Promise<void>;
/** Stores an edit of the pages and shows it. Rejects with the server's reason. */
export type StoreEdit = (edit: PageEdit) => Promise<ToolOutput<"edit_pdf">>;
/** Resolves to false if it was refused. */
type Change = (store: Store, storeEdit: StoreEdit) => Promise<boolean>;

/** Turns the person's moves into drafts while they last, and into one revision when they settle. */
export class Adjuster {
  readonly #revisions: Revisions;
  readonly #stage: Stage;
  readonly #notices: Notices;
  readonly #onChanged: (after: Summary, before: Summary) => void;
  readonly #unsent = signal<FormatChange | undefined>(undefined);
  readonly #sending = signal<FormatChange | undefined>(undefined);
  readonly #writesWaiting = signal(0);
  readonly #beforeSettling: (() => void)[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  #failures = 0;
  #settleTimer: ReturnType<typeof setTimeout> | undefined;
  #isHeld = false;
  #isDrafting = false;
  #lastDraft: { change: FormatChange; pictures: Pictures } | undefined;

  constructor(
    revisions: Revisions,
    stage: Stage,
    notices: Notices,
    onChanged: (after: Summary, before: Summary) => void,
  ) {
    this.#revisions = revisions;
    this.#stage = stage;
    this.#notices = notices;
    this.#onChanged = onChanged;
  }

  readonly #unstored = computed(() => mergeChanges(this.#sending.value, this.#unsent.value));

  /** What the controls show: the stored format with the changes that are still on their way. */
  readonly setup = computed(() => {
    const summary = this.#revisions.summary.value;
    return summary && setupAfter(summary.format, this.#unstored.value);
  });

  readonly isBusy = computed(() => this.#unsent.value !== undefined || this.#writesWaiting.value > 0);
  readonly isMovingMargins = computed(() => Boolean(this.#unstored.value.margins));
  readonly canUndo = computed(() => this.isBusy.value || this.#revisions.undoable.value.length > 0);
  readonly canReset = computed(() => this.isBusy.value || Boolean(this.#revisions.summary.value?.adjustments.length));

  /** One step of a continuing move. */
  preview(change: FormatChange): void {
    this.#unsent.value = mergeChanges(this.#unsent.value, change);
    clearTimeout(this.#settleTimer);
    if (!this.#isHeld) this.#settleTimer = setTimeout(() => this.#commit(), SETTLE_MS);
    void this.#draft();
  }

  /** While a pointer holds a slider, a pause is not the end of the move. */
  hold(): void {
    this.#isHeld = true;
  }

  release(): void {
    if (!this.#isHeld) return;
    this.#isHeld = false;
    this.#commit();
  }

  apply(change: FormatChange): void {
    this.#unsent.value = mergeChanges(this.#unsent.value, change);
    this.#commit();
  }

  undo(): void {
    this.#commit();
    this.#enqueueWrite(() => {
      const undo = this.#revisions.undoable.value.at(-1);
      return undo === undefined ? undefined : { undo };
    });
  }

  reset(): void {
    this.#commit();
    this.#enqueueWrite(() => ({ reset: true }));
  }

  /** Edits the pages, after the writes before it. Rejects with the server's reason. */
  edit(edit: PageEdit): Promise<ToolOutput<"edit_pdf">> {
    return new Promise((resolve, reject) =>
      this.submit(async (_store, storeEdit) => {
        try {
          resolve(await storeEdit(edit));
          return true;
        } catch (error) {
          reject(error);
          return false;
        }
      }),
    );
  }

  /** Queues a change that works out what to write when its turn comes. */
  submit(change: Change): void {
    this.#commit();
    this.#enqueueChange(change);
  }

  /** Runs a job after those before it, and before any later write. */
  enqueue<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
    const done = this.#queue.then(job).catch((error) => void console.warn(error));
    this.#queue = done;
    return done;
  }

  /** Moves to the latest revision, after any write that is under way. */
  catchUp(): Promise<Summary | undefined> {
    return this.enqueue(() => this.#revisions.catchUp());
  }

  /** For whatever holds changes back: `submitAll` is called when they can wait no longer. */
  beforeSettling(submitAll: () => void): void {
    this.#beforeSettling.push(submitAll);
  }

  /** Stores what is pending and waits until it is on screen. False if any of it was refused. */
  async settle(): Promise<boolean> {
    const failuresBefore = this.#failures;
    for (const submitAll of this.#beforeSettling) submitAll();
    do {
      this.#commit();
      await this.#queue;
    } while (this.isBusy.value);
    return this.#failures === failuresBefore;
  }

  /** One draft is in flight at a time; the next is of wherever the control has got to. */
  async #draft(): Promise<void> {
    if (this.#isDrafting) return;
    this.#isDrafting = true;
    let drafted: FormatChange | undefined;
    while (this.#unsent.value && this.#unsent.value !== drafted) {
      const change = this.#unsent.value;
      const isAlone = !this.#sending.value;
      const turn = this.#stage.takeTurn();
      const revision = this.#revisions.summary.value?.revision;
      drafted = change;
      // A failed draft needs no notice: storing the same change fails in the same way and says why.
      const pictures = await this.#stage.picturesOf({ revision, draft: this.#unstored.value }).catch(() => undefined);
      if (!pictures) continue;
      turn(pictures);
      if (isAlone) this.#lastDraft = { change, pictures };
    }
    this.#isDrafting = false;
  }

  #commit(): void {
    clearTimeout(this.#settleTimer);
    if (!this.#unsent.value) return;
    // Taken when its turn comes, so that changes made meanwhile share one revision.
    this.#enqueueWrite(() => {
      const format = this.#unsent.value;
      batch(() => {
        this.#sending.value = format;
        this.#unsent.value = undefined;
      });
      return format && { format };
    });
  }

  #enqueueWrite(takeWrite: () => Write | undefined): void {
    this.#enqueueChange(async (store) => {
      const write = takeWrite();
      try {
        if (write) await store(write);
        return true;
      } catch (error) {
        // The server's own message for a conflict tells a program how to retry.
        if (hasCode(error, "conflict")) {
          this.#notices.show({ tone: "error", text: `${REFUSED} The same setting was just changed elsewhere.` });
        } else if (!hasCode(error, "locked")) this.#notices.showError(REFUSED, error);
        return false;
      }
    });
  }

  #enqueueChange(change: Change): void {
    this.#writesWaiting.value++;
    void this.enqueue(async () => {
      try {
        if (!(await change(this.#store.bind(this), this.#storeEdit.bind(this)))) this.#failures++;
      } finally {
        this.#sending.value = undefined;
        this.#writesWaiting.value--;
      }
    });
  }

  async #storeEdit(edit: PageEdit): Promise<ToolOutput<"edit_pdf">> {
    const before = this.#revisions.summary.value;
    const after = await this.#revisions.edit(edit);
    if (before && after.revision !== before.revision) this.#onChanged(after, before);
    return after;
  }

  async #store(write: Write): Promise<void> {
    const before = this.#revisions.summary.value;
    const preview = this.#lastDraft?.change === write.format ? this.#lastDraft?.pictures : undefined;
    this.#notices.dismiss();
    try {
      await this.#revisions.write(write, preview);
    } catch (error) {
      this.#sending.value = undefined;
      if (hasCode(error, "conflict") || hasCode(error, "locked")) await this.#revisions.catchUp().catch(console.warn);
      if (hasCode(error, "locked")) {
        this.#notices.show({ tone: "error", text: `${REFUSED} The document has been finalized elsewhere.` });
      }
      await this.#revisions.showCurrent();
      throw error;
    }
    const after = this.#revisions.summary.value;
    if (after && before && after.revision !== before.revision) this.#onChanged(after, before);
  }
}
