import type { Dressing } from "../../page-api.ts";
import { tidy } from "../dom.ts";
import { inMarginBoxes, setOwnRules } from "../own-rules.ts";

const RIGHT_TO_LEFT_LETTER = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Thaana}\p{Script=Syriac}]/gu;

/** Gives the title that the document is given, has or implies. With none, Chromium would put its URL in the PDF. */
export function ensureTitle({ title, fallbackTitle }: Dressing): string {
  const found = tidy(title || document.title || document.querySelector("h1")?.innerText || "", 200);
  document.title = found || fallbackTitle;
  return found;
}

/** Undefined for a tag that is not valid. */
function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.trim().replace("_", "-"));
  } catch {
    return undefined;
  }
}

function readsRightToLeft(locale: Intl.Locale | undefined): boolean {
  if (locale) return /^(Arab|Hebr|Thaa|Syrc|Nkoo|Adlm)$/.test(locale.maximize().script ?? "");
  const sample = tidy(document.body.textContent, 5000);
  const isMostly = 2 * (sample.match(RIGHT_TO_LEFT_LETTER)?.length ?? 0) > (sample.match(/\p{L}/gu)?.length ?? 0);
  return isMostly && !document.querySelector("[dir]");
}

/** Gives the document's language, if it has one. Text runs in that language's direction unless the author says how. */
export function ensureLanguage(chosen: string | undefined): string {
  const root = document.documentElement;
  if (chosen) root.lang = chosen;
  const locale = localeOf(root.lang || document.body.lang);
  if (!root.dir && readsRightToLeft(locale)) setOwnRules("direction", ":root { direction: rtl }");
  // Margin boxes would take the direction of the page box, which is always left to right.
  if (getComputedStyle(root).direction === "rtl")
    setOwnRules("margins", `@page { ${inMarginBoxes("direction: rtl")} }`);
  return locale?.toString() ?? "";
}
