import { OWN_STYLE_ATTRIBUTE } from "./page-api.ts";

/** In the first cascade layer, so that any rule of the author's wins. */
const DEFAULTS = `
  :root { print-color-adjust: exact }
  body { margin: 0 }
  :is(tr, figure):not([data-galley-tall]), thead, [data-galley-short] { break-inside: avoid }
  h1, h2, h3, h4, h5, h6, caption { break-inside: avoid }
  h1, h2, h3, h4, h5, h6, thead, [data-galley-with-next] { break-after: avoid }
  [data-galley-totals] { display: table-row-group; break-before: avoid; break-inside: avoid }
`;

/** The one habit of quirks mode that pages with no doctype rely on, and that does no harm. */
const WITHOUT_DOCTYPE = "input, textarea { box-sizing: border-box }";

const LEADING_DOCTYPE = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S]){0,5000}-->){0,200}<!doctype[^>]*>/i;

/** Puts Galley's stylesheet ahead of the document's own. HTML with no doctype gets the modern one. */
export function withPrelude(html: string): string {
  const source = html.replace(/^\uFEFF/, "");
  const doctype = LEADING_DOCTYPE.exec(source)?.[0] ?? "";
  const style = `<style ${OWN_STYLE_ATTRIBUTE}>@layer galley.defaults {${DEFAULTS}${doctype ? "" : WITHOUT_DOCTYPE}}</style>`;
  return `${doctype || "<!doctype html>"}${style}${source.slice(doctype.length)}`;
}
