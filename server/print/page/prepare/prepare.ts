import type { DocumentFacts, Dressing } from "../../page-api.ts";
import { authorRules } from "../author-rules.ts";
import { takeCarryPatterns } from "../carry.ts";
import { unshadowForms } from "../dom.ts";
import { finishAnimations, loadMarginFonts } from "../readiness.ts";
import { readAuthorPage } from "./author-page.ts";
import { restoreBodyMargin } from "./body-margin.ts";
import { addContents, readOutline } from "./contents.ts";
import { ensureLanguage, ensureTitle } from "./metadata.ts";
import { linkPageReferences } from "./page-references.ts";
import { fillSheet } from "./sheet-background.ts";
import { applyStyle } from "./style.ts";
import { addWatermark } from "./watermark.ts";

export interface Prepared {
  facts: DocumentFacts;
  dressing: Dressing;
  rules: CSSRule[];
  /** All of the document's CSS as it was written, with what the browser dropped. */
  css: string;
}

export function prepare(dressing: Dressing, stylesheets: Record<string, string>): Prepared {
  document.body ??= document.createElement("body");
  unshadowForms(document.body);
  finishAnimations();
  const title = ensureTitle(dressing);
  const language = ensureLanguage(dressing.language);
  const invalidField = applyStyle(dressing.style);
  const carriesSubtotals = takeCarryPatterns();
  const hasContents = addContents(dressing.toc, language);
  const outline = (dressing.bookmarks ?? hasContents) ? readOutline() : [];
  const referencedAnchors = linkPageReferences(hasContents);
  const rules = authorRules(stylesheets);
  loadMarginFonts(rules);
  const hasSheetGradient = fillSheet(rules);
  if (!dressing.header && !dressing.footer) restoreBodyMargin(rules);
  if (dressing.watermark) addWatermark(dressing.watermark);

  const styles = [...document.querySelectorAll("style")].map((style) => style.textContent);
  const css = [...styles, ...Object.values(stylesheets)].join("\n").replace(/base64,[\w+/=]+/g, "");
  const page = readAuthorPage(rules);
  return {
    facts: { title, language, page, outline, referencedAnchors, carriesSubtotals, hasSheetGradient, invalidField },
    dressing,
    rules,
    css,
  };
}
