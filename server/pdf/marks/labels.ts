// Finds the printed words that tell a person what to put in a field.
import { bottomOf, contains, rightOf, union } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { PageText } from "../page-text.ts";

export interface Phrase {
  text: string;
  box: Box;
}

const LONGEST_LABEL = 160;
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
  distance: number;
}

function toTheLeft(box: Box, phrases: Phrase[], others: Box[]): Candidate | undefined {
  const isBefore = (other: Box): boolean => isLevel(other, box) && rightOf(other) <= box.x + SLACK;
  const row = phrases.filter((phrase) => isBefore(phrase.box)).sort((a, b) => b.box.x - a.box.x);
  const [nearest] = row;
  if (!nearest || box.x - rightOf(nearest.box) > REACH.left) return undefined;
  const end = row.findIndex(({ text }) => TELLING.test(text));
  const words = row.slice(0, end < 0 ? 1 : end + 1).reverse();
  const isTaken = others.some((other) => isBefore(other) && other.x >= rightOf(nearest.box) - SLACK);
  const gap = box.x - rightOf(nearest.box);
  // Across a row of a table, the words may stand far from the field and still be its own.
  const distance = isTaken || end < 0 ? REACH.left + gap : Math.min(gap, REACH.above);
  return { text: words.map(({ text }) => text).join(" "), distance };
}

function toTheRight(box: Box, phrases: Phrase[]): Candidate[] {
  return phrases
    .filter((phrase) => isLevel(phrase.box, box) && phrase.box.x >= rightOf(box) - SLACK)
    .map((phrase) => ({ text: phrase.text, distance: phrase.box.x - rightOf(box) }))
    .filter(({ distance }) => distance < REACH.right);
}

function overOrUnder(box: Box, phrases: Phrase[], others: Box[]): Candidate[] {
  return phrases.flatMap(({ text, box: at }) => {
    if (!isPlumb(at, box) || !TELLING.test(text)) return [];
    if (contains(box, at, SLACK)) return [{ text, distance: REACH.above }];
    const [above, below] = [box.y - bottomOf(at), at.y - bottomOf(box)];
    // A caption starts where its field does. A sentence that only passes over it is less likely to be one.
    const offset = at.x < box.x - 4 * SLACK ? 2 * REACH.above : Math.max(0, at.x - box.x) / 100;
    if (above >= -SLACK && above < REACH.above) return [{ text, distance: Math.max(0, above) + offset }];
    if (below >= -SLACK && below < REACH.below) return [{ text, distance: 3 * REACH.above + below + offset }];
    const isHeading =
      above > 0 &&
      offset < REACH.above &&
      others.some((other) => isPlumb(other, box) && Math.abs(other.y - bottomOf(at)) < REACH.above);
    return isHeading ? [{ text, distance: 2 * REACH.left + above }] : [];
  });
}

/** `others` are the boxes of the page's fields. A tick box is usually followed by its words. */
export function labelFor(box: Box, isTickBox: boolean, phrases: Phrase[], others: Box[]): string | undefined {
  const left = toTheLeft(box, phrases, others);
  const right = toTheRight(box, phrases).map(({ text, distance }) => ({
    text,
    distance: distance + (isTickBox ? -REACH.right : 2 * REACH.above),
  }));
  const around = overOrUnder(box, phrases, others).map(({ text, distance }) => ({
    text,
    distance: distance + (isTickBox ? REACH.above : 0),
  }));
  const [best] = [...(left ? [left] : []), ...right, ...around].sort((a, b) => a.distance - b.distance);
  return best && shortLabel(best.text);
}

export function shortLabel(text: string): string | undefined {
  const label = text
    .replace(/[.…·]{3,}/g, " ")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/\s*:$/, "");
  return (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL).toWellFormed()}…` : label) || undefined;
}
