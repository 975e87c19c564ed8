// Finds folded text in a document, also where it runs from one page to the next.
import type { Leaf } from "../../pdf/leaf.ts";

/** A part of a page's `flat` text. */
export interface Stretch {
  page: number;
  start: number;
  end: number;
}

/** One stretch for each page that it is on. */
export type Match = [Stretch, ...Stretch[]];

/** How many characters of headers, footers and footnotes may interrupt a text on each side of a page break. */
const MOST_SKIPPED = 600;
export const MOST_PAGES = 3;
const IN_WORD =
  /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}])[\p{L}\p{N}]/u;

export function sharedLength(a: string, b: string, from = 0): number {
  let length = 0;
  while (length < b.length && a[from + length] === b[length]) length++;
  return length;
}

export function startsLine({ characters, indexAt, flat }: Leaf, at: number): boolean {
  return at === 0 || at === flat.length || characters.slice(indexAt[at - 1], indexAt[at]).includes("\n");
}

/** Whether a word or a number goes on across the gap before this character. */
function isJoined(characters: string[], index: number): boolean {
  const at = (offset: number): string => characters[index + offset] || " ";
  if (IN_WORD.test(at(-1)) && IN_WORD.test(at(0))) return true;
  return /\d[.,]\d/.test(at(-2) + at(-1) + at(0)) || /\d[.,]\d/.test(at(-1) + at(0) + at(1));
}

export function lastOf(match: Match): Stretch {
  return match.at(-1) ?? match[0];
}

/** A document's text. Pages that were not read count as empty. */
export class Book {
  readonly #leaves: (Leaf | undefined)[];

  constructor(leaves: (Leaf | undefined)[]) {
    this.#leaves = leaves;
  }

  get hasText(): boolean {
    return this.#leaves.some((leaf) => leaf?.flat);
  }

  leaf(page: number): Leaf {
    return this.#leaves[page - 1] ?? { characters: [], flat: "", indexAt: new Uint32Array() };
  }

  /** False for "total" in "subtotal", and for "100" in "1,100.50". */
  isWhole(match: Match): boolean {
    const [first, last] = [this.leaf(match[0].page), this.leaf(lastOf(match).page)];
    return (
      !isJoined(first.characters, first.indexAt[match[0].start] ?? 0) &&
      !isJoined(last.characters, (last.indexAt[lastOf(match).end - 1] ?? 0) + 1)
    );
  }

  /** In reading order. Matches may overlap. */
  find(needle: string): Match[] {
    if (!needle) return [];
    const all = this.#leaves.flatMap((_, index) =>
      [...this.#onPage(index + 1, needle), ...this.#broken(index + 1, needle)].sort(([a], [b]) => a.start - b.start),
    );
    const sure = all.filter((match) => this.#skipsOnlyFurniture(match));
    return sure.length > 0 ? sure : all;
  }

  #onPage(page: number, needle: string): Match[] {
    const { flat } = this.leaf(page);
    const matches: Match[] = [];
    for (let start = flat.indexOf(needle); start >= 0; start = flat.indexOf(needle, start + 1)) {
      matches.push([{ page, start, end: start + needle.length }]);
    }
    return matches;
  }

  #broken(page: number, needle: string): Match[] {
    const { flat } = this.leaf(page);
    const matches: Match[] = [];
    const first = needle.charAt(0);
    const from = flat.length - MOST_SKIPPED - needle.length;
    for (let start = flat.indexOf(first, from); start >= 0; start = flat.indexOf(first, start + 1)) {
      const match = this.#follow(page, start, needle, MOST_PAGES);
      if (match && match.length > 1) matches.push(match);
    }
    return matches;
  }

  #follow(page: number, start: number, needle: string, pagesLeft: number): Match | undefined {
    const leaf = this.leaf(page);
    let end = start + sharedLength(leaf.flat, needle, start);
    if (end - start === needle.length) return [{ page, start, end }];
    if (pagesLeft === 1 || end < leaf.flat.length - MOST_SKIPPED) return undefined;
    while (end > start && !startsLine(leaf, end)) end--;
    if (end === start) return undefined;
    const [next, rest] = [this.leaf(page + 1), needle.slice(end - start)];
    for (let at = 0; at < Math.min(MOST_SKIPPED, next.flat.length); at++) {
      const tail = next.flat[at] === rest[0] && startsLine(next, at) && this.#follow(page + 1, at, rest, pagesLeft - 1);
      if (tail) return [{ page, start, end }, ...tail];
    }
    return undefined;
  }

  /** Running heads and feet are the lines that, but for their numbers, the page across the break has too. */
  #skipsOnlyFurniture(match: Match): boolean {
    const repeats = (page: number, start: number, end: number | undefined, other: number): boolean => {
      const leaf = this.leaf(page);
      const elsewhere = this.leaf(other).flat.replace(/\d/g, "");
      const lines = leaf.flat
        .slice(start, end)
        .replace(/./gs, (unit, offset: number) => (startsLine(leaf, start + offset) ? `\n${unit}` : unit));
      return lines.split("\n").every((line) => elsewhere.includes(line.replace(/\d/g, "")));
    };
    return match.slice(1).every(({ page, start }, index) => {
      const before = match[index] as Stretch;
      return repeats(before.page, before.end, undefined, page) && repeats(page, 0, start, before.page);
    });
  }
}
