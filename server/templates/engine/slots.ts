import { randomInt } from "node:crypto";
import { QuoteType, Tokenizer } from "htmlparser2";
import { asCssValue, escapeCss, escapeHtml, inScript } from "./escapes.ts";
import type { Printable } from "./values.ts";

// A slot is all small letters, so that Markdown, URL encoding and code highlighting leave it whole.
const MARK = `zq${Array.from({ length: 8 }, () => String.fromCharCode(randomInt(107, 122))).join("")}`;
const SLOT = new RegExp(`${MARK}([a-j]+)z`, "g");
const CSS_QUOTED = /\/\*.*?(?:\*\/|$)|"[^"\\]*(?:\\.[^"\\]*)*"?|'[^'\\]*(?:\\.[^'\\]*)*'?|url\((?!\s*["'])[^)]*/.source;
const CSS_PIECE = new RegExp(`(${CSS_QUOTED})|${SLOT.source}`, "gis");

const URL_ATTRIBUTES = new Set(["href", "xlink:href", "src", "action", "formaction", "data", "poster", "background"]);
const RUNS_ITS_SOURCE = new Set(["script", "iframe", "frame", "object", "embed"]);
const PLAIN_TEXT_ELEMENTS = new Set(["title", "textarea"]);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]|(?:dir=["']?|direction:\s*)rtl/i;

const ignore = (): void => undefined;

function runsCode(url: string, element: string): boolean {
  // Browsers skip control characters and spaces when they read a scheme.
  const scheme = /^(\w+):/.exec(url.replace(/[\p{Cc} ]/gu, ""))?.[1]?.toLowerCase();
  if (scheme === "data") return RUNS_ITS_SOURCE.has(element) || element === "a";
  return scheme === "javascript" || scheme === "vbscript";
}

/**
 * A template prints a slot for each value. The values go in last, when the HTML is complete, so each is escaped
 * for the place where it really landed, and none is ever read as Markdown.
 */
export class Slots {
  readonly #values: Printable[] = [];

  add(value: Printable): string {
    const index = String(this.#values.push(value) - 1);
    return `${MARK}${index.replace(/\d/g, (digit) => String.fromCharCode(97 + Number(digit)))}z`;
  }

  #put(text: string, write: (value: Printable, offset: number) => string): string {
    return text.replace(SLOT, (slot, letters: string, offset: number) => {
      const value = this.#values[Number(letters.replace(/./g, (letter) => String(letter.charCodeAt(0) - 97)))];
      return value ? write(value, offset) : slot;
    });
  }

  #putInCss(css: string, outer: (text: string) => string): string {
    return css.replace(CSS_PIECE, (piece, quoted?: string) =>
      this.#put(piece, (value) => outer(quoted ? escapeCss(value.text) : asCssValue(value))),
    );
  }

  #putInUrl(url: string, element: string): string {
    const filled = this.#put(url, ({ text }) => text);
    if (runsCode(filled, element) && !runsCode(url, element)) return "about:invalid";
    if (/^\s*javascript:/i.test(url)) return this.#put(url, inScript);
    const parameter = url.includes("?") ? url.indexOf("=", url.indexOf("?")) : -1;
    return this.#put(url, ({ text }, offset) =>
      escapeHtml(parameter >= 0 && offset > parameter ? encodeURIComponent(text.toWellFormed()) : text),
    );
  }

  #putInAttribute(value: string, name: string, element: string): string {
    if (name === "style") return this.#putInCss(value, escapeHtml);
    if (URL_ATTRIBUTES.has(name)) return this.#putInUrl(value, element);
    if (name.startsWith("on")) return this.#put(value, (slot) => escapeHtml(inScript(slot)));
    return this.#put(value, ({ text }) => escapeHtml(name === "srcdoc" ? escapeHtml(text) : text));
  }

  #putInText(content: string, element: string, isolates: boolean): string {
    if (element === "script") return this.#put(content, inScript);
    if (element === "style") return this.#putInCss(content, String);
    return this.#put(content, ({ text, form }) => {
      const html = escapeHtml(text);
      if (PLAIN_TEXT_ELEMENTS.has(element)) return html;
      if (form === "lines") return html.replace(/\r\n?|\n/g, "<br>");
      // Unless it is isolated, right-to-left text around a figure moves its sign and its symbol.
      return form === "figure" && isolates ? `\u2068${html}\u2069` : html;
    });
  }

  /** `onName` hears of data that would be more than one word of a tag. */
  fill(html: string, onName: (text: string) => never): string {
    if (!html.includes(MARK)) return html;
    const isolates = RIGHT_TO_LEFT.test(html) || this.#values.some(({ text }) => RIGHT_TO_LEFT.test(text));
    const pieces: string[] = [];
    let done = 0;
    const replace = (start: number, end: number, put: (text: string) => string): void => {
      const text = html.slice(start, end);
      if (!text.includes(MARK)) return;
      pieces.push(html.slice(done, start), put(text));
      done = end;
    };
    const putInName = (name: string): string => {
      const filled = this.#put(name, ({ text }) => text);
      return /^(?!on|src|style|script|href|i?frame|object|embed)[\w-]*$/i.test(filled) ? filled : onName(filled);
    };
    const putInComment = (start: number, end: number): void =>
      replace(start, end, (comment) => this.#put(comment, ({ text }) => escapeHtml(text).replaceAll("-", "&#45;")));

    let element = "";
    let attribute = "";
    let value: [start: number, end: number] | undefined;
    const tokenizer = new Tokenizer(
      { decodeEntities: false },
      {
        onopentagname: (start, end) => {
          element = html.slice(start, end).toLowerCase();
          replace(start, end, putInName);
        },
        onclosetag: (start, end) => {
          element = "";
          replace(start, end, putInName);
        },
        onattribname: (start, end) => {
          attribute = html.slice(start, end).toLowerCase();
          replace(start, end, putInName);
        },
        onattribdata: (start, end) => {
          value = [value?.[0] ?? start, end];
        },
        onattribend: (quote) => {
          if (!value) return;
          replace(...value, (text) => {
            const filled = this.#putInAttribute(text, attribute, element);
            return quote === QuoteType.Unquoted ? `"${filled.replaceAll('"', "&quot;")}"` : filled;
          });
          value = undefined;
        },
        ontext: (start, end) => replace(start, end, (text) => this.#putInText(text, element, isolates)),
        oncomment: putInComment,
        oncdata: (start, end) => replace(start, end, (text) => this.#putInText(text, element, false)),
        ondeclaration: putInComment,
        onprocessinginstruction: putInComment,
        onattribentity: ignore,
        ontextentity: ignore,
        onopentagend: ignore,
        onselfclosingtag: ignore,
        onend: ignore,
      },
    );
    tokenizer.write(html);
    tokenizer.end();
    return pieces.join("") + html.slice(done);
  }
}
