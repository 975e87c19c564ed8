import { setOwnRules } from "../own-rules.ts";

/**
 * Galley removes the browser's 8px body margin, so that margins are exact and a full-height page fits. It comes back
 * where the author has counted on it: beside their own page margins, or as the room for an outer shadow.
 */
export function restoreBodyMargin(rules: CSSRule[]): void {
  const hasShadow = [...document.body.children]
    .slice(0, 5)
    .some((child) => getComputedStyle(child).boxShadow !== "none");
  const hasPageMargins = rules.some((rule) => rule instanceof CSSPageRule && rule.style.marginLeft !== "");
  if (hasShadow) setOwnRules("body", "body { margin: 8px 8px 0 }");
  else if (hasPageMargins) setOwnRules("body", "body { margin-inline: 8px }");
}
