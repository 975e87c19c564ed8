import { computed, effect, signal, untracked } from "@preact/signals";
import type { Session } from "../state/session.ts";
import { Annotator } from "./annotator.ts";
import { Arranger } from "./arranger.ts";
import { EditQueue } from "./edit-queue.ts";
import { Filler } from "./filler.ts";
import { Marks } from "./marks.ts";
import { isMarkup, type MarkupTool } from "./tools.ts";

export const TABS = ["Annotate", "Pages", "File"] as const;

/** Where the browser's own undo applies. */
const TEXT_INPUTS = "textarea, input:not([type=checkbox], [type=radio])";

/** Editing the PDF itself: wires the parts together and holds the actions that span them. */
export class PageEditor {
  readonly tab = signal<(typeof TABS)[number]>("Annotate");
  readonly queue: EditQueue;
  readonly marks: Marks;
  readonly filler: Filler;
  readonly annotator: Annotator;
  readonly arranger: Arranger;
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    this.queue = new EditQueue(session);
    this.marks = new Marks(session, this.isAnnotating);
    this.filler = new Filler(this.queue);
    this.annotator = new Annotator(session, this.queue, this.marks);
    this.arranger = new Arranger(session, this.queue);
    // A refused edit is still on screen, so it is tried again: nothing may leave the view without it.
    session.adjuster.beforeSettling(() => {
      this.queue.retry();
      this.flush();
    });
    effect(() => {
      if (!this.isAnnotating.value) untracked(() => this.annotator.pick("select"));
    });
    effect(() => {
      // The history may put an earlier revision on screen, and nothing can be stored then.
      if (session.panels.open.value === "history") untracked(() => this.flush());
    });
    effect(() => {
      const drawn = [...session.painter.surfaces.value.values()].map(({ edition }) => edition);
      const listed = this.isAnnotating.value ? this.marks.pages.value.values() : [];
      this.queue.forgetUpTo(Math.min(...[...drawn, ...listed].map(({ revision }) => revision)));
    });
    addEventListener("keydown", (event) => this.#onKeyDown(event));
    addEventListener("pointerup", (event) => this.#onPointerUp(event));
    // The person may be about to write to the agent, or to close the tab.
    addEventListener("blur", () => this.filler.flush());
    addEventListener("pagehide", () => this.flush());
  }

  readonly isAnnotating = computed(() => this.#session.panels.open.value === "edit" && this.tab.value === "Annotate");

  readonly canUndo = computed(
    () => this.queue.canUndo.value || this.annotator.draft.value !== undefined || this.filler.hasUnstored(),
  );

  /** Marking up wants room, so it asks for fullscreen. */
  toggle(): void {
    const { panels, host } = this.#session;
    panels.toggle("edit");
    const { fullscreen, canToggleFullscreen } = host.display.value;
    if (panels.open.value === "edit" && !fullscreen && canToggleFullscreen)
      host.toggleFullscreen?.().catch(console.warn);
  }

  /** Sends whatever is being held back. */
  flush(): void {
    this.annotator.finish();
    this.filler.flush();
  }

  /** Marks the selected text. False if there is none. */
  markSelection(type: MarkupTool): boolean {
    const places = this.#session.selection.value?.parts;
    if (!places?.length) return false;
    this.annotator.markBoxes(type, places);
    this.#session.selector.clear();
    return true;
  }

  revert(way: "undo" | "redo"): void {
    this.arranger.ticked.value = [];
    // The last thing that the person did is then the one that was refused.
    if (way === "undo" && this.queue.refusal.value) this.queue.discard();
    else {
      this.flush();
      this.queue[way]();
    }
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { panels } = this.#session;
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    if (event.target instanceof Element && event.target.matches(TEXT_INPUTS)) return;
    if (panels.isFinal.value || (panels.open.value ?? "edit") !== "edit") return;
    event.preventDefault();
    this.revert(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  #onPointerUp({ pointerType, target }: PointerEvent): void {
    const isOnPaper = target instanceof Element && target.closest(".pages") && !target.closest(".placed");
    if (isOnPaper) this.annotator.selectedId.value = undefined;
    // A finger goes on to move the selection's handles.
    if (pointerType === "touch") return;
    const mark = (): unknown => isMarkup(this.annotator.tool.value) && this.markSelection(this.annotator.tool.value);
    // Added last, so it runs once the selection is measured. A timer could come after the next press had cleared it.
    addEventListener("mouseup", mark, { once: true });
  }
}
