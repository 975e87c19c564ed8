// Pages that were added, removed, moved or rotated.
import type { Difference, Side } from "../../shared/tools/history.ts";
import type { Gap, Pair, Pairing } from "./pair-pages.ts";
import { type PageWords, textOf, wordsOf } from "./read-words.ts";

const OPENING_WORDS = 12;
const MAX_MARKED_PAGES = 50;

function sideOf(pages: PageWords[], at = 1): Side {
  const [first] = pages;
  if (!first) return { page: at, marks: [] };
  const marks = pages.slice(0, MAX_MARKED_PAGES).map(({ number, quarterTurns, width, height }) => ({
    page: number,
    box: { x: 0, y: 0, ...(quarterTurns % 2 ? { width: height, height: width } : { width, height }) },
  }));
  return { page: first.number, text: textOf(wordsOf(first.lines).slice(0, OPENING_WORDS)), marks };
}

function difference(change: Difference["change"], { before, after, at }: Omit<Gap, "at"> & Partial<Gap>): Difference {
  const count = Math.max(before.length, after.length);
  return {
    subject: "page",
    change,
    count: count > 1 ? count : undefined,
    before: sideOf(before, at?.before),
    after: sideOf(after, at?.after),
  };
}

/** Pages that follow each other in both revisions make one entry. */
function inBlocks(change: Difference["change"], pairs: Pair[]): Difference[] {
  const blocks: Omit<Gap, "at">[] = [];
  for (const { before, after } of pairs) {
    const last = blocks.at(-1);
    if (last?.before.at(-1)?.number === before.number - 1 && last.after.at(-1)?.number === after.number - 1) {
      last.before.push(before);
      last.after.push(after);
    } else blocks.push({ before: [before], after: [after] });
  }
  return blocks.map((block) => difference(change, block));
}

function addedOrRemoved({ before, after, at }: Gap): Difference[] {
  if (before.length === after.length) return [];
  // Where both sides have text, the words tell what happened; a page without any has only this to speak for it.
  const isWhole = before.length === 0 || after.length === 0;
  const [gone = [], fresh = []] = [before, after].map((pages) => pages.filter((page) => isWhole || page.fingerprint));
  return [
    ...(gone.length > 0 ? [difference("removed", { before: gone, after: [], at })] : []),
    ...(fresh.length > 0 ? [difference("added", { before: [], after: fresh, at })] : []),
  ];
}

export function pageChanges({ pairs, gaps }: Pairing): Difference[] {
  const moved = pairs.filter(({ hasMoved }) => hasMoved);
  const rotated = pairs.filter(({ before, after }) => before.quarterTurns !== after.quarterTurns);
  return [...gaps.flatMap(addedOrRemoved), ...inBlocks("moved", moved), ...inBlocks("rotated", rotated)];
}
