// Chromium cannot print the page that a link leads to, so the numbers are found in a first print and put in attributes.
import { OWN_STYLE_ATTRIBUTE } from "../../page-api.ts";
import { markElement } from "../anchors.ts";
import { tidy } from "../dom.ts";

export const PAGE_ATTRIBUTE = "data-galley-page";
const TEXT_ATTRIBUTE = "data-galley-text";

const TARGET_PAGE = /target-counter\(\s*attr\(\s*href[^)]*\)\s*,\s*page\s*(?:,\s*decimal\s*)?\)/g;
const TARGET_TEXT = /target-text\(\s*attr\(\s*href[^)]*\)\s*(?:,\s*content\s*)?\)/g;
const LEADER = /content\s*:\s*(?:["']\s*["']\s*)?leader\([^)]*\)/g;

/** True if any style element changed. */
function rewriteStyles(rewrite: (css: string) => string): boolean {
  let changed = false;
  for (const style of document.querySelectorAll(`style:not([${OWN_STYLE_ATTRIBUTE}])`)) {
    const css = rewrite(style.textContent);
    if (css === style.textContent) continue;
    style.textContent = css;
    changed = true;
  }
  return changed;
}

function targetOf(link: HTMLAnchorElement): Element | undefined {
  const written = link.getAttribute("href")?.slice(1) ?? "";
  // Unlike decodeURIComponent, this does not throw on a stray "%".
  const [decoded = ""] = new URLSearchParams(`=${written.replaceAll("+", "%2B")}`).values();
  return document.getElementById(written) ?? document.getElementById(decoded) ?? document.getElementsByName(decoded)[0];
}

function withAttributes(css: string): string {
  if (!css.includes("target-")) return css;
  return css
    .replace(TARGET_PAGE, `attr(${PAGE_ATTRIBUTE})`)
    .replace(TARGET_TEXT, `attr(${TEXT_ATTRIBUTE})`)
    .replace(LEADER, "float: inline-end; content:");
}

/** Makes `target-counter()` and `target-text()` work. Gives the anchors whose pages are needed. */
export function linkPageReferences(hasContents: boolean): string[] {
  const usesTargets = rewriteStyles(withAttributes);
  if (!usesTargets && !hasContents) return [];
  const anchors = new Set<string>();
  for (const link of document.body.querySelectorAll<HTMLAnchorElement>(
    usesTargets ? 'a[href^="#"]' : "galley-toc > a",
  )) {
    const target = targetOf(link);
    if (!target) continue;
    link.dataset.galleyAnchor = markElement(target);
    anchors.add(link.dataset.galleyAnchor);
    link.setAttribute(PAGE_ATTRIBUTE, "0");
    link.setAttribute(TEXT_ATTRIBUTE, tidy(target.textContent, 300));
  }
  return [...anchors];
}

export function setPageNumbers(pages: Record<string, number | undefined>): void {
  for (const link of document.querySelectorAll<HTMLElement>("[data-galley-anchor]")) {
    link.setAttribute(PAGE_ATTRIBUTE, `${pages[link.dataset.galleyAnchor ?? ""] ?? ""}`);
  }
}

export function setPageCount(count: number): void {
  rewriteStyles((css) => css.replace(/counter\(\s*pages\s*\)/g, `"${count}"`));
}
