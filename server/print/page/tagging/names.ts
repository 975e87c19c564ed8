// What a screen reader would call an element.
import { isShown, tidy } from "../dom.ts";

const MAX_NAME = 2000;

/** The shown elements that a screen reader is not told to pass over. */
export function announced<Found extends Element = HTMLElement>(
  selector: string,
  passes = (_: Found): boolean => true,
): Found[] {
  return [...document.body.querySelectorAll<Found>(selector)].filter(passes).filter((element) => {
    if (element.closest('[aria-hidden="true"]') || element.parentElement?.closest('[role="img"]')) return false;
    const { width, height } = element.getBoundingClientRect();
    return isShown(element) && width + height > 0;
  });
}

export function labelOf(element: Element): string {
  const labellers = (element.ariaLabelledByElements ?? []).map(({ textContent }) => textContent).join(" ");
  const attributes = ["aria-label", "alt", "alttext", "title"].map((name) => element.getAttribute(name));
  const candidates = [labellers, ...attributes, element.querySelector(":scope > title")?.textContent];
  return candidates.map((text) => tidy(text ?? "", MAX_NAME)).find(Boolean) ?? "";
}

export function linkNameOf(link: Element): string {
  const pictures = [...link.querySelectorAll("img, svg, [role=img]")].map(labelOf).join(" ");
  const texts = [link.ariaLabel, link.textContent, pictures, labelOf(link), link.getAttribute("data-galley-text")];
  return texts.map((text) => tidy(text, 300)).find(Boolean) ?? "";
}
