// Finds a piece of text again in a new print. Stored with edits, so a change here needs a migration once released.
import { invalid } from "../../../shared/errors.ts";
import { type Book, lastOf, type Match, sharedLength, startsLine } from "./matches.ts";

const CONTEXT = 48;
/** Fewer characters in common than this may be chance. */
const TELLING = 4;
const SIDES = [0, 1] as const;
/** Words that occur only once are themselves wherever they stand. An amount may turn up again by chance. */
const WORDS = /\p{L}{4}|\p{Ideographic}{2}/u;

/** What stands before the text, read backwards, and what follows it. */
type Context = [before: string, after: string];
type Likeness = [before: number, after: number];

export interface TextAnchor {
  text: string;
  isWhole: boolean;
  context: Context;
  /** How much of the context was on its own line. In a table, that is its row. */
  onLine: Likeness;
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

function onLineOf(book: Book, match: Match): Likeness {
  const reach = (page: number, from: number, step: number): number => {
    let length = 0;
    while (length < CONTEXT && !startsLine(book.leaf(page), from + step * length)) length++;
    return length;
  };
  return [reach(match[0].page, match[0].start, -1), reach(lastOf(match).page, lastOf(match).end, 1)];
}

function likeness(a: Context, b: Context): Likeness {
  return [sharedLength(a[0], b[0]), sharedLength(a[1], b[1])];
}

function withoutNumbers(text: string): string {
  return text.replace(/\d(?:[\d.,]*\d)?/g, "0");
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
  return {
    text,
    isWhole,
    context,
    onLine: onLineOf(book, match),
    index,
    count: others.length + 1,
    rivalry,
    neighbours,
  };
}

interface Candidate {
  match: Match;
  like: Likeness;
  score: number;
  /** The same, if all numbers count as equal. */
  wordScore: number;
  /** Whether its line has what set the text's own line apart. Undefined if nothing did. */
  hasOwnLine: boolean | undefined;
  /** Whether its line is the text's own but for the numbers. */
  hasOwnWords: boolean;
  /** On one side it is more like a neighbour than like the text itself. */
  isNeighbour: boolean;
}

function judge(book: Book, anchor: TextAnchor, match: Match): Candidate {
  const { onLine, rivalry } = anchor;
  const context = contextOf(book, match);
  const like = likeness(context, anchor.context);
  const telling = SIDES.filter((side) => onLine[side] > rivalry[side]);
  const hasOwnLine = telling.some((side) => like[side] >= Math.min(onLine[side], rivalry[side] + 2 * TELLING));
  const words = context.map(withoutNumbers) as Context;
  const [before, after] = likeness(words, anchor.context.map(withoutNumbers) as Context);
  const resembles = (neighbour: Context): boolean =>
    SIDES.some((side) => likeness(context, neighbour)[side] >= like[side] + TELLING);
  return {
    match,
    like,
    score: like[0] + like[1],
    wordScore: before + after,
    hasOwnLine: telling.length > 0 ? hasOwnLine : undefined,
    hasOwnWords: SIDES.every((side) =>
      words[side].startsWith(withoutNumbers(anchor.context[side].slice(0, onLine[side]))),
    ),
    isNeighbour: !hasOwnLine && anchor.neighbours.some(resembles),
  };
}

function isOnlyOne({ text, context }: TextAnchor, { like, score, hasOwnLine, hasOwnWords }: Candidate): boolean {
  if (WORDS.test(text) || score === context[0].length + context[1].length) return true;
  return hasOwnLine || ((hasOwnLine === undefined || hasOwnWords) && Math.max(...like) >= TELLING);
}

function byContext({ rivalry }: TextAnchor, all: Candidate[]): Candidate | undefined {
  const [best, second] = all
    .filter(({ isNeighbour, hasOwnLine }) => !isNeighbour && hasOwnLine !== false)
    .sort((a, b) => b.score - a.score);
  if (!best || best.score === second?.score) return undefined;
  const outdoesRivals = [...best.like, best.score].some((shared, side) => shared >= (rivalry[side] ?? 0) + TELLING);
  return outdoesRivals || best.hasOwnLine ? best : undefined;
}

/** Where the context does not settle it, the order may, while there are as many occurrences as there were. */
function byOrder({ context, rivalry, count, index }: TextAnchor, all: Candidate[]): Candidate | undefined {
  const inTurn = all.length === count ? all[index] : undefined;
  if (!inTurn) return undefined;
  const intact = SIDES.filter((side) => inTurn.like[side] === context[side].length);
  if (intact.length === 2) return inTurn;
  const hadTwin = rivalry[2] + TELLING > context[0].length + context[1].length;
  if (hadTwin && inTurn.hasOwnLine !== false && intact.some((side) => context[side].length >= TELLING)) return inTurn;
  const standsOut = all.every((other) => other === inTurn || other.wordScore + 2 * TELLING <= inTurn.wordScore);
  return standsOut && inTurn.hasOwnWords && !inTurn.isNeighbour ? inTurn : undefined;
}

function choose(anchor: TextAnchor, all: Candidate[]): Candidate | undefined {
  if (anchor.count === 1 && all.length === 1) return all.find((only) => isOnlyOne(anchor, only));
  return byContext(anchor, all) ?? byOrder(anchor, all);
}

export function findAgain(book: Book, anchor: TextAnchor): Match {
  const candidates = occurrences(book, anchor.text, anchor.isWhole).map((match) => judge(book, anchor, match));
  if (candidates.length === 0) throw invalid("its text is no longer in the document.");
  const chosen = choose(anchor, candidates);
  if (!chosen) throw invalid("its text is gone from its place, or it is no longer clear which occurrence is meant.");
  return chosen.match;
}
