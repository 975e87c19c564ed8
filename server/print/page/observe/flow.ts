// What can go wrong where a page ends, or at its side.
import type { Heading, Overflow, SplittableRow } from "../../../check/observations.ts";
import { placeOf, wholePlaceOf } from "../anchors.ts";
import { HEADINGS, isShown, selectorOf, shownHeadings, tidy } from "../dom.ts";
import { isLayoutRow } from "../keep-together.ts";
import { nextInFlow } from "./survey.ts";

const MAX_MARKED = 2000;

function hasContent(element: Element): boolean {
  return /\S/.test(element.textContent) || element.matches("img, svg, canvas, :has(img, svg, canvas)");
}

/** A heading introduces what follows it, unless that is a heading of its own rank or higher, or another part. */
function introducesContent(heading: HTMLElement): boolean {
  let next = nextInFlow(heading);
  while (next && !hasContent(next)) next = nextInFlow(next);
  if (!next || heading.closest("header, footer, hgroup, td, th, li, figure")?.contains(next) === false) return false;
  const opener = next.matches(HEADINGS) ? next : next.querySelector(HEADINGS);
  const opensWithHeading = opener !== null && tidy(next.textContent, 20).startsWith(tidy(opener.textContent, 20));
  return !(opensWithHeading && opener.localName <= heading.localName);
}

export function findHeadings(): Heading[] {
  // Marking changes the document, so all the reading comes first.
  return shownHeadings()
    .slice(0, MAX_MARKED)
    .map((heading) => ({
      heading,
      rect: heading.getBoundingClientRect(),
      text: tidy(heading.textContent),
      introducesContent: introducesContent(heading),
    }))
    .map(({ heading, rect, ...facts }) => ({ ...facts, place: wholePlaceOf(heading, rect) }));
}

export function findSplittableRows(): SplittableRow[] {
  const canSplit = (row: HTMLTableRowElement): boolean => {
    if (!row.hasAttribute("data-galley-tall") && getComputedStyle(row).breakInside !== "auto") return false;
    const hasSeveralLines = row.offsetHeight > 2.4 * Number.parseFloat(getComputedStyle(row).fontSize);
    return hasSeveralLines && !isLayoutRow(row);
  };
  return [...document.querySelectorAll("tr")]
    .filter(canSplit)
    .slice(0, MAX_MARKED)
    .map((row) => ({ row, rect: row.getBoundingClientRect(), text: tidy(row.innerText) }))
    .map(({ row, rect, text }) => ({
      text,
      isTallerThanPage: rect.height > 0.9 * innerHeight,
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
