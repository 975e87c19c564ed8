import { computed, effect, signal, untracked } from "@preact/signals";
import type { Box } from "../../shared/findings.ts";
import type { Notices } from "../state/notices.ts";
import { clamp } from "../state/page-layout.ts";
import type { Painter } from "../state/painter.ts";
import type { Point, Viewport } from "../state/viewport.ts";
import { boxOnPage, type Caret, caretNear, linesIn, pageOf, textLayerOf, textLayers } from "./text-geometry.ts";

/** A selection keeps the text of its pages in the document, so it has to end somewhere. */
const MAX_PAGES = 50;
const MAX_SCROLL_PER_FRAME = 40;
/** A hand that moves this many pixels during a click has not selected a letter. */
const CLICK_SLOP = 3;

export interface TextSelection {
  text: string;
  /** One box for each line, in points on the page as it is before the viewer turns it. */
  parts: { page: number; boxes: Box[] }[];
}

/** The person's selection of the document's text. It lasts through a press on any control outside the pages. */
export class Selector {
  readonly selection = signal<TextSelection | undefined>(undefined);
  /** The pages whose text must stay while they are scrolled out of sight. */
  readonly heldPages = signal<readonly number[]>([]);
  /** The browser's own selection has gone, as into a field, so the view has to paint this one. */
  readonly isDetached = signal(false);
  readonly #viewport: Viewport;
  readonly #notices: Notices;
  #isDragging = false;
  #isUsingPages = true;
  #isCutShort = false;

  constructor(viewport: Viewport, painter: Painter, notices: Notices) {
    this.#viewport = viewport;
    this.#notices = notices;
    const hasText = computed(() => painter.edition.value?.reader !== undefined);
    effect(() => {
      // The selected text may leave the screen: for a draft, with a deleted page, or inline with its own page.
      void [hasText.value, viewport.pageCount.value, viewport.isContinuous.value || viewport.page.value];
      untracked(() => this.clear());
    });
  }

  /** Follows the browser's selection until `signal` aborts. */
  listen(pane: HTMLElement, signal: AbortSignal): void {
    const noteUse = ({ target, type }: Event): void => {
      this.#isUsingPages = target instanceof Node && pane.contains(target);
      const isOnText = target instanceof Element && target.closest(".text-layer");
      if (type === "pointerdown" && isOnText && this.isDetached.value) this.clear();
    };
    document.addEventListener("pointerdown", noteUse, { signal, capture: true });
    document.addEventListener("focusin", noteUse, { signal });
    document.addEventListener("selectionchange", () => this.read(), { signal });
    document.addEventListener("copy", (event) => this.#copy(event), { signal });
    pane.addEventListener("mousedown", (event) => this.#drag(event, pane), { signal });
  }

  clear(): void {
    if (pageOf(getSelection()?.anchorNode ?? null)) getSelection()?.removeAllRanges();
    this.selection.value = undefined;
    this.isDetached.value = false;
    this.#hold([]);
  }

  selectPage(): void {
    const layer = textLayerOf(this.#viewport.page.value);
    if (layer) getSelection()?.selectAllChildren(layer);
  }

  /** Takes in the browser's selection. */
  read(): void {
    const native = getSelection();
    const from = pageOf(native?.anchorNode ?? null);
    if (!native || native.isCollapsed || !from) {
      if (this.#isDragging) return;
      if (!this.#isUsingPages) this.isDetached.value = this.selection.value !== undefined;
      else if (!this.isDetached.value) this.#forget();
      return;
    }
    const to = pageOf(native.focusNode) ?? from;
    const length = Math.min(Math.abs(to - from) + 1, MAX_PAGES);
    this.#isCutShort = length <= Math.abs(to - from);
    this.#hold(Array.from({ length }, (_, index) => from + index * Math.sign(to - from)));
    this.isDetached.value = false;
    if (!this.#isDragging) this.selection.value = this.#measure(native.getRangeAt(0));
  }

  #forget(): void {
    this.selection.value = undefined;
    this.#hold([]);
  }

  #hold(pages: number[]): void {
    if (pages.join() !== this.heldPages.value.join()) this.heldPages.value = pages;
  }

  #measure(range: Range): TextSelection | undefined {
    const pages = textLayers().flatMap((layer) => {
      const page = pageOf(layer);
      if (!page || !this.heldPages.value.includes(page)) return [];
      const lines = linesIn(layer, range, (rect) => boxOnPage(rect, page, this.#viewport));
      return lines.length > 0 ? [{ page, lines }] : [];
    });
    if (pages.length === 0) return undefined;
    return {
      text: pages.map(({ lines }) => lines.map(({ text }) => text).join("\n")).join("\n\n"),
      parts: pages.map(({ page, lines }) => ({ page, boxes: lines.map(({ box }) => box) })),
    };
  }

  #copy(event: ClipboardEvent): void {
    if (document.activeElement?.matches("input, textarea")) return;
    this.read();
    const isOtherText = this.isDetached.value && !getSelection()?.isCollapsed;
    if (!this.selection.value || isOtherText) return;
    event.clipboardData?.setData("text/plain", this.selection.value.text);
    event.preventDefault();
    if (this.#isCutShort) this.#notices.showBriefly(`Copied ${MAX_PAGES} pages, the most that a selection holds.`);
  }

  /** A browser's own drag leaps to the start or end of the page whenever the pointer is between two runs of text. */
  #drag(press: MouseEvent, pane: HTMLElement): void {
    const isOnText = press.target instanceof Element && press.target.closest(".text-layer, .spot");
    const native = getSelection();
    if (press.button !== 0 || press.detail > 1 || press.defaultPrevented || !isOnText || !native) return;
    const { anchorNode, anchorOffset } = native;
    const extended = press.shiftKey && anchorNode && pageOf(anchorNode) && { node: anchorNode, offset: anchorOffset };
    const start: Caret | undefined = extended || caretNear(press);
    if (!start) return;
    press.preventDefault();
    pane.focus({ preventScroll: true, focusVisible: false });

    let pointer: Point = press;
    const extend = (): void => {
      const end = caretNear(pointer);
      if (end) native.setBaseAndExtent(start.node, start.offset, end.node, end.offset);
    };
    const stop = new AbortController();
    const scrollAtEdge = (): void => {
      if (stop.signal.aborted) return;
      const { left, right, top, bottom } = pane.getBoundingClientRect();
      const speed = (beyond: number): number => clamp(beyond / 2, -MAX_SCROLL_PER_FRAME, MAX_SCROLL_PER_FRAME);
      const { x, y } = pointer;
      pane.scrollBy(speed(x - clamp(x, left, right)), speed(y - clamp(y, top, bottom)));
      requestAnimationFrame(scrollAtEdge);
    };
    const finish = (): void => {
      stop.abort();
      this.#isDragging = false;
      this.read();
    };
    const follow = (move: MouseEvent): void => {
      if (pointer !== press || Math.hypot(move.x - press.x, move.y - press.y) > CLICK_SLOP) pointer = move;
      if (move.buttons === 0) finish();
      else extend();
    };
    addEventListener("mousemove", follow, stop);
    addEventListener("mouseup", finish, stop);
    pane.addEventListener("scroll", extend, stop);
    this.#isDragging = true;
    this.isDetached.value = false;
    this.selection.value = undefined;
    if (!extended) this.#hold([pageOf(start.node) ?? 1]);
    extend();
    scrollAtEdge();
  }
}
