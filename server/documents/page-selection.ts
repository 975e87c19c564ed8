import { GalleyError } from "../../shared/errors.ts";
import type { PageSelection } from "../../shared/tools/arguments.ts";
import { plural, quote } from "../../shared/wording.ts";

type Range = [first: number, last: number];

const MAX_CHARACTERS = 200;

function parseRange(part: string, pageCount: number): Range {
  const plain = part.replace(/^\s*all\s*$/i, "1-").replace(/\b(?:last|end)\b/gi, `${pageCount}`);
  const [, first, dash, last] = /^\s*(\d+)\s*([-–])?\s*(\d+)?\s*$/.exec(plain) ?? [];
  const range: Range = [Number(first), dash ? Number(last ?? Math.max(pageCount, Number(first))) : Number(first)];
  if (range[0] >= 1 && range[1] >= range[0] && (dash || !last)) return range;
  throw new GalleyError("invalid_input", `pages: ${quote(part)} is not a page or a range. Write it like "2-4, 7".`);
}

/** The pages asked for, or all. A range may run past the end, but not start there. */
export function selectPages(selection: PageSelection, pageCount: number): number[] {
  const ranges =
    typeof selection === "string"
      ? selection.split(",").map((part) => parseRange(part, pageCount))
      : [selection ?? []].flat().map((page): Range => [page, page]);
  if (ranges.length === 0) ranges.push([1, pageCount]);
  const pages = ranges.flatMap(([first, last]) => {
    if (first > pageCount) {
      throw new GalleyError(
        "invalid_input",
        `pages: there is no page ${first}. The document has ${plural(pageCount, "page")}.`,
      );
    }
    return Array.from({ length: Math.min(last, pageCount) - first + 1 }, (_, index) => first + index);
  });
  return [...new Set(pages)];
}

/** As `pages` takes them, such as "2-4, 7". A list too long for that argument is cut. */
export function asRanges(pages: number[]): string {
  const ranges: Range[] = [];
  for (const page of pages) {
    const open = ranges.at(-1);
    if (open?.[1] === page - 1) open[1] = page;
    else ranges.push([page, page]);
  }
  const text = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(", ");
  return text.length > MAX_CHARACTERS ? text.slice(0, text.lastIndexOf(",", MAX_CHARACTERS)) : text;
}

/** Tells the caller how to get the pages that did not fit in the result. */
export function morePages(wanted: number[], given: number): { more?: string } {
  return given < wanted.length
    ? { more: `For the rest, call again with pages: "${asRanges(wanted.slice(given))}".` }
    : {};
}
