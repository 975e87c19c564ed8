// Where pages lie on screen. Pure geometry: sizes come in points and go out in CSS pixels.
import type { Size } from "../../shared/paper.ts";
import type { PageSizes } from "../../shared/tools/view.ts";

export const PAGE_GAP = 12;
export const PIXELS_PER_POINT = 96 / 72;

export interface PageBox extends Size {
  page: number;
  top: number;
  /** CSS pixels in a point. */
  scale: number;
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

/** The scale at which a page and the gap around it just fit the pane. */
export function scaleToFit(page: Size, pane: Size): number {
  const fit = Math.min((pane.width - 2 * PAGE_GAP) / page.width, (pane.height - 2 * PAGE_GAP) / page.height);
  return Math.max(fit, 0.001);
}

export function stackPages(sizes: readonly Size[], scaleOf: (size: Size) => number): PageBox[] {
  let top = PAGE_GAP;
  return sizes.map((size, index) => {
    const scale = scaleOf(size);
    const box = {
      page: index + 1,
      top,
      scale,
      width: Math.round(size.width * scale),
      height: Math.round(size.height * scale),
    };
    top += box.height + PAGE_GAP;
    return box;
  });
}

export function extentOf(boxes: readonly PageBox[]): Size {
  const last = boxes.at(-1);
  return {
    width: Math.max(0, ...boxes.map((box) => box.width)) + 2 * PAGE_GAP,
    height: last ? last.top + last.height + PAGE_GAP : 0,
  };
}

/** A gap belongs to the page below it. */
export function anchorAt(boxes: readonly PageBox[], y: number): Anchor {
  const box = boxes.find(({ top, height }) => y < top + height) ?? boxes.at(-1);
  return box ? { page: box.page, depth: (y - box.top) / box.height } : { page: 1, depth: 0 };
}

export function offsetOf(boxes: readonly PageBox[], { page, depth }: Anchor): number {
  const box = boxes[page - 1] ?? boxes.at(-1);
  if (!box) return 0;
  return box.top + (depth < 0 ? Math.max(-PAGE_GAP, depth * box.height) : depth * box.height);
}
