import { pxToMm } from "../../../../shared/lengths.ts";
import { mapSides } from "../../../../shared/paper.ts";
import type { AuthorMargins, AuthorPage } from "../../page-api.ts";
import { create, isShown } from "../dom.ts";

/** Lets the browser work out the cascade, units, `calc()` and variables. */
function marginsOf(rules: CSSPageRule[]): AuthorMargins {
  if (rules.length === 0) return mapSides(() => undefined);
  const declarations = rules.map((rule) => rule.style.cssText).join(" ");
  const probe = create("galley-probe", `margin: auto; ${declarations} display: none !important`);
  const computed = document.documentElement.appendChild(probe).computedStyleMap();
  const margins = mapSides((side) => {
    const margin = computed.get(`margin-${side}`);
    if (!(margin instanceof CSSUnitValue)) return undefined;
    return margin.unit === "percent" ? { percent: margin.value } : pxToMm(margin.value);
  });
  probe.remove();
  return margins;
}

/** The name of the page that the first content asks for. */
function firstPageName(): string | undefined {
  let name: string | undefined;
  for (let element: Element | undefined = document.body; element; element = [...element.children].find(isShown)) {
    const { page } = getComputedStyle(element);
    if (page !== "auto") name = page;
  }
  return name;
}

export function readAuthorPage(rules: CSSRule[]): AuthorPage {
  const pageRules = rules.filter((rule) => rule instanceof CSSPageRule);
  const selected = (...selectors: (string | undefined)[]): CSSPageRule[] =>
    selectors.flatMap((selector) => pageRules.filter((rule) => rule.selectorText === selector));
  const plain = selected("");
  const name = pageRules.length > plain.length ? firstPageName() : undefined;
  return {
    size: plain.map((rule) => rule.style.getPropertyValue("size")).findLast(Boolean),
    margins: marginsOf(plain),
    firstMargins: marginsOf(selected("", ":right", ":first", name, name && `${name}:first`)),
  };
}
