// A page's text in the form that searches, quotes and anchors are matched against.
import type { Span } from "./page-text.ts";

export interface Leaf {
  characters: string[];
  /** Folded, and without hyphens in words, since a word may be broken anywhere. */
  flat: string;
  /** For each place in `flat`, its index in `characters`. */
  indexAt: Uint32Array;
}

/** Accents, Hebrew points, Arabic vowel signs and stretching, and characters that show nothing. */
const UNCOUNTED = /[\s\p{Cf}]|[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1\u05c2]|\u0640|[\u064b-\u065f]/gu;
/** What looks alike on the page, and is typed one way. */
const TYPED_AS: Record<string, string> = {
  "‘": "'",
  "’": "'",
  "“": '"',
  "”": '"',
  ς: "σ",
  ی: "ي",
  ک: "ك",
};
const LOOKALIKE = new RegExp(`[${Object.keys(TYPED_AS).join("")}]`, "g");

/** Case, accents, ligatures and white space do not count, so a match may cross lines. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(UNCOUNTED, "")
    .toLowerCase()
    .replace(LOOKALIKE, (character) => TYPED_AS[character] ?? character);
}

const HYPHEN_IN_WORD = /-(?=\p{L})|(?<=\p{L})-$/gu;
const DASH = /[\u2010-\u2015\u2212]/g;

const foldings = new Map<string, string>();

function foldOne(character: string): string {
  let folded = foldings.get(character);
  if (folded === undefined) {
    folded = fold(character)
      .replace(DASH, "-")
      .replace(/\p{Cc}|\p{Default_Ignorable_Code_Point}|\ufffe/gu, "");
    foldings.set(character, folded);
  }
  return folded;
}

export function leafOf(characters: string[]): Leaf {
  const folded = characters.map(foldOne);
  const whole = folded.join("");
  const dropped = new Set(Array.from(whole.matchAll(HYPHEN_IN_WORD), ({ index }) => index));
  const indexAt = new Uint32Array(whole.length - dropped.size);
  let [seen, kept] = [0, 0];
  for (const [index, { length }] of folded.entries()) {
    for (let unit = 0; unit < length; unit++) if (!dropped.has(seen++)) indexAt[kept++] = index;
  }
  return { characters, flat: whole.replace(HYPHEN_IN_WORD, ""), indexAt };
}

/** A leaf's `flat` alone, which is quicker. */
export function flatten(text: string | string[]): string {
  return Array.from(text, foldOne).join("").replace(HYPHEN_IN_WORD, "");
}

export function findSpans({ flat, indexAt }: Leaf, needle: string): Span[] {
  const spans: Span[] = [];
  for (let at = needle ? flat.indexOf(needle) : -1; at >= 0; at = flat.indexOf(needle, at + needle.length)) {
    spans.push({ start: indexAt[at] ?? 0, end: (indexAt[at + needle.length - 1] ?? 0) + 1 });
  }
  return spans;
}
