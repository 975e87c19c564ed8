import { batch, computed, signal } from "@preact/signals";
import { mmToPoints, toMm } from "../../shared/lengths.ts";
import type { Summary } from "../../shared/summary.ts";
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

/** For when the server cannot draw: every page is taken to be the size of the format. */
function uniformPageSizes({ page_count, format }: Summary): PageSizes {
  return [{ count: page_count, width: mmToPoints(toMm(format.width)), height: mmToPoints(toMm(format.height)) }];
}

/** The stored revision that the view stands on, and the calls that move it to another. Callers take turns. */
export class Revisions {
  readonly current = signal<Revision | undefined>(undefined);
  readonly summary = computed(() => this.current.value?.summary);
  /** The person's revisions that can be taken back, oldest first. */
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
    this.current.value = { summary: latest, bytes: drawn.bytes, pageSizes: drawn.pictures.pageSizes };
  }

  /** Moves to the latest revision and returns it, if it is a newer one. */
  async catchUp(): Promise<Summary | undefined> {
    const latest = await this.#tools.call("get_document", {});
    if (latest.revision <= (this.summary.value?.revision ?? 0)) return undefined;
    this.lastFromElsewhere = latest.revision;
    await this.#adoptLatest(latest, this.#stage.takeTurn());
    return latest;
  }

  /** Stores a change and shows the result. `preview` is a draft of this very change, if one was drawn. */
  async write(write: Write, preview?: Pictures): Promise<void> {
    const base = this.summary.value?.revision ?? 0;
    const turn = this.#stage.takeTurn();
    const result = await this.#tools.call("rerender_pdf", { base_revision: base, ...write });
    const { revision } = result;
    if (revision > base + 1) this.lastFromElsewhere = revision;

    const kept = this.undoable.value.filter((undoable) => undoable !== write.undo);
    this.undoable.value = revision > base && write.undo === undefined ? [...kept, revision] : kept;

    // A gap in the numbers means that someone else's revision was merged in, which the draft did not have.
    const isPreviewTrue = preview?.revision === base && revision <= base + 1;
    const next = { summary: result, bytes: new PdfBytes(this.#tools, revision, result), pageSizes: result.page_sizes };
    await this.#show(next, turn, isPreviewTrue ? preview : undefined);
  }

  /** Stores the person's edit of the pages, and shows the result. */
  async edit(edit: PageEdit): Promise<ToolOutput<"edit_pdf">> {
    const turn = this.#stage.takeTurn();
    const result = await this.#tools.call("edit_pdf", {
      base_revision: this.summary.value?.revision,
      by: "person",
      ...edit,
    });
    for (const operation of edit.operations)
      if (operation.type === "encrypt") this.#tools.password.value = operation.password;
    await this.#adopt(result, turn);
    return result;
  }

  /** Locks the revision on screen, and shows the one that results. */
  async finalize(): Promise<Summary> {
    const turn = this.#stage.takeTurn();
    const summary = await this.#tools.call("finalize_document", {
      base_revision: this.summary.value?.revision ?? 0,
      by: "person",
    });
    await this.#adopt(summary, turn);
    return summary;
  }

  /** Takes a draft off the screen. */
  async showCurrent(): Promise<void> {
    if (this.current.value) await this.#show(this.current.value, this.#stage.takeTurn());
  }

  async #adoptLatest(summary: ToolOutput<"get_document">, turn: Turn): Promise<void> {
    this.#noteHistory(summary);
    await this.#adopt(summary, turn);
  }

  async #adopt(summary: Summary, turn: Turn): Promise<void> {
    const bytes = new PdfBytes(this.#tools, summary.revision);
    await this.#show({ summary, bytes, pageSizes: uniformPageSizes(summary) }, turn);
  }

  /** The person's last change can be undone here even if they made it in another view. */
  #noteHistory({ history: [last] }: ToolOutput<"get_document">): void {
    if (last?.by === "person") this.undoable.value = [...this.undoable.value, last.revision];
  }

  async #show(next: Revision, turn: Turn, preview?: Pictures): Promise<void> {
    const { revision } = next.summary;
    const needsPictures = !preview && !this.#stage.shows(revision);
    // Without pictures the old pages stay until PDF.js has drawn the new.
    const pictures = needsPictures ? await this.#stage.picturesOf({ revision }).catch(() => undefined) : preview;
    const pageSizes = pictures?.pageSizes ?? next.pageSizes;
    batch(() => {
      turn({ revision, pageSizes, images: pictures?.images ?? new Map() }, next.bytes);
      this.current.value = { ...next, pageSizes };
    });
  }
}
