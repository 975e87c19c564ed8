import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { contains } from "../../shared/boxes.ts";
import type { Place } from "../../shared/operations.ts";
import type { Size } from "../../shared/paper.ts";
import type { Display } from "../host/host.ts";
import {
  type Anchor,
  anchorAt,
  clamp,
  extentOf,
  MAX_STRIP_HEIGHT,
  offsetOf,
  PAGE_GAP,
  PIXELS_PER_POINT,
  scaleBox,
  scaleToFit,
  skippedAbove,
  stackPages,
  type Turns,
  turnBox,
  turnSize,
} from "./page-layout.ts";

export const MIN_ZOOM = 0.25;
export const MAX_ZOOM = 4;
const ZOOM_STEPS = [MIN_ZOOM, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, MAX_ZOOM];
/** On a wide screen, a page stretched to the full width is too large to read. */
const MAX_AUTOMATIC_ZOOM = 1.25;
/** 32 MB a canvas. Pages this large are at most two to a screen. */
const MAX_CANVAS_PIXELS = 2 ** 23;
const MAX_CANVAS_SIDE = 16_384;
/** Small text reads better scaled down from twice the size than drawn at its own. */
const OVERSAMPLE_BELOW_WIDTH = 500;
/** The current page is the one at this share of the height of the pane. */
const READING_LINE = 0.4;
const TOP_OF_PAGE = -1;
/** No wheel or finger scrolls this far in one event: the scroll bar was dragged. */
const LEAP = 5000;
const PINCH_PAUSE_MS = 150;

export type Fit = "width" | "page";

export interface Point {
  x: number;
  y: number;
}

/** Which pages are on screen, and how large. */
export class Viewport {
  readonly pageSizes = signal<readonly Size[]>([]);
  readonly pane = signal<Size>({ width: innerWidth, height: innerHeight });
  /** Counts the moves that the scrolling element has to follow. */
  readonly jumps = signal(0);
  readonly turns = signal<Turns>(0);
  /** The spot being read: where the last move went, or the reading line after a scroll. */
  readonly focus = signal<Anchor>({ page: 1, depth: 0 });
  readonly #display: ReadonlySignal<Display>;
  readonly #chosenZoom = signal<number | { fit: Fit; page: number } | undefined>(undefined);
  // Neither this nor `focus` is clamped to a draft that has fewer pages, so the place survives it.
  readonly #anchor = signal<Anchor>({ page: 1, depth: TOP_OF_PAGE });
  /** How far the middle of the pane is to the right of the middle of the pages, in pixels at 100%. */
  readonly #sideways = signal(0);
  /** During a pinch the pages are stretched, and drawn again only when it pauses. */
  readonly #zoomBeforePinch = signal<number | undefined>(undefined);
  #pinchPause: ReturnType<typeof setTimeout> | undefined;

  constructor(display: ReadonlySignal<Display>) {
    this.#display = display;
  }

