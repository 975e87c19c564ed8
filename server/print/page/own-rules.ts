import { OWN_STYLE_ATTRIBUTE } from "../page-api.ts";

const MARGIN_BOXES = ["top", "bottom"]
  .flatMap((edge) => ["left-corner", "left", "center", "right", "right-corner"].map((part) => `${edge}-${part}`))
  .concat(["left", "right"].flatMap((edge) => ["top", "middle", "bottom"].map((part) => `${edge}-${part}`)));

/** The part of an `@page` rule that gives all sixteen margin boxes these declarations. */
export function inMarginBoxes(declarations: string): string {
  return MARGIN_BOXES.map((name) => `@${name} { ${declarations} }`).join(" ");
}

/** The document's first stylesheet. A script that rewrote the page may have removed it. */
export function ownSheet(): CSSStyleSheet {
  let style = document.querySelector<HTMLStyleElement>(`style[${OWN_STYLE_ATTRIBUTE}]`);
  if (!style) {
    style = document.createElement("style");
    style.setAttribute(OWN_STYLE_ATTRIBUTE, "");
    document.documentElement.prepend(style);
  }
  return style.sheet as CSSStyleSheet;
}

/**
 * Replaces one named group of Galley's rules. They sit in the first cascade layer, where a plain declaration yields
 * to all of the author's CSS and an important one beats all of it.
 */
export function setOwnRules(group: string, rules: string): void {
  const sheet = ownSheet();
  const name = `galley.${group}`;
  const old = [...sheet.cssRules].findIndex((rule) => rule instanceof CSSLayerBlockRule && rule.name === name);
  if (old >= 0) sheet.deleteRule(old);
  sheet.insertRule(`@layer ${name} { ${rules} }`, sheet.cssRules.length);
}

/** Those of the rules below that are for the page box. */
export function ownPageStyles(): CSSPageRule["style"][] {
  return [...ownSheet().cssRules]
    .filter((layer) => layer instanceof CSSLayerBlockRule && layer.name === "galley.values")
    .flatMap((layer) => [...(layer as CSSLayerBlockRule).cssRules])
    .flatMap((rule) => (rule instanceof CSSPageRule ? [rule.style] : []));
}

/** A new, empty rule in the same layer, for values that must not be parsed as part of a stylesheet. */
export function addOwnRule(selector: string): CSSStyleDeclaration {
  const sheet = ownSheet();
  const index = sheet.insertRule(`@layer galley.values { ${selector} {} }`, sheet.cssRules.length);
  return ((sheet.cssRules[index] as CSSLayerBlockRule).cssRules[0] as CSSStyleRule).style;
}
