import type { UnsupportedCss } from "../../../check/observations.ts";

/** Paged-media features of other engines. Chromium drops them while parsing, so they are sought in the text. */
const FEATURES: Readonly<Record<string, RegExp>> = {
  running: /\bposition\s*:\s*running\([^)]{0,40}\)|\bflow\s*:\s*static\([^)]{0,40}\)/,
  string: /\bcontent\s*:[^;{}]{0,80}?\bstring\([^)]{0,40}\)/,
  footnote: /\bfloat\s*:\s*(?:prince-)?footnote\b/,
  target: /\btarget-(?:counters?|text|content)\([^;{}]{0,40}/,
  bookmark: /\bbookmark-(?:level|label)\s*:[^;{}]{0,30}/,
  marks: /[{;]\s*(?:marks\s*:\s*(?:crop|cross)|bleed\s*:\s*[1-9])[^;{}]{0,20}/,
};

export function findUnsupportedCss(css: string): UnsupportedCss[] {
  const code = css.replace(/\/\*[\s\S]*?(?:\*\/|$)/g, "");
  return Object.entries(FEATURES).flatMap(([feature, pattern]) => {
    const text = pattern.exec(code)?.[0].replace(/^[{;\s]+/, "");
    return text ? [{ feature, text }] : [];
  });
}
