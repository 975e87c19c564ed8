import type { Size } from "../../../shared/paper.ts";

export function create(tag: string, css = "", text = ""): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = css;
  element.textContent = text;
  return element;
}

/** In CSS pixels, with what overflows. */
export function documentSize(): Size {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { width: scrollWidth, height: scrollHeight };
}

export function tidy(text: string | null, maxLength = 120): string {
  return (text ?? "")
    .slice(0, maxLength * 20)
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, maxLength);
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** The text nodes under a root that are printed and pass the test. */
export function* shownTexts(root: Node, pattern = /\S/): Generator<[Text, Element]> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (parent && pattern.test((node as Text).data) && isShown(parent)) yield [node as Text, parent];
  }
}

export function rangeOf(node: Text, start = 0, end = node.length): Range {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

/** Enough for the author to find the element in the source. */
export function selectorOf(element: Element): string {
  const id = element.id && !element.id.startsWith("galley-") ? `#${element.id}` : "";
  const [className] = element.classList;
  return `${element.localName}${id || (className ? `.${className}` : "")}`;
}

export const HEADINGS = "h1, h2, h3, h4, h5, h6";

export function shownHeadings(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(HEADINGS)].filter(
    (heading) => isShown(heading) && heading.offsetHeight > 2 && tidy(heading.textContent) !== "",
  );
}
