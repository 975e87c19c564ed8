import type { Box } from "./findings.ts";

export function rightOf(box: Box): number {
  return box.x + box.width;
}

export function bottomOf(box: Box): number {
  return box.y + box.height;
}

export function boxBetween(left: number, top: number, right: number, bottom: number): Box {
  return { x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
}

export function areaOf(box: Box): number {
  return box.width * box.height;
}

/** Empty if the two do not meet. */
export function intersection(a: Box, b: Box): Box {
  return boxBetween(
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
    Math.min(rightOf(a), rightOf(b)),
    Math.min(bottomOf(a), bottomOf(b)),
  );
}

export function union(a: Box, b: Box): Box {
  return boxBetween(
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(rightOf(a), rightOf(b)),
    Math.max(bottomOf(a), bottomOf(b)),
  );
}

export function touches(a: Box, b: Box): boolean {
  return a.x < rightOf(b) && b.x < rightOf(a) && a.y < bottomOf(b) && b.y < bottomOf(a);
}

/** Negative if they overlap. */
export function gapBetween(a: Box, b: Box): number {
  return Math.max(a.x - rightOf(b), b.x - rightOf(a), a.y - bottomOf(b), b.y - bottomOf(a));
}

export function contains(outer: Box, inner: Box, slack = 0): boolean {
  return (
    inner.x >= outer.x - slack &&
    inner.y >= outer.y - slack &&
    rightOf(inner) <= rightOf(outer) + slack &&
    bottomOf(inner) <= bottomOf(outer) + slack
  );
}

export function isSameBox(a: Box, b: Box, slack: number): boolean {
  return contains(a, b, slack) && contains(b, a, slack);
}

export function roundBox({ x, y, width, height }: Box): Box {
  const round = (value: number): number => Math.round(value * 10) / 10;
  return { x: round(x), y: round(y), width: round(width), height: round(height) };
}
