import type { CutText } from "../../../check/observations.ts";
import { placeOf } from "../anchors.ts";
import { documentSize, isShown, rangeOf, selectorOf, shownTexts, tidy } from "../dom.ts";
import type { ElementSurvey } from "./survey.ts";

const MAX_REPORTED = 200;
/** Text this far before the page is hidden on purpose, for screen readers. */
const HIDING_DISTANCE = 900;
/** Text this large that runs out of its box is an ornament. */
const ORNAMENT_PX = 72;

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
    if (
      overflow !== "visible" &&
      !/^(inline|contents)$/.test(display) &&
      Math.min(box.clientWidth, box.clientHeight) <= 2
    )
      return true;
  }
  return false;
}

function firstCutText(root: Element, frame: Frame): { parent: Element; line: DOMRect; text: string } | undefined {
  for (const [node, parent] of shownTexts(root, /[\p{L}\p{N}]/u)) {
    const line = [...rangeOf(node).getClientRects()].find((rect) => isOutside(rect, frame));
    if (!line || Number.parseFloat(getComputedStyle(parent).fontSize) >= ORNAMENT_PX || isTuckedAway(parent)) continue;
    const text = tidy(node.data.slice(startOfLoss(node, frame) ?? node.length));
    if (/[\p{L}\p{N}]/u.test(text)) return { parent, line, text };
  }
  return undefined;
}

function frameOf(box: HTMLElement): Frame {
  const { left, top, right, bottom } = box.getBoundingClientRect();
  const { overflowX, overflowY } = getComputedStyle(box);
  return { ...OPEN, ...(overflowX !== "visible" && { left, right }), ...(overflowY !== "visible" && { top, bottom }) };
}

function cutByBox(box: HTMLElement): CutText[] {
  const overflows = box.scrollWidth > box.clientWidth + 2 || box.scrollHeight > box.clientHeight + 2;
  if (!overflows || !isShown(box)) return [];
  const isField = box instanceof HTMLTextAreaElement || (box instanceof HTMLInputElement && box.type === "text");
  const text = isField ? tidy(box.value) : firstCutText(box, frameOf(box))?.text;
  if (!text) return [];
  const { textOverflow, webkitLineClamp } = getComputedStyle(box);
  const ellipsis = textOverflow === "ellipsis" || webkitLineClamp !== "none";
  return [{ text, place: placeOf(box), by: { box: selectorOf(box), ellipsis } }];
}

function cutByPage(root: Element, by: "left" | "right" | "bottom", edge: number): CutText[] {
  const cut = firstCutText(root, { ...OPEN, [by]: edge });
  if (!cut) return [];
  // Chromium records no place for an element that starts beyond the page, so the nearest that does not stands in.
  let holder = cut.parent;
  const isOnPage = ({ left, top }: DOMRect): boolean =>
    left >= 0 && left < innerWidth && (by !== "bottom" || top < edge);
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
  const spillsLeft = isTooWide && getComputedStyle(body).direction === "rtl";
  return [
    ...(isTooWide ? cutByPage(body, "right", innerWidth) : []),
    ...(spillsLeft ? [body] : leftward).flatMap((element) => cutByPage(element, "left", 0)),
    ...fixed.flatMap((element) => cutByPage(element, "bottom", innerHeight)),
  ];
}
