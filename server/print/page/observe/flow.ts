// What can go wrong where a page ends, or at its side.
import type { Heading, Overflow, SplittableRow } from "../../../check/observations.ts";
import { placeOf, wholePlaceOf } from "../anchors.ts";
import { HEADINGS, hasContent, isShown, selectorOf, showsText, tidy } from "../dom.ts";
import { isLayoutRow, PAGE_SHARE } from "../keep-together.ts";
import { type ElementSurvey, nextInFlow } from "./survey.ts";

const MAX_MARKED = 2000;
const TWO_LINES_EM = 2.4;
/** Only those of a table that has a body and columns. A wrapper table's head is a page header. */
const TABLE_OPENERS = "thead:has(> tr > * + *):has(~ tbody > tr)";

/** A heading introduces what follows it, unless that is a heading of its own rank or higher, or another part. */
function introducesContent(heading: HTMLElement): boolean {
  let next = nextInFlow(heading);
  while (next && !hasContent(next)) next = nextInFlow(next);
  if (!next || heading.closest("header, footer, hgroup, td, th, li, figure")?.contains(next) === false) return false;
  const opener = next.matches(HEADINGS) ? next : next.querySelector(HEADINGS);
  const opensWithHeading = opener !== null && tidy(next.textContent, 20).startsWith(tidy(opener.textContent, 20));
  return !(opensWithHeading && opener.localName <= heading.localName);
}

/** Headings, and what else is no use without what follows it: table heads and bold titles. */
export function findHeadings(): Heading[] {
  const isTrueHeading = (block: Element): boolean => block.matches(HEADINGS);
  // Marking changes the document, so all the reading comes first.
  return [...document.querySelectorAll<HTMLElement>(`${HEADINGS}, ${TABLE_OPENERS}, [data-galley-title]`)]
    .filter(showsText)
    .slice(0, MAX_MARKED)
    .map((heading) => ({
      heading,
      rect: heading.getBoundingClientRect(),
      text: tidy(heading.innerText),
      introducesContent: !isTrueHeading(heading) || introducesContent(heading),
    }))
    .map(({ heading, rect, ...facts }) => ({ ...facts, place: wholePlaceOf(heading, rect) }));
}

function canSplit(row: HTMLElement): boolean {
  const style = getComputedStyle(row);
  if (!row.hasAttribute("data-galley-tall") && style.breakInside !== "auto") return false;
  const hasSeveralLines = row.offsetHeight > TWO_LINES_EM * Number.parseFloat(style.fontSize);
  return hasSeveralLines && !isLayoutRow(row);
}

/** One of a series of like boxes, ruled off from each other, each with three or more cells side by side. */
function isRuledRow(row: HTMLElement): boolean {
  const { firstElementChild: first, lastElementChild: last, childElementCount, className } = row;
  const isAlike = (other: Element | null): boolean =>
    other?.className === className && other.childElementCount === childElementCount;
  if (!first || !last || childElementCount < 3) return false;
  if (!isAlike(row.previousElementSibling) && !isAlike(row.nextElementSibling)) return false;
  const { borderTopWidth, borderBottomWidth } = getComputedStyle(row);
  if (borderTopWidth === "0px" && borderBottomWidth === "0px") return false;
  const [start, end] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
  return end.top < start.bottom && start.top < end.bottom;
}

export function findSplittableRows({ cssRows, flexible }: ElementSurvey): SplittableRow[] {
  // A CSS table is as often a way to set two long columns side by side.
  const records = cssRows.filter(({ parentElement }) => (parentElement?.childElementCount ?? 0) > 2);
  return [...document.querySelectorAll("tr"), ...records, ...flexible.filter(isRuledRow)]
    .filter(canSplit)
    .slice(0, MAX_MARKED)
    .map((row) => ({ row, rect: row.getBoundingClientRect(), text: tidy(row.innerText) }))
    .map(({ row, rect, text }) => ({
      text,
      isTallerThanPage: rect.height > PAGE_SHARE.block * innerHeight,
      place: wholePlaceOf(row, rect),
    }));
}

/** The outermost element that is too wide in itself, rather than through what it holds. */
export function findWidest(): Overflow["widest"] {
  const isRightToLeft = getComputedStyle(document.body).direction === "rtl";
  const reachOf = (element: Element): number => {
    const { left, right } = element.getBoundingClientRect();
    const overflow = getComputedStyle(element).overflowX === "visible" ? element.scrollWidth - element.clientWidth : 0;
    return (isRightToLeft ? innerWidth - left : right) + overflow;
  };
  let widest: Element = document.body;
  while (widest === document.body || widest.scrollWidth > widest.clientWidth + 2) {
    const reaches = [...widest.children].filter(isShown).map((child) => ({ child, reach: reachOf(child) }));
    const [furthest] = reaches.sort((a, b) => b.reach - a.reach);
    if (!furthest || furthest.reach <= innerWidth + 1) break;
    widest = furthest.child;
  }
  return { selector: selectorOf(widest), text: tidy((widest as HTMLElement).innerText ?? ""), place: placeOf(widest) };
}
