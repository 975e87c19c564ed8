import { quote } from "../../shared/wording.ts";
import { type Evidence, type Fault, wholeFirstPage } from "./evidence.ts";

type Advice = Pick<Fault, "severity" | "fix">;

const USE_BANDS: Advice = { severity: "warning", fix: "Put the repeated content in header_html or footer_html." };

/** A warning where content goes missing or lands in the wrong place; the rest is cosmetic. */
const ADVICE: Readonly<Record<string, Advice>> = {
  running: USE_BANDS,
  string: USE_BANDS,
  footnote: { severity: "warning", fix: "Put the notes at the end of the section or the document." },
  target: {
    severity: "warning",
    fix: "Use target-counter(attr(href), page) in a style element of the document, or set toc: true.",
  },
  bookmark: { severity: "info", fix: "Set bookmarks: true." },
};

export function findUnsupportedCss(evidence: Evidence): Fault[] {
  return evidence.unsupportedCss.map(({ text, feature }) => ({
    kind: "unsupported_css",
    ...wholeFirstPage(evidence),
    message: `Chromium ignores ${quote(text)}.`,
    ...(ADVICE[feature] ?? { severity: "info", fix: "Remove it, or use standard CSS for the same effect." }),
    group: feature,
  }));
}
