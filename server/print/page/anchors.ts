import type { Place } from "../../check/observations.ts";
import { create } from "./dom.ts";

const names = new WeakMap<Element, string>();

/** Outside the body, so that no selector of the author's sees a change. */
function hiddenLinks(): Element {
  const root = document.documentElement;
  return root.querySelector(":scope > galley-links") ?? root.appendChild(create("galley-links", "display: none"));
}

function giveId(element: Element, fresh: string): string {
  element.id ||= fresh;
  if (document.getElementById(element.id) === element) return element.id;
  // Its id is a duplicate, and a link would lead to the first.
  element.prepend(Object.assign(create("galley-anchor"), { id: fresh }));
  return fresh;
}

/** Makes Chromium record where the element is printed, which it does only for the targets of links. */
export function markElement(element: Element): string {
  let name = names.get(element);
  if (!name) {
    const links = hiddenLinks();
    const link = document.createElement("a");
    link.href = `#${encodeURIComponent(giveId(element, `galley-${links.childNodes.length + 1}`).toWellFormed())}`;
    links.append(link);
    name = link.hash.slice(1);
    names.set(element, name);
  }
  return name;
}

/** A rectangle of the live document, in terms that can be found again in the PDF. */
export function placeOf(element: Element, rect: DOMRect = element.getBoundingClientRect()): Place {
  const sheet = element.closest<HTMLElement>("galley-sheet");
  const origin = (sheet ?? element).getBoundingClientRect();
  const box = { x: rect.x - origin.x, y: rect.y - origin.y, width: rect.width, height: rect.height };
  return sheet ? { ...box, sheet: Number(sheet.dataset.page) } : { ...box, anchor: markElement(element) };
}

/** The place of a whole element that was measured before, which spares a layout for each of many. */
export function wholePlaceOf(element: Element, { width, height }: DOMRect): Place {
  return { x: 0, y: 0, width, height, anchor: markElement(element) };
}
