// Which page of one revision is which of the other.
import { type PageWords, wordsOf } from "./read-words.ts";
import { differingRuns } from "./sequences.ts";

export type Both<Item> = Record<"before" | "after", Item>;

export interface Pair {
  before: PageWords;
  after: PageWords;
  hasMoved?: boolean;
}

/** Neighbouring pages whose text the other revision has on no page. */
export interface Gap {
  before: PageWords[];
  after: PageWords[];
  /** The numbers of the pages at which it starts, also on a side that has none in it. */
  at: { before: number; after: number };
}

export interface Pairing {
  /** Pages with the same text, and those of a gap that has as many on both sides. */
  pairs: Pair[];
  gaps: Gap[];
}

function contentOf({ lines, fingerprint }: PageWords, part: "text" | "key"): string {
  return (
    fingerprint ??
    wordsOf(lines)
      .map((word) => word[part])
      .join(" ")
  );
}

/** A page is known by its whole text if the other revision has that, or else by its text without its number. */
function keysOf(revisions: [PageWords[], PageWords[]]): string[][] {
  const texts = revisions.map((pages) => pages.map((page) => contentOf(page, "text")));
  const ids = new Map<string, string>();
  return revisions.map((pages, side) => {
    const others = new Set(texts[1 - side]);
    return pages.map((page, index) => {
      const text = texts[side]?.[index] ?? "";
      const content = others.has(text) ? text : contentOf(page, "key");
      const id = ids.get(content) ?? `${ids.size}`;
      ids.set(content, id);
      return id;
    });
  });
}

function inOrder(before: PageWords[], after: PageWords[]): Pair[] {
  return before.flatMap((page, index) => (after[index] ? [{ before: page, after: after[index] }] : []));
}

export function pairPages(before: PageWords[], after: PageWords[]): Pairing {
  const [oldKeys = [], newKeys = []] = keysOf([before, after]);
  const gaps = differingRuns(oldKeys, newKeys).map((run) => ({
    before: before.slice(run.before.start, run.before.end),
    after: after.slice(run.after.start, run.after.end),
    at: { before: run.before.start + 1, after: run.after.start + 1 },
  }));
  const loose = new Set(gaps.flatMap((gap) => [...gap.before, ...gap.after]));
  const isInPlace = (page: PageWords): boolean => !loose.has(page);
  const pairs = inOrder(before.filter(isInPlace), after.filter(isInPlace));

  const waiting = new Map<string | undefined, PageWords[]>();
  for (const page of gaps.flatMap((gap) => gap.before)) {
    const key = oldKeys[page.number - 1];
    waiting.set(key, [...(waiting.get(key) ?? []), page]);
  }
  for (const page of gaps.flatMap((gap) => gap.after)) {
    const origin = waiting.get(newKeys[page.number - 1])?.shift();
    if (!origin) continue;
    pairs.push({ before: origin, after: page, hasMoved: true });
    loose.delete(origin);
    loose.delete(page);
  }
  for (const gap of gaps) {
    gap.before = gap.before.filter((page) => loose.has(page));
    gap.after = gap.after.filter((page) => loose.has(page));
  }
  const alike = gaps.flatMap((gap) => (gap.before.length === gap.after.length ? inOrder(gap.before, gap.after) : []));
  return { pairs: [...pairs, ...alike].sort((a, b) => a.after.number - b.after.number), gaps };
}
