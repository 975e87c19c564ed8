import { batch, computed, signal } from "@preact/signals";
import { invalid } from "../../shared/errors.ts";
import type { Summary } from "../../shared/summary.ts";
import type { HistoryEntry } from "../../shared/tools/history.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import type { DocumentTools, ToolInput, ToolOutput } from "../host/document-tools.ts";
import { PdfBytes } from "../pdf/pdf-bytes.ts";
import type { Pictures } from "../pdf/pictures.ts";
import type { Stage, Turn } from "./stage.ts";

export interface Revision {
  summary: Summary;
  bytes: PdfBytes;
  pageSizes: PageSizes;
}

export type Write = ToolInput<"rerender_pdf">;

export type PageEdit = Pick<ToolInput<"edit_pdf">, "operations" | "break_signature">;

/** A revision that is on its way to the screen. Its pictures bring its pages' sizes. */
type Arriving = Omit<Revision, "pageSizes"> & { pageSizes?: PageSizes };

/** The stored revision that the view stands on, and the calls that move it to another. Callers take turns. */
export class Revisions {
  /** On screen. It is `latest`, unless the person is looking at an earlier one. */
  readonly current = signal<Revision | undefined>(undefined);
  readonly summary = computed(() => this.current.value?.summary);
  /** The newest that the view has taken in. */
  readonly latest = signal<Revision | undefined>(undefined);
  /** Nothing may be changed while this holds. */
  readonly isEarlier = computed(() => this.current.value !== this.latest.value);
  /** The person's adjustments that can be taken back, oldest first. */
  readonly undoable = signal<readonly number[]>([]);
  /** The newest revision that brought in someone else's change. */
  lastFromElsewhere = 0;
  readonly #tools: DocumentTools;
  readonly #stage: Stage;

  constructor(tools: DocumentTools, stage: Stage) {
    this.#tools = tools;
    this.#stage = stage;
  }

  /** Shows page 1 of the latest revision as soon as it is drawn, without waiting for the summary. */
  async open(): Promise<void> {
    const turn = this.#stage.takeTurn();
    const firstPage = this.#stage.picturesOf({}).then((pictures) => {
      const bytes = new PdfBytes(this.#tools, pictures.revision);
      turn(pictures, bytes);
      return { pictures, bytes };
    });
    const [latest, drawn] = await Promise.all([this.#tools.call("get_document", {}), firstPage.catch(() => undefined)]);
    if (drawn?.pictures.revision !== latest.revision) return this.#adoptLatest(latest, turn);
    this.#noteHistory(latest);
    this.#standOn({ summary: latest, bytes: drawn.bytes, pageSizes: drawn.pictures.pageSizes });
  }

  /**
   * Moves to the latest revision and returns it, if it is a newer one. `mayMove` is asked at the last moment.
   * An earlier revision that the person is looking at stays on screen.
   */
  async catchUp(mayMove?: () => boolean): Promise<Summary | undefined> {
    const summary = await this.#tools.call("get_document", {});
    if (summary.revision <= (this.latest.value?.summary.revision ?? 0)) return undefined;
    this.lastFromElsewhere = summary.revision;
    if (this.isEarlier.value) this.latest.value = await this.#withSizes(this.#arriving(summary));
    else await this.#show(this.#arriving(summary), this.#stage.takeTurn(), { mayMove });
    if (this.latest.value?.summary !== summary) return undefined;
    this.#noteHistory(summary);
    return this.isEarlier.value ? undefined : summary;
  }

  /** Shows a stored revision. With no number, the latest. */
  async lookAt(revision?: number): Promise<void> {
    const latest = this.latest.value;
    const wanted = revision ?? latest?.summary.revision;
    if (!latest || wanted === this.summary.value?.revision) return;
    const turn = this.#stage.takeTurn();
    if (wanted === latest.summary.revision) return this.#show(latest, turn);
    await this.#show(this.#arriving(await this.#tools.call("get_document", { revision })), turn);
  }

  /** Stores a change and shows the result. `preview` is a draft of this very change, if one was drawn. */
  async write(write: Write, preview?: Pictures): Promise<void> {
    const base = this.#base();
    const turn = this.#stage.takeTurn();
    const result = await this.#tools.call("rerender_pdf", { base_revision: base, ...write });
    const { revision } = result;
    if (revision > base + 1) this.lastFromElsewhere = revision;

    const kept = this.undoable.value.filter((undoable) => undoable !== write.undo);
    this.undoable.value = revision > base && write.undo === undefined ? [...kept, revision] : kept;

    // A gap in the numbers means that someone else's revision was merged in, which the draft did not have.
    const isPreviewTrue = preview?.revision === base && revision <= base + 1;
    const next = { summary: result, bytes: new PdfBytes(this.#tools, revision, result), pageSizes: result.page_sizes };
    await this.#show(next, turn, { preview: isPreviewTrue ? preview : undefined });
  }

  /** Stores the person's edit of the pages, and shows the result. */
  async edit(edit: PageEdit): Promise<ToolOutput<"edit_pdf">> {
    const isRestore = edit.operations[0]?.type === "restore";
    const base = isRestore ? (this.latest.value?.summary.revision ?? 0) : this.#base();
    const turn = this.#stage.takeTurn();
    const result = await this.#tools.call("edit_pdf", { base_revision: base, by: "person", ...edit });
    if (result.revision > base + 1) this.lastFromElsewhere = result.revision;
    if (isRestore) this.undoable.value = [];
    for (const operation of edit.operations)
      if (operation.type === "encrypt") this.#tools.password.value = operation.password;
    await this.#show(this.#arriving(result), turn);
    return result;
  }

  /** Locks the revision on screen, and shows the one that results. */
  async finalize(): Promise<Summary> {
    const turn = this.#stage.takeTurn();
    const summary = await this.#tools.call("finalize_document", {
      base_revision: this.#base(),
      by: "person",
    });
    await this.#show(this.#arriving(summary), turn);
    return summary;
  }

  /** Takes a draft off the screen. */
  async showCurrent(): Promise<void> {
    if (this.current.value) await this.#show(this.current.value, this.#stage.takeTurn());
  }

  /** The revision that a change starts from. */
  #base(): number {
    if (this.isEarlier.value) throw invalid("An earlier version is on screen. Go back to the latest, or restore it.");
    return this.summary.value?.revision ?? 0;
  }

