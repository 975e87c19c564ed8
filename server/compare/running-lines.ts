// Finds headers, footers and repeated table heads, which land between other words whenever the text reflows.
import { type Line, type PageWords, textOf } from "./read-words.ts";

const LINES_AT_AN_EDGE = 5;
const NUMBERS = /\d+/g;
/** Not a character that a page can hold. */
const PAGE_NUMBER = "\0";

interface EdgeLine {
  line: Line;
  page: number;
  /** The text with each number left out. */
  shape: string;
  numbers: string[];
}

/** A running line's numbers. Undefined stands for the page's number or the count of pages. */
type Pattern = (string | undefined)[];

/** From the top down, and from the bottom up. A line that its page has twice is the body's. */
function edgesOf({ lines, number: page }: PageWords): EdgeLine[][] {
  const sorted = lines.map((line) => ({ line, text: textOf(line.words) })).sort((a, b) => a.line.y - b.line.y);
  return [sorted, sorted.toReversed()].map((inwards) => {
    const edge = inwards.slice(0, LINES_AT_AN_EDGE);
    const repeated = edge.findIndex((one) => sorted.some((other) => other !== one && other.text === one.text));
    return edge
      .slice(0, repeated < 0 ? undefined : repeated)
      .map(({ line, text }) => ({ line, page, shape: text.replace(NUMBERS, "0"), numbers: text.match(NUMBERS) ?? [] }));
  });
}

function patternOf(line: EdgeLine, next: EdgeLine, pageCount: number): Pattern | undefined {
  if (line.shape !== next.shape || Math.abs(line.line.y - next.line.y) > 1) return undefined;
  const steps = line.numbers.map((number, index) => Number(next.numbers[index]) - Number(number));
  if (steps.some((step) => step !== 0 && step !== next.page - line.page)) return undefined;
  return line.numbers.map((number, index) =>
    steps[index] || (steps[index - 1] && number === `${pageCount}`) ? undefined : number,
  );
}

/** Marks the running lines of both revisions. What runs in one counts in the other, which may have a single page. */
export function markRunningLines(revisions: PageWords[][]): void {
  const edges = revisions.map((pages) => pages.map(edgesOf));
  const patterns = new Map<string, Map<string, Pattern>>();
  for (const pages of edges) {
    for (const [index, page] of pages.entries()) {
      // Left and right pages may differ.
      const following = pages.slice(index + 1, index + 3).flat(2);
      for (const line of page.flat()) {
        const pattern = following.map((next) => patternOf(line, next, pages.length)).find(Boolean);
        if (pattern) patterns.set(line.shape, (patterns.get(line.shape) ?? new Map()).set(`${pattern}`, pattern));
      }
    }
  }
  for (const edge of edges.flat(2)) {
    for (const { line, shape, numbers } of edge) {
      const pattern = [...(patterns.get(shape)?.values() ?? [])].find((candidate) =>
        candidate.every((number, index) => number === undefined || number === numbers[index]),
      );
      if (!pattern) break;
      if (line.running) continue;
      let index = 0;
      for (const word of line.words) word.key = word.key.replace(NUMBERS, () => pattern[index++] ?? PAGE_NUMBER);
      line.running = line.words.map(({ key }) => key).join(" ");
    }
  }
}
