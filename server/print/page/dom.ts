import type { Size } from "../../../shared/paper.ts";

export function create(tag: string, css = "", text = ""): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = css;
  element.textContent = text;
  return element;
}

export function important(declarations: string): string {
  return declarations.replace(/;|$/g, " !important;");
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

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLInputElement) return /^(text|email|url|tel|number|search)$/.test(element.type);
  return element instanceof HTMLTextAreaElement;
}

/** Whether it sets its children in columns. */
export function isSideBySide(container: Element): boolean {
  const { display, flexDirection, gridTemplateColumns } = getComputedStyle(container);
  if (display.endsWith("grid")) return gridTemplateColumns.includes(" ");
  return display.endsWith("flex") ? flexDirection.startsWith("row") : display === "table-row";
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

/** A control named "id" or "children" hides that property of its form. On paper it needs no form, so it is detached. */
export function unshadowForms(root: Element): void {
  for (const control of root.querySelectorAll("form :is(input, select, textarea, button, fieldset, output)")) {
    const names = [control.id, control.getAttribute("name") ?? ""];
    if (names.some((name) => name in HTMLElement.prototype)) control.setAttribute("form", "");
  }
}

export function hasContent(element: Element): boolean {
  return /\S/.test(element.textContent) || element.matches("img, svg, canvas, :has(img, svg, canvas)");
}

export const FORCED_BREAK = /^(page|left|right|recto|verso)$/;

export const HEADINGS = "h1, h2, h3, h4, h5, h6";

export function showsText(block: HTMLElement): boolean {
  return isShown(block) && block.offsetHeight > 2 && tidy(block.textContent) !== "";
}

export function shownHeadings(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(HEADINGS)].filter(showsText);
}
