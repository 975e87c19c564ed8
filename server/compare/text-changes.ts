// Puts changed words on their pages.
import { rightOf, roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Difference, Side } from "../../shared/tools/history.ts";
import type { Span } from "../pdf/page-text.ts";
import type { Both } from "./pair-pages.ts";
import { textOf, type Word, withCountedText } from "./read-words.ts";
import type { Passage, WordChange } from "./word-changes.ts";

/** A longer passage gets one box on each page, rather than one for each line. */
const MAX_LINED_WORDS = 300;
const MAX_MARKED_PAGES = 50;
const MAX_QUOTED_WORDS = 200;
/** The same change on so many pages, such as a watermark's, is listed once. */
const REPEATS = 4;
/** Between two words of a line, or a line's end and the next one's start, lie at most so many characters. */
const LINE_BREAK = 3;

/** A page's share of a passage, and the side that its boxes go to. */
interface Wanted {
  spans: Span[];
  side: Side;
  shape(boxes: Box[]): Box[];
}

function spansByPage(words: Word[]): Map<number, Span[]> {
  const byPage = new Map<number, Span[]>();
  for (const { page, start, end } of words) {
    const last = byPage.get(page)?.at(-1);
    if (last && start >= last.end && start - last.end <= LINE_BREAK) last.end = end;
    else if (!byPage.get(page)?.push({ start, end })) byPage.set(page, [{ start, end }]);
  }
  return byPage;
}

/** Collects the passages of one revision, so that each of its pages is opened once. */
class Locator {
  readonly #wanted = new Map<number, Wanted[]>();

  /** The side's marks are filled in by `locate`. */
  sideOf([first, ...repeats]: [Passage, ...Passage[]]): Side {
    const text = first.words.length > 0 ? textOf(first.words.slice(0, MAX_QUOTED_WORDS)) : undefined;
    const side: Side = { page: first.page, text, marks: [] };
    for (const { words, beside } of [first, ...repeats].slice(0, MAX_MARKED_PAGES)) {
      const shape = (boxes: Box[]): Box[] => {
        if (!beside) return words.length > MAX_LINED_WORDS && boxes.length > 0 ? [boxes.reduce(union)] : boxes;
        const box = boxes.at(beside.edge === "end" ? -1 : 0);
        return box ? [{ ...box, x: beside.edge === "end" ? rightOf(box) : box.x, width: 0 }] : [];
      };
      for (const [page, spans] of [...spansByPage(beside ? [beside.word] : words)].slice(0, MAX_MARKED_PAGES)) {
        this.#wanted.set(page, [...(this.#wanted.get(page) ?? []), { spans, side, shape }]);
      }
    }
    return side;
  }

  locate(document: number, hasTime: () => boolean): void {
    for (const [page, wanted] of [...this.#wanted].sort(([a], [b]) => a - b)) {
      if (!hasTime()) return;
      withCountedText(document, page, ({ boxesOf }) => {
        for (const { spans, side, shape } of wanted) {
          side.marks.push(...shape(spans.flatMap(boxesOf)).map((box) => ({ page, box: roundBox(box) })));
        }
      });
    }
  }
}

function withRepeats(changes: WordChange[]): [WordChange, ...WordChange[]][] {
  const groups = new Map<string, [WordChange, ...WordChange[]]>();
  for (const change of changes) {
    const key = `${textOf(change.before.words)}\n${textOf(change.after.words)}`;
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  return [...groups.values()].flatMap((group) =>
    pagesOf(group) >= REPEATS ? [group] : group.map((change): [WordChange] => [change]),
  );
}

function pagesOf(changes: WordChange[]): number {
  return new Set(changes.map(({ after }) => after.page)).size;
}

/** Whether both sides have the same letters, so that they may differ only in where a line breaks inside a word. */
function hasSameLetters({ before, after }: WordChange): boolean {
  const letters = ({ words }: Passage): string =>
    words
      .map(({ key }) => key)
      .join("")
      .replace(/(?<=\p{L})[-\u2010\u00ad](?=\p{L})|\u2010/gu, "");
  return letters(before) === letters(after);
}

export function textChanges(
  changes: WordChange[],
  documents: Both<number>,
  { maxCount, hasTime }: { maxCount: number; hasTime(): boolean },
): Difference[] {
  const locators = { before: new Locator(), after: new Locator() };
  const groups = withRepeats(changes);
  const doubtful = new Set(groups.filter(([change]) => hasSameLetters(change)));
  const listed = [...groups.filter((group) => !doubtful.has(group)), ...doubtful];
  const located = listed.slice(0, maxCount).map((group) => {
    const [first, ...repeats] = group;
    const sideOf = (name: "before" | "after"): Side =>
      locators[name].sideOf([first[name], ...repeats.map((change) => change[name])]);
    const [before, after] = [sideOf("before"), sideOf("after")];
    const count = first.count ?? pagesOf(group);
    const change = before.text === undefined ? "added" : after.text === undefined ? "removed" : "changed";
    const difference: Difference = { subject: "text", change, count: count > 1 ? count : undefined, before, after };
    return { group, difference };
  });
  locators.before.locate(documents.before, hasTime);
  locators.after.locate(documents.after, hasTime);
  const isRebroken = ({ group, difference: { before, after } }: (typeof located)[number]): boolean =>
    doubtful.has(group) &&
    Math.max(before.marks.length, after.marks.length) > Math.min(group.length, MAX_MARKED_PAGES - 1);
  return located.filter((entry) => !isRebroken(entry)).map(({ difference }) => difference);
}
