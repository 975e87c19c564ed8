// The words that differ, wherever the lines and pages break.
import type { Both, Gap } from "./pair-pages.ts";
import { type Line, type PageWords, type Word, wordsOf } from "./read-words.ts";
import { differingRuns, lengthOf, type Run } from "./sequences.ts";

/** Rewritten passages that share no more than this between them read better as one change. */
const BRIDGE_WORDS = 2;
/** A page break is the same one if so many words to each side of it are. */
const SEAM_WORDS = 4;

export interface Passage {
  words: Word[];
  /** If it has no words: the one that it would follow, or else come before. */
  beside?: { word: Word; edge: "start" | "end" } | undefined;
  page: number;
}

export interface WordChange {
  before: Passage;
  after: Passage;
  /** How many pages repeat it, if it is in a header or footer. */
  count?: number | undefined;
}

function bridged(runs: Run[], after: Word[]): Run[] {
  const isLong = ({ before, after }: Run): boolean => Math.max(lengthOf(before), lengthOf(after)) > BRIDGE_WORDS;
  const joined: Run[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    const isOnPage = last && after[last.after.start]?.page === after[run.after.start]?.page;
    if (isOnPage && run.before.start - last.before.end <= BRIDGE_WORDS && isLong(last) && isLong(run)) {
      [last.before.end, last.after.end] = [run.before.end, run.after.end];
    } else joined.push(run);
  }
  return joined;
}

function passageOf(all: Word[], { start, end }: Run["before"], otherwise: number): Passage {
  const words = all.slice(start, end);
  const [previous, next] = [all[start - 1], all[start]];
  if (words[0]) return { words, page: words[0].page };
  const word = previous ?? next;
  return { words, beside: word && { word, edge: previous ? "end" : "start" }, page: word?.page ?? otherwise };
}

function keysOf(words: Word[]): string[] {
  return words.map(({ key }) => key);
}

function changesBetween(before: Line[], after: Line[], at: Gap["at"]): WordChange[] {
  const [old, fresh] = [wordsOf(before), wordsOf(after)];
  return bridged(differingRuns(keysOf(old), keysOf(fresh)), fresh).map((run) => ({
    before: passageOf(old, run.before, at.before),
    after: passageOf(fresh, run.after, at.after),
  }));
}

function linesOf(pages: PageWords[]): Line[] {
  return pages.flatMap(({ lines }) => lines);
}

function bodyOf(pages: PageWords[]): Line[] {
  return linesOf(pages).filter((line) => !line.running);
}

/** Whether no text has flowed from one page to the next, so that the pages can be compared whole, one by one. */
function breaksAlike({ before, after }: Gap): boolean {
  const breaks = (pages: PageWords[]): string => {
    const bodies = pages.map((page) => keysOf(wordsOf(bodyOf([page]))));
    const around = (body: string[], index: number): unknown => [
      bodies[index]?.slice(-SEAM_WORDS),
      body.slice(0, SEAM_WORDS),
    ];
    return JSON.stringify(bodies.slice(1).map(around));
  };
  return breaks(before) === breaks(after);
}

/** Each running line of these pages that the other revision never has, with its repeats. */
function runningOnlyIn(pages: PageWords[], others: Set<string | undefined>): Line[][] {
  const repeats = new Map<string, Line[]>();
  for (const line of linesOf(pages)) {
    if (!line.running || others.has(line.running)) continue;
    if (!repeats.get(line.running)?.push(line)) repeats.set(line.running, [line]);
  }
  return [...repeats.values()];
}

function runningChanges(gap: Gap, known: Both<Set<string | undefined>>): WordChange[] {
  const [gone, fresh] = [runningOnlyIn(gap.before, known.after), runningOnlyIn(gap.after, known.before)];
  const firsts = (groups: Line[][]): Line[] => groups.flatMap((lines) => lines.slice(0, 1));
  const changes = changesBetween(firsts(gone), firsts(fresh), gap.at);
  const counts = new Map(
    [...gone, ...fresh].flatMap((lines) => wordsOf(firsts([lines])).map((word) => [word, lines.length])),
  );
  return changes.map((change) => {
    const word = change.after.words[0] ?? change.before.words[0];
    return { ...change, count: word && counts.get(word) };
  });
}

export function wordChanges(gaps: Gap[], before: PageWords[], after: PageWords[]): WordChange[] {
  const runningIn = (pages: PageWords[]): Set<string | undefined> =>
    new Set(linesOf(pages).map((line) => line.running));
  const known = { before: runningIn(before), after: runningIn(after) };
  // A table's head is the body's where the table starts, and a running line if that comes to be the top of a page.
  const isRunningElsewhere = ({ before: old, after: fresh }: WordChange): boolean =>
    (old.words.length === 0 && known.before.has(keysOf(fresh.words).join(" "))) ||
    (fresh.words.length === 0 && known.after.has(keysOf(old.words).join(" ")));
  return gaps
    .filter((gap) => gap.before.length > 0 && gap.after.length > 0)
    .flatMap((gap) => {
      if (breaksAlike(gap)) {
        return gap.before.flatMap((page, index) => {
          const { lines = [], number = 1 } = gap.after[index] ?? {};
          return changesBetween(page.lines, lines, { before: page.number, after: number });
        });
      }
      const inBody = changesBetween(bodyOf(gap.before), bodyOf(gap.after), gap.at);
      return [...runningChanges(gap, known), ...inBody.filter((change) => !isRunningElsewhere(change))];
    });
}
