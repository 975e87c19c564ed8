import { OWN_STYLE_ATTRIBUTE } from "./page-api.ts";

/**
 * In the first cascade layer, so that any rule of the author's wins. The page box runs left to right because Chromium
 * misplaces one that starts at the right whenever it is scaled, and cuts off what leaves the sheet.
 */
const DEFAULTS = `
  @page { direction: ltr; writing-mode: horizontal-tb }
  :root { print-color-adjust: exact }
  body { margin: 0 }
  :is(tr, figure):not([data-galley-tall]), thead, [data-galley-short] { break-inside: avoid }
  h1, h2, h3, h4, h5, h6, caption { break-inside: avoid }
  h1, h2, h3, h4, h5, h6, thead, [data-galley-title], [data-galley-with-next] { break-after: avoid }
  [data-galley-totals] { display: table-row-group; break-before: avoid; break-inside: avoid }
`;

/** Declared ahead, because a layer that appears later makes Chromium work out every style again. */
const LAYER_ORDER =
  "@layer galley.defaults, galley.direction, galley.values, galley.contents, galley.body, galley.page;";

/** In quirks mode a table drops the body's font, which no author intends. */
const WITHOUT_DOCTYPE = "table { font: inherit; color: inherit; white-space: inherit }";

const LEADING_DOCTYPE = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S]){0,5000}-->){0,200}<!doctype[^>]*>/i;

/** Puts Galley's stylesheet ahead of the document's own. */
export function withPrelude(html: string): string {
  const source = html.replace(/^\uFEFF/, "");
  const doctype = LEADING_DOCTYPE.exec(source)?.[0] ?? "";
  const style = `<style ${OWN_STYLE_ATTRIBUTE}>${LAYER_ORDER}@layer galley.defaults {${DEFAULTS}${doctype ? "" : WITHOUT_DOCTYPE}}</style>`;
  // A whole page with no doctype was made in a browser's quirks mode and stays in it. A fragment gets the standard.
  const isFragment = !doctype && !/<html|<body|@page/i.test(source);
  return `${isFragment ? "<!doctype html>" : doctype}${style}${source.slice(doctype.length)}`;
}
