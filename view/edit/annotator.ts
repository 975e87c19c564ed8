import { batch, computed, signal } from "@preact/signals";
import type { Box } from "../../shared/findings.ts";
import type { Annotation } from "../../shared/marks.ts";
import type { AnnotatingOperation, OperationOf } from "../../shared/operations.ts";
import type { Session } from "../state/session.ts";
import type { EditQueue } from "./edit-queue.ts";
import type { Point } from "./geometry.ts";
import type { Marks } from "./marks.ts";
import {
  isPlaced,
  type MarkupTool,
  operationFor,
  type Picture,
  type Settings,
  type Sketch,
  TOOLS,
  type Tool,
} from "./tools.ts";

/** Strokes of the pen or presses of an arrow key that come closer together than this make one edit. */
const PAUSE_MS = 700;
const MAX_STROKES = 100;

type Change = Omit<OperationOf<"update_annotation">, "type" | "id">;

/** An edit that the person has not finished. */
interface Draft extends Sketch {
  seen: number | undefined;
  /** Where its text is being typed, and what that text was. */
  typing?: { box: Box; isNote: boolean; color: string | undefined; original: string };
}

/** The tool in hand, the annotation that is selected, and the one that is being made. */
export class Annotator {
  readonly tool = signal<Tool>("select");
  readonly lineWidth = signal(2);
  readonly fontSize = signal(12);
  readonly stamp = signal("Approved");
  readonly pictures = signal<Partial<Record<Tool, Picture | undefined>>>({});
  readonly draft = signal<Draft | undefined>(undefined);
  readonly selectedId = signal<string | undefined>(undefined);
  readonly #colors = signal<Partial<Record<Tool, string>>>({});
  readonly #session: Session;
  readonly #queue: EditQueue;
  readonly #marks: Marks;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session, queue: EditQueue, marks: Marks) {
    this.#session = session;
    this.#queue = queue;
    this.#marks = marks;
  }

  readonly settings = computed<Settings>(() => ({
    color: this.#colorOf(this.tool.value),
    lineWidth: this.lineWidth.value,
    fontSize: this.fontSize.value,
    stamp: this.stamp.value,
    picture: this.pictures.value[this.tool.value],
  }));

  readonly selected = computed(() =>
    [...this.#marks.pages.value.keys()]
      .flatMap((page) => this.annotationsOn(page))
      .find(({ id }) => id === this.selectedId.value),
  );

  /** The edits to a page that this revision does not have yet. */
  sketchesOn(page: number, revision: number): AnnotatingOperation[] {
    const waiting = [...this.#queue.edits.value].filter(([, progress]) => (progress.revision ?? Infinity) > revision);
    return [...waiting.flatMap(([edit]) => edit.sketches ?? []), this.draft.value].flatMap((sketch) =>
      sketch?.page === page ? [sketch.operation] : [],
    );
  }

  /** As they will be once the waiting edits are stored. */
  annotationsOn(page: number): Annotation[] {
    const marks = this.#marks.pages.value.get(page);
    if (!marks) return [];
    const annotations = new Map(marks.annotations.filter((one) => one.page === page).map((one) => [one.id, one]));
    for (const operation of this.sketchesOn(page, marks.revision)) {
      if (operation.type === "remove_annotation") annotations.delete(operation.id);
      const old = operation.type === "update_annotation" && annotations.get(operation.id);
      if (old) annotations.set(old.id, { ...old, ...operation, type: old.type, box: operation.box ?? old.box });
    }
    return [...annotations.values()];
  }

  pick(tool: Tool): void {
    this.finish();
    batch(() => {
      this.tool.value = tool;
      this.selectedId.value = undefined;
    });
  }

  setColor(color: string): void {
    const selected = this.selected.value;
    if (!selected) this.#colors.value = { ...this.#colors.value, [this.tool.value]: color };
    else this.change(selected, { color });
  }

  setPicture(tool: Tool, picture: Picture | undefined): void {
    this.pictures.value = { ...this.pictures.value, [tool]: picture };
  }

  /** What a stroke would make if it ended now. */
  preview(page: number, points: Point[]): AnnotatingOperation | undefined {
    const size = this.#session.viewport.pageSizes.value[page - 1];
    return size && operationFor(this.tool.value, points, { page, size }, this.settings.value);
  }

  /** The pen is down again, so the drawing is not over. */
  hold(): void {
    clearTimeout(this.#timer);
  }

  draw(page: number, points: Point[]): void {
    const operation = this.preview(page, points);
    const earlier = this.draft.value?.page === page ? this.draft.value.operation : undefined;
    if (operation?.type === "ink") {
      const joins =
        earlier?.type === "ink" && earlier.color === operation.color && earlier.strokes.length < MAX_STROKES;
      if (!joins) this.finish();
      this.#pause(page, { ...operation, strokes: [...(joins ? earlier.strokes : []), ...operation.strokes] });
      return;
    }
    this.finish();
    if (!operation) return;
    if (isPlaced(this.tool.value)) this.tool.value = "select";
    if ((operation.type === "note" || operation.type === "free_text") && operation.box) {
      const typing = { box: operation.box, isNote: operation.type === "note", color: operation.color, original: "" };
      this.draft.value = { page, operation, seen: this.#seen(page), typing };
    } else this.#send([{ page, operation }]);
  }

  markBoxes(type: MarkupTool, places: readonly { page: number; boxes: Box[] }[]): void {
    const color = this.#colorOf(type);
    this.#send(places.map(({ page, boxes }) => ({ page, operation: { type, page, boxes, color } })));
  }

  /** Wherever the text occurs on the current page. */
  markText(type: MarkupTool, quote: string): void {
    const page = this.#session.viewport.page.value;
    this.#send([{ page, operation: { type, page, quote, all: true, color: this.#colorOf(type) } }]);
  }

  change({ id, page }: Annotation, change: Change): void {
    this.finish();
    this.#send([{ page, operation: { type: "update_annotation", id, ...change } }]);
  }

  /** One step of a move. */
  nudge({ id, page }: Annotation, box: Box): void {
    const earlier = this.draft.value;
    if (earlier?.typing || earlier?.operation.type !== "update_annotation" || earlier.operation.id !== id)
      this.finish();
    this.#pause(page, { type: "update_annotation", id, box });
  }

  remove({ id, page }: Annotation): void {
    this.finish();
    this.#send([{ page, operation: { type: "remove_annotation", id } }]);
  }

  retype({ id, page, box, type, color, text = "" }: Annotation): void {
    this.finish();
    const typing = { box, isNote: type !== "free_text", color, original: text };
    this.draft.value = { page, operation: { type: "update_annotation", id, text }, seen: undefined, typing };
  }

  /** `height` is what the text needs, in points. */
  type(text: string, height: number): void {
    const draft = this.draft.value;
    const size = draft && this.#session.viewport.pageSizes.value[draft.page - 1];
    if (!draft?.typing || !size || !("text" in draft.operation)) return;
    const { box, isNote } = draft.typing;
    const grown = {
      ...box,
      y: Math.max(0, Math.min(box.y, size.height - height)),
      height: Math.min(height, size.height),
    };
    const operation = { ...draft.operation, text, ...(!isNote && height > box.height && { box: grown }) };
    this.draft.value = { ...draft, operation };
  }

  finish(): void {
    const draft = this.draft.value;
    if (!draft) return;
    clearTimeout(this.#timer);
    const text = "text" in draft.operation ? draft.operation.text?.trim() : undefined;
    batch(() => {
      this.draft.value = undefined;
      if (!draft.typing || text !== draft.typing.original.trim()) this.#send([draft], draft.seen);
    });
  }

  #pause(page: number, operation: AnnotatingOperation): void {
    this.draft.value = { page, operation, seen: this.draft.value?.seen ?? this.#seen(page) };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.finish(), PAUSE_MS);
  }

  #send(sketches: Sketch[], seen = this.#seen(sketches[0]?.page ?? 1)): void {
    this.#queue.send({ sketches, seen, operations: () => sketches.map(({ operation }) => operation) });
  }

  #seen(page: number): number | undefined {
    const { painter, revisions } = this.#session;
    return painter.surfaces.value.get(page)?.edition.revision ?? revisions.summary.value?.revision;
  }

  #colorOf(tool: Tool): string {
    return this.#colors.value[tool] ?? TOOLS[tool].color;
  }
}
