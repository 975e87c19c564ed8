import { OWN_STYLE_ATTRIBUTE } from "./page-api.ts";

const DEFAULTS = `
  :root { print-color-adjust: exact }
`;

const LEADING_DOCTYPE = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->)[\s\S]){0,5000}-->){0,200}<!doctype[^>]*>/i;

/** Puts Galley's stylesheet ahead of the document's own. HTML with no doctype gets the modern one. */
export function withPrelude(html: string): string {
  const source = html.replace(/^\uFEFF/, "");
  const doctype = LEADING_DOCTYPE.exec(source)?.[0] ?? "";
  const style = `<style ${OWN_STYLE_ATTRIBUTE}>@layer galley.defaults {${DEFAULTS}}</style>`;
  return `${doctype || "<!doctype html>"}${style}${source.slice(doctype.length)}`;
}
