import { ownSheet } from "./own-rules.ts";

type SheetTexts = Record<string, string>;

function applies(media: MediaList): boolean {
  return media.length === 0 || matchMedia(media.mediaText).matches;
}

function rulesOf(sheet: CSSStyleSheet, texts: SheetTexts): CSSRuleList {
  try {
    return sheet.cssRules;
  } catch {
    // Another origin's sheet cannot be read, but a copy of it can.
    const copy = new CSSStyleSheet();
    copy.replaceSync(texts[sheet.href ?? ""] ?? "");
    return copy.cssRules;
  }
}

function* walk(rules: CSSRuleList, texts: SheetTexts): Generator<CSSRule> {
  for (const rule of rules) {
    if (rule instanceof CSSImportRule) {
      if (rule.styleSheet && applies(rule.media)) yield* walk(rulesOf(rule.styleSheet, texts), texts);
      continue;
    }
    if (rule instanceof CSSMediaRule && !applies(rule.media)) continue;
    if (rule instanceof CSSSupportsRule && !CSS.supports(rule.conditionText)) continue;
    yield rule;
    if ("cssRules" in rule) yield* walk(rule.cssRules as CSSRuleList, texts);
  }
}

/** Every rule of the document's own that applies in print, in source order. */
export function authorRules(texts: SheetTexts): CSSRule[] {
  const own = ownSheet();
  return [...document.styleSheets]
    .filter((sheet) => sheet !== own && !sheet.disabled && applies(sheet.media))
    .flatMap((sheet) => [...walk(rulesOf(sheet, texts), texts)]);
}
