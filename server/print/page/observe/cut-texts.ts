import type { Side } from "../../../../shared/paper.ts";
import type { CutText } from "../../../check/observations.ts";
import { placeOf } from "../anchors.ts";
import { documentSize, isShown, isTextField, rangeOf, selectorOf, shownTexts, tidy } from "../dom.ts";
import { type ElementSurvey, PAINT_CONTAINMENT } from "./survey.ts";

const MAX_REPORTED = 200;
/** Text this far before the page is hidden on purpose, for screen readers. */
const HIDING_DISTANCE = 900;
const ORNAMENT_PX = 72;
const ORNAMENT_ALPHA = 0.35;
const WORDY = /[\p{L}\p{N}]/u;

interface Frame {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const OPEN: Frame = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** A line's box is taller than its letters, so a little of it may be outside. */
function isOutside(line: DOMRect, frame: Frame): boolean {
  const lostAcross = Math.max(frame.left - line.left, line.right - frame.right);
  const lostDown = Math.max(frame.top - line.top, line.bottom - frame.bottom);
  const isPutAway = Math.min(line.right, line.bottom) < -HIDING_DISTANCE;
  return line.width > 0 && line.height > 2 && !isPutAway && (lostAcross > 3 || lostDown > 0.35 * line.height);
}

/** Where the first word that is not whole starts. Undefined if only the space at a line's end is outside. */
function startOfLoss(node: Text, frame: Frame): number | undefined {
  let [low, high] = [0, node.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const isLost = [...rangeOf(node, 0, middle + 1).getClientRects()].some((line) => isOutside(line, frame));
    if (isLost) high = middle;
    else low = middle + 1;
  }
  // Preserved spaces hang past the end of a line that wraps.
  const isHangingSpace =
    /\s/.test(node.data[low] ?? "") && getComputedStyle(node.parentElement ?? document.body).whiteSpace === "pre-wrap";
  return isHangingSpace ? undefined : node.data.slice(0, low + 1).search(/\S{0,40}$/);
}

/** In a box with no room at all, as text for screen readers and folded panels are. */
function isTuckedAway(element: Element): boolean {
  for (let box: Element | null = element; box; box = box.parentElement) {
    const { overflow, display } = getComputedStyle(box);
    const clips = overflow !== "visible" && !/^(inline|contents)$/.test(display);
    if (clips && Math.min(box.clientWidth, box.clientHeight) <= 2) return true;
  }
  return false;
}

/** A watermark or a giant numeral, which is meant to run out of its box. */
function isOrnament(node: Text, parent: Element): boolean {
  const { fontSize, color } = getComputedStyle(parent);
  let alpha = Number(/^rgba\(.*, ([\d.]+)\)$/.exec(color)?.[1] ?? 1);
  let isInFlow = true;
  for (let box: Element | null = parent; box; box = box.parentElement) {
    const { opacity, position } = getComputedStyle(box);
    alpha *= Number(opacity);
    if (position === "absolute" || position === "fixed") isInFlow = false;
  }
  const isGiant = Number.parseFloat(fontSize) >= ORNAMENT_PX;
  return isInFlow ? isGiant && node.data.trim().length <= 3 : isGiant || alpha < ORNAMENT_ALPHA;
}

function firstCutText(root: Element, frame: Frame): { parent: Element; line: DOMRect; text: string } | undefined {
  for (const [node, parent] of shownTexts(root, WORDY)) {
    const line = [...rangeOf(node).getClientRects()].find((rect) => isOutside(rect, frame));
    if (!line || isOrnament(node, parent) || isTuckedAway(parent)) continue;
    const text = tidy(node.data.slice(startOfLoss(node, frame) ?? node.length));
    if (WORDY.test(text)) return { parent, line, text };
  }
  return undefined;
}

/** The frame that `clip-path: inset()` leaves of a box. */
function insetFrame(box: DOMRect, clipPath: string): Frame {
  const [top = "0", right = top, bottom = top, left = right] = clipPath.split("round")[0]?.match(/-?[\d.]+%?/g) ?? [];
  const pixels = (inset: string, extent: number): number =>
    Number.parseFloat(inset) * (inset.endsWith("%") ? extent / 100 : 1);
  return {
    left: box.left + pixels(left, box.width),
    top: box.top + pixels(top, box.height),
    right: box.right - pixels(right, box.width),
    bottom: box.bottom - pixels(bottom, box.height),
  };
}

function overflows(box: HTMLElement, { left, top }: DOMRect): boolean {
  if (box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2) return true;
  // What lies before the box's start cannot be scrolled to, so it is not in those sizes.
  const contents = new Range();
  contents.selectNodeContents(box);
  const reach = contents.getBoundingClientRect();
  return reach.width > 0 && (reach.left < left - 2 || reach.top < top - 2);
}

/** Undefined where the box hides nothing. */
function frameOf(box: Element): Frame | undefined {
  const { overflowX, overflowY, clipPath, contain } = getComputedStyle(box);
  const rect = box.getBoundingClientRect();
  if (clipPath.startsWith("inset(")) {
    const frame = insetFrame(rect, clipPath);
    const isFoldedUp = Math.min(frame.right - frame.left, frame.bottom - frame.top) <= 2;
    return isFoldedUp ? undefined : frame;
  }
  if (box instanceof HTMLElement && !overflows(box, rect)) return undefined;
  const { left, top, right, bottom } = rect;
  if (PAINT_CONTAINMENT.test(contain)) return { left, top, right, bottom };
  return { ...OPEN, ...(overflowX !== "visible" && { left, right }), ...(overflowY !== "visible" && { top, bottom }) };
}

function cutByBox(box: Element): CutText[] {
  const frame = frameOf(box);
  if (!frame || !isShown(box)) return [];
  const cut = isTextField(box) ? { text: tidy(box.value), line: undefined } : firstCutText(box, frame);
  if (!cut?.text) return [];
  const { textOverflow, webkitLineClamp } = getComputedStyle(box);
  const ellipsis = textOverflow === "ellipsis" || webkitLineClamp !== "none";
  const isDrawing = box instanceof SVGElement;
  const place = placeOf(box, isDrawing ? cut.line : undefined);
  return [{ text: cut.text, place, by: { box: selectorOf(box), ellipsis, isDrawing } }];
}

function cutByPage(root: Element, by: Side, edge: number): CutText[] {
  const cut = firstCutText(root, { ...OPEN, [by]: edge });
  if (!cut) return [];
  // Chromium records no place for an element that starts beyond the page, so the nearest that does not stands in.
  let holder = cut.parent;
  const isOnPage = ({ left, top }: DOMRect): boolean =>
    left >= 0 && left < innerWidth && top >= 0 && (by !== "bottom" || top < edge);
  while (holder.parentElement && !isOnPage(holder.getBoundingClientRect())) holder = holder.parentElement;
  return [{ text: cut.text, place: placeOf(holder, cut.line), by }];
}

export function findTextsCutByBoxes({ clipping }: ElementSurvey): CutText[] {
  const found: CutText[] = [];
  for (const box of clipping) if (found.length < MAX_REPORTED) found.push(...cutByBox(box));
  return found;
}

export function findTextsCutByPage({ displaced, fixed }: ElementSurvey): CutText[] {
  const { body } = document;
  const isTooWide = documentSize().width > innerWidth + 2;
  const leftward = displaced.filter((element) => element.getBoundingClientRect().left < -3).slice(0, MAX_REPORTED);
  // A link that skips to the content waits above the page on purpose.
  const upward = displaced
    .filter((element) => element.getBoundingClientRect().top < -3 && !element.matches('a[href^="#"]'))
    .slice(0, MAX_REPORTED);
  const spillsLeft = isTooWide && getComputedStyle(body).direction === "rtl";
  return [
    ...(isTooWide ? cutByPage(body, "right", innerWidth) : []),
    ...(spillsLeft ? [body] : leftward).flatMap((element) => cutByPage(element, "left", 0)),
    ...upward.flatMap((element) => cutByPage(element, "top", 0)),
    ...fixed.flatMap((element) => cutByPage(element, "bottom", innerHeight)),
  ];
}
