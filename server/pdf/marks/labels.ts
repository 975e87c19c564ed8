// Finds the printed words that tell a person what to put in a field.
import { bottomOf, contains, rightOf, union } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { PageText } from "../page-text.ts";

export interface Phrase {
  text: string;
  box: Box;
}

const LONGEST_LABEL = 160;
const MOST_LINES = 4;
const TABLE_COLUMNS = 3;
/** In points: how far a label may overlap its field, and stand from it. */
const SLACK = 3;
const REACH = { above: 14, below: 6, right: 24, left: 250 };
/** A line number or a currency sign says too little alone. */
const TELLING = /\p{L}{3}|[^\p{ASCII}\P{L}]/u;

function overlapDown(a: Box, b: Box): number {
  return Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y);
}

function isLevel(a: Box, b: Box): boolean {
  return overlapDown(a, b) > Math.min(a.height, b.height) / 2;
}

function isPlumb(a: Box, b: Box): boolean {
  return Math.min(rightOf(a), rightOf(b)) - Math.max(a.x, b.x) > SLACK;
}

/** Runs of words on one line, without the dots and rules that lead to a field. */
export function phrasesOf({ characters, boxesOf }: PageText): Phrase[] {
  const phrases: Phrase[] = [];
  let start = 0;
  for (let end = 0; end <= characters.length; end++) {
    if (end < characters.length && !/[\s_]/.test(characters[end] ?? "")) continue;
    const text = characters.slice(start, end).join("");
    const [box] = /^[.…·]*$/.test(text) ? [] : boxesOf({ start, end });
    start = end + 1;
    if (!box) continue;
    const last = phrases.at(-1);
    const gap = last ? Math.max(box.x - rightOf(last.box), last.box.x - rightOf(box)) : 0;
    if (last && isLevel(last.box, box) && gap < 0.7 * box.height) {
      last.text += ` ${text}`;
      last.box = union(last.box, box);
    } else phrases.push({ text, box });
  }
  return phrases;
}

interface Candidate {
  text: string;
  /** Roughly in points. The nearest wins. */
  distance: number;
}

