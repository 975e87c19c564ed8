// A page's text in the form that quotes and anchors are matched against.
import { fold } from "../../pdf/page-text.ts";

export interface Leaf {
  characters: string[];
  /** Folded, and without hyphens in words, since a word may be broken anywhere. */
  flat: string;
  /** For each place in `flat`, its index in `characters`. */
  indexAt: Uint32Array;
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

export function flatten(text: string): string {
  return leafOf([...text]).flat;
}
