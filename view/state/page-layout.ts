// Where pages lie on screen. Pure geometry: sizes come in points and go out in CSS pixels.
import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import type { PageSizes } from "../../shared/tools/view.ts";

export const PAGE_GAP = 12;
export const PIXELS_PER_POINT = 96 / 72;
/** Browsers cut an element off at 17 or 33 million pixels, and lose precision before that. */
export const MAX_STRIP_HEIGHT = 8_000_000;
const STRIP_STRETCHES = 2000;

/** Quarter turns clockwise, by the viewer: the file is not changed. */
export type Turns = 0 | 1 | 2 | 3;

/** `width` and `height` are those of the page before the viewer turns it. */
export interface PageBox extends Size {
  page: number;
  top: number;
  /** CSS pixels in a point. */
  scale: number;
  /** The room that it takes once turned. */
  outer: Size;
}

/** A spot in the document that survives a change of zoom or paper. */
export interface Anchor {
  page: number;
  /** How far down the page, as a share of its height. */
  depth: number;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function eachPageSize(runs: PageSizes): Size[] {
  return runs.flatMap(({ count, width, height }) => Array<Size>(count).fill({ width, height }));
}

export function turnSize(size: Size, turns: number): Size {
  return turns % 2 === 0 ? size : { width: size.height, height: size.width };
}

/** Where a box on a page of this size lies once the page is turned. */
export function turnBox(box: Box, page: Size, turns: number): Box {
  if (turns % 4 === 0) return box;
  const turned = { x: page.height - box.y - box.height, y: box.x, width: box.height, height: box.width };
  return turnBox(turned, turnSize(page, 1), turns - 1);
}

export function scaleBox({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}

/** The style that lays an element over a box of its page. */
export function boxStyle(box: Box, scale: number): Record<"left" | "top" | "width" | "height", string> {
  const { x, y, width, height } = scaleBox(box, scale);
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}

/** The scale at which a page and the gap around it just fit the pane. */
export function scaleToFit(page: Size, pane: Size): number {
  const fit = Math.min((pane.width - 2 * PAGE_GAP) / page.width, (pane.height - 2 * PAGE_GAP) / page.height);
  return Math.max(fit, 0.001);
}

export function stackPages(sizes: readonly Size[], turns: Turns, scaleOf: (size: Size) => number): PageBox[] {
  let top = PAGE_GAP;
  return sizes.map((size, index) => {
    const scale = scaleOf(turnSize(size, turns));
    const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
    const box = { page: index + 1, top, scale, width, height, outer: turnSize({ width, height }, turns) };
    top += box.outer.height + PAGE_GAP;
    return box;
  });
}

export function extentOf(boxes: readonly PageBox[]): Size {
  const last = boxes.at(-1);
  return {
    width: boxes.reduce((widest, box) => Math.max(widest, box.outer.width), 0) + 2 * PAGE_GAP,
    height: last ? last.top + last.outer.height + PAGE_GAP : 0,
  };
}

/** A gap belongs to the page below it. */
export function anchorAt(boxes: readonly PageBox[], y: number): Anchor {
  let [low, high] = [0, boxes.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    const { top, outer } = boxes[middle] as PageBox;
    if (y < top + outer.height) high = middle;
    else low = middle + 1;
  }
  const box = boxes[low];
  return box ? { page: box.page, depth: (y - box.top) / box.outer.height } : { page: 1, depth: 0 };
}

export function offsetOf(boxes: readonly PageBox[], { page, depth }: Anchor): number {
  const box = boxes[page - 1] ?? boxes.at(-1);
  return box ? box.top + Math.max(-PAGE_GAP, depth * box.outer.height) : 0;
}

/**
 * How much of a document that is taller than its strip is left out above the pane. It changes in steps, so that
 * between them the wheel moves the pages by as much as ever, while the scroll bar still spans the whole.
 */
export function skippedAbove(top: number, maxTop: number, excess: number): number {
  if (excess <= 0) return 0;
  const stretch = Math.min(Math.floor((top / maxTop) * STRIP_STRETCHES), STRIP_STRETCHES - 1);
  return Math.round((stretch / (STRIP_STRETCHES - 1)) * excess);
}
