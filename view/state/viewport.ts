import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Size } from "../../shared/paper.ts";
import type { Display } from "../host/host.ts";
import {
  type Anchor,
  anchorAt,
  clamp,
  extentOf,
  offsetOf,
  PIXELS_PER_POINT,
  scaleToFit,
  stackPages,
} from "./page-layout.ts";

export const MIN_ZOOM = 0.25;
export const MAX_ZOOM = 4;
const ZOOM_STEPS = [MIN_ZOOM, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, MAX_ZOOM];
/** On a wide screen, a page stretched to the full width is too large to read. */
const MAX_FITTED_ZOOM = 1.25;
/** 32 MB a canvas. Pages this large are at most two to a screen. */
const MAX_CANVAS_PIXELS = 2 ** 23;
const MAX_CANVAS_SIDE = 16_384;
/** Small text reads better scaled down from twice the size than drawn at its own. */
const OVERSAMPLE_BELOW_WIDTH = 500;
/** The current page is the one at this share of the height of the pane. */
const READING_LINE = 0.4;
const TOP_OF_PAGE = -1;

/** Which pages are on screen, and how large. */
export class Viewport {
  readonly pageSizes = signal<readonly Size[]>([]);
  readonly pane = signal<Size>({ width: innerWidth, height: innerHeight });
  /** Counts the moves that the scrolling element has to follow. */
  readonly jumps = signal(0);
  readonly #display: ReadonlySignal<Display>;
  readonly #chosenZoom = signal<number | undefined>(undefined);
  // Neither is clamped when stored, so the place survives a draft that has fewer pages.
  readonly #chosenPage = signal(1);
  readonly #anchor = signal<Anchor>({ page: 1, depth: TOP_OF_PAGE });

  constructor(display: ReadonlySignal<Display>) {
    this.#display = display;
  }

  readonly isContinuous = computed(() => this.#display.value.fullscreen);
  readonly pageCount = computed(() => this.pageSizes.value.length);
  readonly page = computed(() => clamp(this.#chosenPage.value, 1, this.pageCount.value));

  readonly zoom = computed(() => {
    const widest = { width: Math.max(1, ...this.pageSizes.value.map((size) => size.width)), height: 1 };
    const fitted = scaleToFit(widest, { width: this.pane.value.width, height: Infinity }) / PIXELS_PER_POINT;
    return this.#chosenZoom.value ?? Math.min(fitted, MAX_FITTED_ZOOM);
  });

  readonly boxes = computed(() =>
    stackPages(this.pageSizes.value, (size) =>
      this.isContinuous.value ? this.zoom.value * PIXELS_PER_POINT : scaleToFit(size, this.pane.value),
    ),
  );

  readonly extent = computed(() => extentOf(this.boxes.value));
  readonly #maxScrollTop = computed(() => Math.max(0, this.extent.value.height - this.pane.value.height));
  readonly scrollTop = computed(() =>
    clamp(offsetOf(this.boxes.value, this.#anchor.value), 0, this.#maxScrollTop.value),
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

  goTo(page: number, depth = TOP_OF_PAGE): void {
    batch(() => {
      this.#chosenPage.value = clamp(page, 1, this.pageCount.value);
      this.#anchor.value = { page: this.#chosenPage.value, depth };
      this.jumps.value++;
    });
  }

  scrolledTo(top: number): void {
    // The echo of our own move must not replace the page that was asked for.
    if (Math.abs(top - this.scrollTop.value) < 1) return;
    const boxes = this.boxes.value;
    // At either end the reading line moves to the edge, so that the first and last pages are both reached.
    const atEnd = top > this.#maxScrollTop.value - 1;
    const share = top < 1 ? 0 : atEnd ? 1 : READING_LINE;
    batch(() => {
      this.#anchor.value = anchorAt(boxes, top);
      this.#chosenPage.value = anchorAt(boxes, top + this.pane.value.height * share).page;
    });
  }

  /** Undefined fits the width. */
  setZoom(zoom: number | undefined): void {
    this.#chosenZoom.value = zoom && clamp(zoom, MIN_ZOOM, MAX_ZOOM);
  }

  stepZoom(direction: 1 | -1): void {
    const steps = direction === 1 ? ZOOM_STEPS : ZOOM_STEPS.toReversed();
    const next = steps.find((step) => (step - this.zoom.value) * direction > 0.01);
    if (next) this.setZoom(next);
  }

  /** How many pixels across to draw a page. */
  pixelWidth(page: number): number {
    const box: Size = this.boxes.value[page - 1] ?? this.#guessedBox();
    const density = Math.max(devicePixelRatio, box.width < OVERSAMPLE_BELOW_WIDTH ? 2 : 1);
    const affordable = Math.min(
      Math.sqrt(MAX_CANVAS_PIXELS / (box.width * box.height)),
      MAX_CANVAS_SIDE / Math.max(box.width, box.height),
    );
    return Math.max(1, Math.floor(box.width * Math.min(density, affordable)));
  }

  /** Before the first reply nothing is known of the paper. */
  #guessedBox(): Size {
    const width = this.isContinuous.value ? clamp(innerWidth, 300, 1000) : 300;
    return { width, height: width * Math.SQRT2 };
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
