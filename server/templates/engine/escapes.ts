// Data as text, in each language that a page is written in.
import type { Printable } from "./values.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? "");
}

/** Safe in a string, in url() and outside both. */
export function escapeCss(text: string): string {
  return text.replace(
    /[^\w.,+=#%\-\u00a0-\uffff]/g,
    (character) => `\\${character.charCodeAt(0).toString(16).padStart(2, "0")} `,
  );
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function escapeInJson(json: string): string {
  return json.replace(/[<>&'`$/\u2028\u2029]/g, unicodeEscape);
}

/** The same text inside any kind of string, and no code outside one. */
export function inScript({ text, form }: Printable): string {
  return form === "json" || /^-?\d+(\.\d+)?$/.test(text) ? text : text.replace(/\W/g, unicodeEscape);
}

const CSS_NAME = /"[\p{L}\d -]*"|'[\p{L}\d -]*'/gu;
const CSS_FUNCTION = /\b(rgba?|hsla?|hwb|(ok)?l(ab|ch)|calc|var)\([\w\s#%.,+/-]*\)/gi;

/** A colour, a length or a list of fonts stays one. Nothing can end the declaration or load a file. */
export function asCssValue({ text, form }: Printable): string {
  if (form === "css") return text;
  const rest = text.length > 500 ? ";" : text.replace(CSS_NAME, "").replace(CSS_FUNCTION, "");
  return /^[\p{L}\w #%.,+/-]*$/u.test(rest) ? text : escapeCss(text);
}
