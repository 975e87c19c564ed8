import { create } from "../dom.ts";
import { addOwnRule, ownPageStyles } from "../own-rules.ts";

function hasBackground(element: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  return backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
}

function paintsPage(rule: CSSRule): boolean {
  return rule instanceof CSSPageRule && rule.style.cssText.includes("background");
}

export function hasSheetBackground(authorRules: CSSRule[]): boolean {
  if ([document.documentElement, document.body].some(hasBackground) || authorRules.some(paintsPage)) return true;
  return ownPageStyles().some(({ cssText }) => cssText.includes("background"));
}

/** A page's background may be an image but not a gradient, so the gradient goes into an SVG. */
function asImage(background: string): string {
  const fill = new XMLSerializer().serializeToString(create("div", `height: 100%; background: ${background}`));
  const svg = `<svg xmlns="http://www.w3.org/2000/svg"><foreignObject width="100%" height="100%">${fill}</foreignObject></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

/**
 * Chromium paints the document's background only inside the margins. This carries it to the edges of the sheet.
 * True if it is a gradient, which the page rules must then size.
 */
export function fillSheet(rules: CSSRule[]): boolean {
  const owner = [document.documentElement, document.body].find(hasBackground);
  if (!owner || rules.some(paintsPage)) return false;
  const { backgroundColor, backgroundImage, background } = getComputedStyle(owner);
  if (backgroundColor === "rgb(255, 255, 255)" && backgroundImage === "none") return false;

  const page = addOwnRule("@page");
  // Page numbers in the margin must stay readable on it.
  page.setProperty("color", getComputedStyle(document.body).color);
  page.setProperty("background-color", backgroundColor);
  // A picture is placed for the body, so it stays there. A gradient moves, or it would show a seam at the margins.
  if (backgroundImage === "none" || backgroundImage.includes("url(")) return false;
  page.setProperty("background-image", asImage(background));
  // A root with no background at all would take over the body's.
  const isBodyPaintedToo = owner !== document.body && hasBackground(document.body);
  addOwnRule(owner.localName).setProperty(
    "background",
    isBodyPaintedToo ? "linear-gradient(#0000, #0000)" : "none",
    "important",
  );
  return true;
}