  async #adoptLatest(summary: ToolOutput<"get_document">, turn: Turn): Promise<void> {
    this.#noteHistory(summary);
    await this.#show(this.#arriving(summary), turn);
  }

  #arriving(summary: Summary): Arriving {
    return { summary, bytes: new PdfBytes(this.#tools, summary.revision) };
  }

  /** The person's last adjustment can be undone here even if they made it in another view. */
  #noteHistory({ history: [last] }: { history: HistoryEntry[] }): void {
    const isAdjustment = last?.by === "person" && !last.edited && last.revision > 1;
    if (isAdjustment) this.undoable.value = [...this.undoable.value, last.revision];
  }

  async #withSizes(next: Arriving, known = next.pageSizes): Promise<Revision> {
    const listed = { up_to: next.summary.revision, limit: 1 };
    return { ...next, pageSizes: known ?? (await this.#tools.call("read_history", listed)).page_sizes };
  }

  async #show(
    next: Arriving,
    turn: Turn,
    { preview, mayMove }: { preview?: Pictures; mayMove?: () => boolean } = {},
  ): Promise<void> {
    const { revision } = next.summary;
    const needsPictures = !preview && !this.#stage.shows(revision);
    // Without pictures the old pages stay until PDF.js has drawn the new.
    const pictures = needsPictures ? await this.#stage.picturesOf({ revision }).catch(() => undefined) : preview;
    const shown = await this.#withSizes(next, pictures?.pageSizes);
    if (mayMove?.() === false) return;
    batch(() => {
      turn({ images: new Map(), ...pictures, revision, pageSizes: shown.pageSizes }, next.bytes);
      this.#standOn(shown);
    });
  }

  #standOn(shown: Revision): void {
    batch(() => {
      this.current.value = shown;
      if (shown.summary.revision >= (this.latest.value?.summary.revision ?? 0)) this.latest.value = shown;
    });
  }
}
