import { pxToMm } from "../../../shared/lengths.ts";
import { mapSides } from "../../../shared/paper.ts";
import type { AuthorPage } from "../page-api.ts";

/** Folds rules into one declaration, as the cascade would. */
function cascade(rules: CSSPageRule[]): string {
  return rules.map((rule) => rule.style.cssText).join(" ");
}

/** Lets the browser work out units, `calc()` and variables. */
function resolveMargins(declarations: string): AuthorPage["margins"] {
  const probe = document.createElement("galley-probe");
  probe.style.cssText = `margin: auto; ${declarations}; display: none !important`;
  document.documentElement.append(probe);
  const computed = probe.computedStyleMap();
  const margins = mapSides((side) => {
    const margin = computed.get(`margin-${side}`);
    if (margin instanceof CSSUnitValue) {
      return margin.unit === "percent" ? { percent: margin.value } : pxToMm(margin.value);
    }
    return undefined;
  });
  probe.remove();
  return margins;
}

/** What the document's own `@page` rules ask for on an ordinary page. */
export function readAuthorPage(rules: CSSRule[]): AuthorPage {
  const plain = rules.filter((rule): rule is CSSPageRule => rule instanceof CSSPageRule && rule.selectorText === "");
  return {
    size: plain.map((rule) => rule.style.getPropertyValue("size")).findLast(Boolean),
    margins: plain.length > 0 ? resolveMargins(cascade(plain)) : mapSides(() => undefined),
  };
}
