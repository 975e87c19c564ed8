import { SIDES, type Sides } from "../../../../shared/paper.ts";
import { create, rangeOf, shownTexts, unshadowForms } from "../dom.ts";

export interface PagePosition {
  number: number;
  count: number;
}

const IMPORT = /@import\s+(?:url\([^)]*\)|"[^"]*"|'[^']*')[^;]*;/g;
const ROOT_SELECTOR = /(^|[{},])\s*(?:html|body|:root)(?=[\s,>.#[:][^;{}]*\{|\{)/g;

/** A band's own CSS applies to the band alone. What it says of `body` is meant for the band. */
function confine(style: HTMLStyleElement): void {
  const css = style.textContent;
  const scoped = css.replace(IMPORT, "").replace(ROOT_SELECTOR, "$1:scope");
  style.textContent = `${css.match(IMPORT)?.join("") ?? ""} @scope { ${scoped} }`;
}

/** Parsed as a fragment, a whole HTML document loses its `html` and `body` tags. The band stands in for them. */
function adoptRootAttributes(band: HTMLElement, html: string): void {
  if (!/<(?:html|body)\s/i.test(html)) return;
  const { documentElement, body } = new DOMParser().parseFromString(html, "text/html");
  for (const root of [documentElement, body]) {
    band.style.cssText += root.style.cssText;
    band.classList.add(...root.classList);
    if (root.dir) band.dir = root.dir;
    if (root.lang) band.lang = root.lang;
  }
}

/** One page's header or footer. It lives in the body, so it has the body's fonts and styles. */
export function createBand(html: string, { number, count }: PagePosition, margins: Sides<number>): HTMLElement {
  const band = create("galley-band", "display: flow-root");
  adoptRootAttributes(band, html);
  band.style.cssText += "position: absolute; contain: layout; box-sizing: border-box; margin: 0; height: auto";
  for (const side of SIDES) band.style.setProperty(`--page-margin-${side}`, `${margins[side]}px`);
  band.innerHTML = html;
  unshadowForms(band);
  for (const style of band.querySelectorAll<HTMLStyleElement>("style:not(svg *)")) {
    confine(style);
    band.append(style);
  }
  const shows = { first: number === 1, last: number === count, "not-first": number > 1, "not-last": number < count };
  for (const element of band.querySelectorAll<HTMLElement>("[data-pages]")) {
    const conditions = (element.dataset.pages ?? "").trim().split(/\s+/) as (keyof typeof shows)[];
    if (conditions.some((condition) => shows[condition] === false)) element.remove();
  }
  for (const [name, value] of Object.entries({ pageNumber: number, totalPages: count })) {
    for (const element of band.querySelectorAll(`.${name}`)) element.textContent = `${value}`;
  }
  return band;
}

/** From the band's own top: how far its content reaches, with what is positioned or overflows. */
export function extentOf(band: HTMLElement): { top: number; height: number } {
  const own = band.getBoundingClientRect();
  const positioned = [...band.querySelectorAll("*")]
    .filter((element) => element.checkVisibility() && /absolute|fixed/.test(getComputedStyle(element).position))
    .map((element) => element.getBoundingClientRect());
  const textBottoms = [...shownTexts(band)].map(([text]) => rangeOf(text).getBoundingClientRect().bottom);
  const top = Math.min(own.top, ...positioned.map((rect) => rect.top));
  const bottom = Math.max(own.bottom, ...positioned.map((rect) => rect.bottom), ...textBottoms);
  return { top: top - own.top, height: bottom - top };
}