/** With the lines above it, if it starts in the middle of a sentence. */
function whole(phrase: Phrase, phrases: Phrase[], lines = MOST_LINES): string {
  const { text, box } = phrase;
  const isContinued = lines > 1 && /^(?:\p{Ll}{2}|\(\p{Ll}{2})/u.test(text);
  const before = (other: Phrase): boolean =>
    other.box.y < box.y - box.height / 2 &&
    box.y - bottomOf(other.box) < box.height / 2 &&
    isPlumb(other.box, box) &&
    Math.abs(other.box.x - box.x) < REACH.right;
  const previous = isContinued ? phrases.find(before) : undefined;
  return previous ? `${whole(previous, phrases, lines - 1)} ${text}` : text;
}

function toTheLeft(box: Box, phrases: Phrase[], others: Box[]): Candidate[] {
  const isBefore = (other: Box): boolean => other !== box && isLevel(other, box) && rightOf(other) <= box.x + SLACK;
  const row = phrases.filter((phrase) => isBefore(phrase.box)).sort((a, b) => b.box.x - a.box.x);
  const [nearest] = row;
  if (!nearest) return [];
  const end = row.findIndex(({ text }) => TELLING.test(text));
  const words = row.slice(0, end < 0 ? 1 : end + 1).reverse();
  const text = words.map((phrase) => whole(phrase, phrases)).join(" ");
  const gap = box.x - rightOf(nearest.box);
  const between = others.filter((other) => isBefore(other) && other.x >= rightOf(nearest.box) - SLACK);
  if (between.length > 0) {
    // Such as the cents after the dollars.
    const goesOn = between.some((other) => box.x - rightOf(other) < REACH.above);
    return [{ text: `${text} (box ${between.length + 1})`, distance: goesOn ? REACH.above : REACH.left + gap }];
  }
  // Across a row, the words may stand far from the field and still be its own, above all if a line's number repeats.
  if (end > 0 && gap < REACH.right && /\d/.test(nearest.text)) return [{ text, distance: 0 }];
  return gap > REACH.left ? [] : [{ text, distance: end === 0 ? Math.min(gap, REACH.above) : REACH.above + gap / 10 }];
}

function toTheRight(box: Box, phrases: Phrase[]): Candidate[] {
  return phrases
    .filter((phrase) => isLevel(phrase.box, box) && phrase.box.x >= rightOf(box) - SLACK)
    .map((phrase) => ({ text: phrase.text, distance: phrase.box.x - rightOf(box) }))
    .filter(({ distance }) => distance < REACH.right);
}

function overOrUnder(box: Box, phrases: Phrase[], others: Box[]): Candidate[] {
  const leadsToAnother = (at: Box): boolean =>
    others.some((other) => other.x >= rightOf(at) - SLACK && isLevel(other, at) && !isLevel(other, box));
  return phrases.flatMap((phrase) => {
    const { text, box: at } = phrase;
    if (!isPlumb(at, box) || !TELLING.test(text)) return [];
    if (contains(box, at, SLACK)) return [{ text, distance: REACH.above }];
    const [above, below] = [box.y - bottomOf(at), at.y - bottomOf(box)];
    // A caption starts where its field does. A sentence that only passes over it is less likely to be one.
    const offset = at.x < box.x - 4 * SLACK ? 2 * REACH.above : Math.max(0, at.x - box.x) / 100;
    if (above >= -SLACK && above < REACH.above) {
      return [
        {
          text: whole(phrase, phrases),
          distance: Math.max(0, above) + offset + (leadsToAnother(at) ? REACH.above : 0),
        },
      ];
    }
    return below >= -SLACK && below < REACH.below ? [{ text, distance: 3 * REACH.above + below + offset }] : [];
  });
}

function nearestOf(candidates: Candidate[]): string | undefined {
  return candidates.toSorted((a, b) => a.distance - b.distance)[0]?.text;
}

/** The fields that stand on this one, each close on the next, from the top. */
function columnOver(box: Box, others: Box[]): Box[] {
  const alike = others.filter(
    ({ x, y, width }) => y < box.y && Math.abs(x - box.x) + Math.abs(width - box.width) < SLACK,
  );
  const column = [box];
  for (const other of alike.sort((a, b) => b.y - a.y)) {
    if ((column[0]?.y ?? 0) - bottomOf(other) < REACH.below) column.unshift(other);
  }
  return column;
}

/** The fields in line with this one, as far as no words stand between them. */
function rowOf(box: Box, phrases: Phrase[], others: Box[]): Box[] {
  const words = phrases.filter((phrase) => isLevel(phrase.box, box) && TELLING.test(phrase.text));
  const isParted = ({ x }: Box): boolean => words.some((word) => word.box.x < x !== word.box.x < box.x);
  return others.filter((other) => isLevel(other, box) && !isParted(other)).sort((a, b) => a.x - b.x);
}

/** Below the first row of a table, a field is known by its column's heading and its row. */
function cellLabel(box: Box, phrases: Phrase[], others: Box[]): string | undefined {
  const row = rowOf(box, phrases, others);
  const column = row.length >= TABLE_COLUMNS ? columnOver(box, others) : [];
  const [[first], [top]] = [row, column];
  if (!first || !top || top === box || rowOf(top, phrases, others).length < TABLE_COLUMNS) return undefined;
  const above = phrases.filter((phrase) => phrase.box.y < top.y);
  const heading = nearestOf(overOrUnder(top, above, others));
  const stub = nearestOf(toTheLeft(first, phrases, others));
  return heading && `${heading}, row ${column.length}${stub ? `: ${stub}` : ""}`;
}

/** `others` are the boxes of the page's fields. A tick box is usually followed by its words. */
export function labelFor(box: Box, isTickBox: boolean, phrases: Phrase[], others: Box[]): string | undefined {
  // A bare number that stands apart is more likely a line's than the box's own.
  const isOwn = (text: string, gap: number): boolean => /\p{L}/u.test(text) || gap < REACH.below;
  const right = toTheRight(box, phrases).map(({ text, distance }) => ({
    text,
    distance: distance + (isTickBox && isOwn(text, distance) ? -REACH.right : 2 * REACH.above),
  }));
  const around = overOrUnder(box, phrases, others).map(({ text, distance }) => ({
    text,
    distance: distance + (isTickBox ? REACH.above : 0),
  }));
  const own = isTickBox ? nearestOf(right.filter(({ distance }) => distance < 0)) : undefined;
  const left = toTheLeft(box, phrases, others);
  return shortLabel(own ?? cellLabel(box, phrases, others) ?? nearestOf([...left, ...right, ...around]) ?? "");
}

export function shortLabel(text: string): string | undefined {
  const label = text
    .replace(/[.…·]{3,}/g, " ")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/\s*:$/, "");
  return (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL).toWellFormed()}…` : label) || undefined;
}
