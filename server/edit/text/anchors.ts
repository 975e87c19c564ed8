// Finds a piece of text again in a new print. Stored with edits, so a change here needs a migration once released.
import { invalid } from "../../../shared/errors.ts";
import { type Book, lastOf, type Match, sharedLength } from "./matches.ts";

const CONTEXT = 48;
/** Fewer characters in common than this may be chance. */
const TELLING = 4;
/** Words that occur only once are themselves wherever they stand. An amount may turn up again by chance. */
const WORDS = /\p{L}{4}|\p{Ideographic}{2}/u;

/** What stands before the text, read backwards, and what follows it. */
type Context = [before: string, after: string];
type Likeness = [before: number, after: number];

export interface TextAnchor {
  text: string;
  isWhole: boolean;
  context: Context;
  /** Which of how many occurrences it was. */
  index: number;
  count: number;
  /** The most that another occurrence had in common with its context: before, after, and in all. */
  rivalry: [before: number, after: number, both: number];
  /** The occurrences next to it, which take over a side of its context if it is deleted. */
  neighbours: Context[];
}

function contextOf(book: Book, match: Match): Context {
  const [first, last] = [match[0], lastOf(match)];
  const before = book.leaf(first.page).flat.slice(Math.max(0, first.start - CONTEXT), first.start);
  return [before.split("").reverse().join(""), book.leaf(last.page).flat.slice(last.end, last.end + CONTEXT)];
}

function likeness(a: Context, b: Context): Likeness {
  return [sharedLength(a[0], b[0]), sharedLength(a[1], b[1])];
}

function withoutNumbers(context: Context): Context {
  return context.map((side) => side.replace(/\d(?:[\d.,]*\d)?/g, "0")) as Context;
}

function occurrences(book: Book, text: string, isWhole: boolean): Match[] {
  return book.find(text).filter((match) => !isWhole || book.isWhole(match));
}

export function anchorText(book: Book, match: Match): TextAnchor {
  const text = match.map(({ page, start, end }) => book.leaf(page).flat.slice(start, end)).join("");
  const [isWhole, context] = [book.isWhole(match), contextOf(book, match)];
  const order = ([{ page, start }]: Match): number => page - match[0].page || start - match[0].start;
  const others = occurrences(book, text, isWhole).filter((other) => order(other) !== 0);
  const index = others.filter((other) => order(other) < 0).length;
  const contexts = others.map((other) => contextOf(book, other));
  const rivalry = contexts
    .map((other) => likeness(other, context))
    .reduce<TextAnchor["rivalry"]>(
      (most, [before, after]) => [
        Math.max(most[0], before),
        Math.max(most[1], after),
        Math.max(most[2], before + after),
      ],
      [0, 0, 0],
    );
  const neighbours = contexts.slice(Math.max(0, index - 1), index + 1);
  return { text, isWhole, context, index, count: others.length + 1, rivalry, neighbours };
}

interface Candidate {
  match: Match;
  like: Likeness;
  score: number;
  /** The same, if all numbers count as equal. */
  wordScore: number;
  /** On one side it is more like a neighbour than like the text itself. */
  isNeighbour: boolean;
}

function judge(book: Book, anchor: TextAnchor, match: Match): Candidate {
  const context = contextOf(book, match);
  const like = likeness(context, anchor.context);
  const isNeighbour = anchor.neighbours.some((neighbour) =>
    likeness(context, neighbour).some((shared, side) => shared >= (like[side] ?? 0) + TELLING),
  );
  const [before, after] = likeness(withoutNumbers(context), withoutNumbers(anchor.context));
  return { match, like, score: like[0] + like[1], wordScore: before + after, isNeighbour };
}

/** Where the context does not settle it, the order may, while there are as many occurrences as there were. */
function byOrder(
  { context, rivalry, count, index }: TextAnchor,
  all: Candidate[],
  best: Candidate,
): Candidate | undefined {
  const inTurn = all.length === count ? all[index] : undefined;
  if (!inTurn) return undefined;
  const intact = context.filter((side, at) => inTurn.like[at] === side.length);
  const isInPlace = intact.length === 2 || intact.some((side) => side.length >= TELLING);
  const hadTwin = rivalry[2] + TELLING > context[0].length + context[1].length;
  if (isInPlace && hadTwin) return inTurn;
  if (inTurn.isNeighbour || inTurn.score + TELLING <= best.score) return undefined;
  const hasOnlyOtherNumbers = all.every(
    (other) => other === inTurn || other.wordScore + 2 * TELLING <= inTurn.wordScore,
  );
  return (isInPlace && inTurn.score >= best.score) || hasOnlyOtherNumbers ? inTurn : undefined;
}

function choose(anchor: TextAnchor, candidates: Candidate[]): Candidate | undefined {
  const { context, rivalry, count } = anchor;
  const [best, second] = candidates.filter(({ isNeighbour }) => !isNeighbour).sort((a, b) => b.score - a.score);
  if (!best) return undefined;
  if (count === 1 && candidates.length === 1) {
    const isUnmoved = best.score === context[0].length + context[1].length;
    return isUnmoved || Math.max(...best.like) >= TELLING || WORDS.test(anchor.text) ? best : undefined;
  }
  const outdoesRivals = [...best.like, best.score].some((shared, side) => shared >= (rivalry[side] ?? 0) + TELLING);
  if (outdoesRivals && best.score > (second?.score ?? 0)) return best;
  return byOrder(anchor, candidates, best);
}

export function findAgain(book: Book, anchor: TextAnchor): Match {
  const candidates = occurrences(book, anchor.text, anchor.isWhole).map((match) => judge(book, anchor, match));
  if (candidates.length === 0) throw invalid("its text is no longer in the document.");
  const chosen = choose(anchor, candidates);
  if (!chosen) throw invalid("its text is gone from its place, or it is no longer clear which occurrence is meant.");
  return chosen.match;
}
