// Finds an amount in a page's text, however a locale writes it.
import type { Span } from "../pdf/page-text.ts";

const DIGIT = /\p{Nd}/u;
const MARKS: [RegExp, string][] = [
  [/[’‘ʼ´`٬]/, "'"],
  [/[٫·]/, "."],
  [/،/, ","],
  [/[−–—]/, "-"],
  [/[^\S\n]/, " "],
];
const CURRENCY = String.raw`(?:\p{Sc}|\b[A-Z]{3}\b|\b(?:[Ee]uros?|kr|Fr|Ft|lei|Rs)\b|zł|Kč|[円元원])`;
const CURRENCY_BEFORE = new RegExp(`${CURRENCY}[ .-]{0,3}$`, "u");
const CURRENCY_AFTER = new RegExp(`^(?:[.,]-| {0,2}${CURRENCY})`, "u");

/** Unicode keeps each script's digits together, from zero to nine. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

function plainCharacter(character: string): string {
  if (/^[ -_a-~]$/.test(character)) return character;
  if (DIGIT.test(character)) return String(digitValue(character));
  return MARKS.find(([pattern]) => pattern.test(character))?.[1] ?? character.normalize("NFKC").replace(/\p{Cf}/gu, "");
}

export interface PlainText {
  /** With Western digits and ASCII separators. */
  text: string;
  /** For each place in the text, the page's character that it came from. */
  origins: number[];
}

export function plainText(characters: string[]): PlainText {
  const plain = characters.map(plainCharacter);
  return { text: plain.join(""), origins: plain.flatMap((part, index) => Array(part.length).fill(index)) };
}

/** In thousands or in India's lakhs, with one separator throughout. */
function groupings(whole: string, separator: string): string[] {
  return [/\B(?=(?:\d{3})+$)/g, /\B(?=(?:\d\d)*\d{3}$)/g].map((places) => whole.replace(places, separator));
}

function spellings(amount: string): string[] {
  const [digits = "", stated = ""] = amount.replace(/^[-+]/, "").split(".");
  const whole = digits.replace(/^0+/, "") || "0";
  const fraction = stated.replace(/0+$/, "");
  // With three decimals that the XML does not have, 1.230 would more likely be a thousand.
  const fractions = [fraction, stated, fraction.padEnd(2, "0"), fraction.padEnd(4, "0")];
  const all = ["", ".", ",", "'", " "].flatMap((separator) =>
    groupings(whole, separator).flatMap((grouped) =>
      [".", ","]
        .filter((mark) => mark !== separator)
        .flatMap((mark) => fractions.map((decimals) => (decimals ? `${grouped}${mark}${decimals}` : grouped))),
    ),
  );
  return [...new Set(all)].sort((a, b) => b.length - a.length);
}

/** The places where the amount stands as a number of its own, with any sign. `isApart` tells columns from groups. */
export function findAmount(
  { text, origins }: PlainText,
  amount: string,
  isApart: (left: number, right: number) => boolean,
): Span[] {
  const alternatives = spellings(amount).join("|").replaceAll(".", "\\.");
  const pattern = new RegExp(`(?<!\\d|\\d[.,'])(?:${alternatives})(?!\\d|[.,']\\d| ?%)`, "g");
  const originOf = (place: number): number => origins[place] ?? 0;
  const hasCents = /\d[.,]\d\d(?![\d.,])/.test(text);
  const standsAlone = ({ 0: found, index: start }: RegExpExecArray): boolean => {
    const end = start + found.length;
    const [before, after] = [text.slice(Math.max(0, start - 8), start), text.slice(end, end + 8)];
    const mayEndLonger = /(?<![\d.,])\d{1,3} $/.test(before) && /^\d{3}(?![\d']|[.,]\d{3})/.test(found);
    if (mayEndLonger && !isApart(originOf(start - 2), originOf(start))) return false;
    if (/[.,](?:\d\d?|\d{4,})$/.test(found)) return true;
    if (/^ \d{3}(?!\d)/.test(after) && !isApart(originOf(end - 1), originOf(end + 1))) return false;
    if (CURRENCY_AFTER.test(after)) return true;
    // A bare whole number may as well be a quantity, a house number or part of a reference.
    const isInCode = /[\p{L}\d][-/]$/u.test(before) || /^[-/:]\d/.test(after);
    return (
      !isInCode && (CURRENCY_BEFORE.test(before) || (!hasCents && !/\p{sc=Latin}$/u.test(before)) || /[.,]/.test(found))
    );
  };
  return [...text.matchAll(pattern)]
    .filter(standsAlone)
    .map(({ 0: found, index }) => ({ start: originOf(index), end: originOf(index + found.length - 1) + 1 }));
}