  readonly isContinuous = computed(() => this.#display.value.fullscreen);
  readonly pageCount = computed(() => this.pageSizes.value.length);
  readonly page = computed(() => clamp(this.focus.value.page, 1, this.pageCount.value || Infinity));
  readonly fit = computed(() => (typeof this.#chosenZoom.value === "object" ? this.#chosenZoom.value.fit : undefined));

  readonly #widest = computed(() =>
    this.pageSizes.value.reduce((widest, size) => Math.max(widest, turnSize(size, this.turns.value).width), 1),
  );

  readonly zoom = computed(() => {
    const chosen = this.#chosenZoom.value;
    if (typeof chosen === "number") return chosen;
    const page = chosen && this.pageSizes.value[chosen.page - 1];
    const size = page ? turnSize(page, this.turns.value) : { width: this.#widest.value, height: 1 };
    const room = chosen?.fit === "page" ? this.pane.value : { ...this.pane.value, height: Infinity };
    return Math.min(scaleToFit(size, room) / PIXELS_PER_POINT, chosen ? MAX_ZOOM : MAX_AUTOMATIC_ZOOM);
  });

  readonly boxes = computed(() => {
    // Read so that the end of a pinch wakes whatever draws the pages.
    void this.#zoomBeforePinch.value;
    const scale = this.isContinuous.value ? this.zoom.value * PIXELS_PER_POINT : undefined;
    const pane = this.pane.value;
    return stackPages(this.pageSizes.value, this.turns.value, (size) => scale ?? scaleToFit(size, pane));
  });

  readonly extent = computed(() => extentOf(this.boxes.value));
  readonly #maxScrollTop = computed(() => Math.max(0, this.extent.value.height - this.pane.value.height));
  readonly #excess = computed(() => Math.max(0, this.extent.value.height - MAX_STRIP_HEIGHT));
  /** From the top of the document. The scrolling element's own is less by `skipped`. */
  readonly scrollTop = computed(() =>
    clamp(offsetOf(this.boxes.value, this.#anchor.value), 0, this.#maxScrollTop.value),
  );
  readonly skipped = computed(() => skippedAbove(this.scrollTop.value, this.#maxScrollTop.value, this.#excess.value));
  /** How far the pages stick out on each side of the pane. */
  readonly overhang = computed(() => Math.max(0, this.extent.value.width - this.pane.value.width) / 2);
  readonly scrollLeft = computed(() =>
    clamp(this.overhang.value + this.#sideways.value * this.zoom.value, 0, 2 * this.overhang.value),
  );

  readonly #firstVisible = computed(() => this.#pageAtEdge(0));
  readonly #lastVisible = computed(() => this.#pageAtEdge(this.pane.value.height));

  /** The current page comes first. */
  readonly visible = computed(() => this.#pagesBetween(this.#firstVisible.value, this.#lastVisible.value));
  /** The visible pages and one to each side: all that is ever drawn or kept. */
  readonly nearby = computed(() => [
    ...new Set([
      ...this.visible.value,
      ...this.#pagesBetween(this.#firstVisible.value - 1, this.#lastVisible.value + 1),
    ]),
  ]);

  goTo(wanted: number, depth = TOP_OF_PAGE): void {
    const page = clamp(wanted, 1, this.pageCount.value || Infinity);
    this.#move({ page, depth }, { page, depth: Math.max(0, depth) });
  }

  /** Brings a place into view. A box that is in view already stays where it is, unless it is wanted at the top. */
  show({ page, box }: Place, at?: "top"): void {
    const [size, shown] = [this.pageSizes.value[page - 1], this.boxes.value[page - 1]];
    if (!box || !size || !shown) {
      this.goTo(page);
      return;
    }
    const { x, y, width, height } = scaleBox(turnBox(box, size, this.turns.value), shown.scale);
    const focus = { page, depth: y / shown.outer.height };
    const pane = this.pane.value;
    const fromMiddle = x - shown.outer.width / 2;
    const left = fromMiddle + pane.width / 2 + this.overhang.value - this.scrollLeft.value;
    const inPane = { x: left, y: shown.top + y - this.scrollTop.value, width, height };
    const isInView = !at && this.isContinuous.value && contains({ x: 0, y: 0, ...pane }, inPane, -PAGE_GAP);
    const headroom = clamp((pane.height - height) / 3, PAGE_GAP, at ? PAGE_GAP : Infinity);
    const top = shown.top + y - headroom;
    // Inline the whole page shows, and the spot is kept for fullscreen.
    const anchor = this.isContinuous.value ? anchorAt(this.boxes.value, top) : { page, depth: focus.depth - 0.1 };
    batch(() => {
      if (this.isContinuous.value && (left < 0 || left + width > pane.width))
        this.#sideways.value = (fromMiddle + Math.min(width, pane.width - 2 * PAGE_GAP) / 2) / this.zoom.value;
      this.#move(isInView ? this.#anchor.value : anchor, focus);
    });
  }

  /** Gives a way back to the place that is on screen now. */
  bookmark(): () => void {
    const [anchor, focus] = [this.#anchor.value, this.focus.value];
    return () => this.#move(anchor, focus);
  }

  /** Takes the scrolling element's own offsets. */
  scrolledTo(stripTop: number, left: number): void {
    if (Math.abs(left - this.scrollLeft.value) >= 1)
      this.#sideways.value = (left - this.overhang.value) / this.zoom.value;
    const top = stripTop + this.skipped.value;
    const moved = Math.abs(top - this.scrollTop.value);
    // The echo of our own move must not replace the page that was asked for.
    if (moved < 1) return;
    const max = this.#maxScrollTop.value;
    this.#settleAt(moved > LEAP ? (stripTop * max) / (max - this.#excess.value) : top);
  }

  scrollBy(pixels: number): void {
    this.#settleAt(clamp(this.scrollTop.value + pixels, 0, this.#maxScrollTop.value));
    this.jumps.value++;
  }

  /** Undefined fits the widest page, up to a size that reads well. */
  setZoom(zoom: number | undefined): void {
    // A poster that fits only below the least zoom must not leap up to it.
    this.#chosenZoom.value = zoom && clamp(zoom, Math.min(MIN_ZOOM, this.zoom.value), MAX_ZOOM);
  }

  /** Fits the current page. The zoom then follows the pane, but not the pages that scroll by. */
  fitTo(fit: Fit): void {
    batch(() => {
      this.#chosenZoom.value = { fit, page: this.page.value };
      this.#sideways.value = 0;
      if (fit === "page") this.goTo(this.page.value);
    });
  }

  stepZoom(direction: 1 | -1): void {
    const steps = direction === 1 ? ZOOM_STEPS : ZOOM_STEPS.toReversed();
    const next = steps.find((step) => (step - this.zoom.value) * direction > 0.01);
    if (next) this.setZoom(next);
  }

  /** Zooms so that what was at `from` in the pane is then at `to`. */
  pinch(factor: number, from: Point, to = from): void {
    const middle = this.pane.value.width / 2;
    const held = anchorAt(this.boxes.value, this.scrollTop.value + from.y);
    const heldSideways = (this.scrollLeft.value - this.overhang.value + from.x - middle) / this.zoom.value;
    batch(() => {
      this.#zoomBeforePinch.value ??= this.zoom.value;
      this.setZoom(this.zoom.value * factor);
      this.#sideways.value = heldSideways - (to.x - middle) / this.zoom.value;
      this.#settleAt(offsetOf(this.boxes.value, held) - to.y);
      this.jumps.value++;
    });
    clearTimeout(this.#pinchPause);
    this.#pinchPause = setTimeout(() => {
      this.#zoomBeforePinch.value = undefined;
    }, PINCH_PAUSE_MS);
  }

  rotate(direction: 1 | -1): void {
    batch(() => {
      this.turns.value = ((this.turns.value + direction + 4) % 4) as Turns;
      this.goTo(this.page.value);
    });
  }

  /** How many pixels across to draw a page. */
  pixelWidth(page: number): number {
    const box = this.#sizeToDraw(page);
    const density = Math.max(devicePixelRatio, box.width < OVERSAMPLE_BELOW_WIDTH ? 2 : 1);
    const affordable = Math.min(
      Math.sqrt(MAX_CANVAS_PIXELS / (box.width * box.height)),
      MAX_CANVAS_SIDE / Math.max(box.width, box.height),
    );
    return Math.max(1, Math.floor(box.width * Math.min(density, affordable)));
  }

  #sizeToDraw(page: number): Size {
    const [size, box] = [this.pageSizes.value[page - 1], this.boxes.value[page - 1]];
    if (!size || !box) {
      // Before the first reply nothing is known of the paper.
      const width = this.isContinuous.value ? clamp(innerWidth, 300, 1000) : 300;
      return { width, height: width * Math.SQRT2 };
    }
    const scale = (this.#zoomBeforePinch.value ?? 0) * PIXELS_PER_POINT || box.scale;
    return { width: Math.round(size.width * scale), height: Math.round(size.height * scale) };
  }

  #move(anchor: Anchor, focus: Anchor): void {
    batch(() => {
      this.#anchor.value = anchor;
      this.focus.value = focus;
      this.jumps.value++;
    });
  }

  #settleAt(top: number): void {
    const boxes = this.boxes.value;
    // At either end the reading line moves to the edge, so that the first and last pages are both reached.
    const share = top < 1 ? 0 : top > this.#maxScrollTop.value - 1 ? 1 : READING_LINE;
    batch(() => {
      this.#anchor.value = anchorAt(boxes, top);
      this.focus.value = anchorAt(boxes, top + this.pane.value.height * share);
    });
  }

  #pageAtEdge(below: number): number {
    return this.isContinuous.value ? anchorAt(this.boxes.value, this.scrollTop.value + below).page : this.page.value;
  }

  #pagesBetween(first: number, last: number): number[] {
    const current = this.page.value;
    return Array.from({ length: last - first + 1 }, (_, index) => first + index)
      .filter((page) => page >= 1 && page <= this.pageCount.value)
      .sort((a, b) => Math.abs(a - current) - Math.abs(b - current) || b - a);
  }
}
