import { GalleyError } from "../../shared/errors.ts";
import type { PageSelection } from "../../shared/tools/arguments.ts";
import { plural, quote } from "../../shared/wording.ts";

type Range = [first: number, last: number];

function parseRange(part: string, pageCount: number): Range {
  const [, first, dash, last] = /^\s*(\d+)\s*([-–])?\s*(\d+)?\s*$/.exec(part) ?? [];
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

/** Tells the caller how to get the pages that did not fit in the result. */
export function morePages(wanted: number[], given: number): { more?: string } {
  const [next, ...rest] = wanted.slice(given);
  if (next === undefined) return {};
  const isRange = rest.length > 0 && rest.every((page, index) => page === next + index + 1);
  const pages = isRange ? `${next}-${rest.at(-1)}` : [next, ...rest].slice(0, 30).join(", ");
  return { more: `For the rest, call again with pages: "${pages}".` };
}
