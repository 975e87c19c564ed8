import { FORCED_BREAK, hasContent } from "./dom.ts";

/** Short, and ending neither as a sentence nor in an amount. */
const TITLE_LIKE = /^[^\n]{2,70}(?<![.!,€]|\d[.,]\d{2,3})$/;

function isBold(element: Element): boolean {
  return Number(getComputedStyle(element).fontWeight) >= 600;
}

/** A short bold line over plainer text in the same section is a heading, whatever its tag. */
function actsAsHeading(block: HTMLElement): boolean {
  const next = block.nextElementSibling;
  if (!next || block.childElementCount > 1 || block.firstElementChild?.firstElementChild) return false;
  const text = block.textContent.trim();
  if (!TITLE_LIKE.test(text) || block.closest("td, th, header, footer")) return false;
  const inner = block.firstElementChild;
  if (!isBold(inner?.textContent.trim() === text ? inner : block) || isBold(next)) return false;
  const { position, breakAfter } = getComputedStyle(block);
  const endsPage = [breakAfter, getComputedStyle(next).breakBefore].some((value) => FORCED_BREAK.test(value));
  return position === "static" && !endsPage && hasContent(next);
}

export function findBoldTitles(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>("div, p, dt")].filter(actsAsHeading);
}
