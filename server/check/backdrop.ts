// What lies under and over each word.
import { areaOf, contains, intersection } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { blend, contrast, isSameColour, WHITE } from "../pdf/colour.ts";
import type { PageContent, Rgb, Shape, Word } from "../pdf/content.ts";
import { StripIndex } from "./strip-index.ts";

/** Faint text this large is a watermark or an ornament. See-through text need not be as large. */
const ORNAMENT_POINTS = { solid: 30, seeThrough: 18 };
const ORNAMENT_CONTRAST = { least: 1.005, most: 2.6 };
const NEARLY_BLACK_CONTRAST = 12;
/** What PDFium gives as the colour of a gradient, and of a tiled picture. */
const PATTERN_COLOURS: Rgb[] = [WHITE, [191, 191, 191]];
export const CAP_HEIGHT_EM = 0.72;

/** A word as the checks see it. */
export interface Reading {
  word: Word;
  /** The part of its box that no clip cuts away. */
  box: Box;
  /** Against what is under it. Undefined where that is a picture or a gradient. */
  contrast: number | undefined;
  /** The part that a later shape or picture lies over, if that is much of it. */
  covered: Box | undefined;
}

function visibleBox({ box, clip }: Word | Shape): Box {
  return clip ? intersection(box, clip) : box;
}

/** Whether this part of a word's box is enough to hide a letter, rather than to strike through it or touch it. */
function hidesLetters(part: Box, box: Box, { size }: Word): boolean {
  return part.height > 0.4 * box.height && part.width > Math.min(0.5 * box.width, 0.6 * size);
}

/** The largest part of the word that one later shape lies over. */
function coveredPart(word: Word, box: Box, nearby: Shape[]): Box | undefined {
  let covered: Box | undefined;
  for (const shape of nearby) {
    if (shape.order < word.order || shape.alpha <= 0.5) continue;
    const part = intersection(shape.box, box);
    if (hidesLetters(part, box, word) && (!covered || areaOf(part) > areaOf(covered))) covered = part;
  }
  return covered;
}

/** Undefined where it is a picture or a gradient. */
function colourUnder(word: Word, box: Box, nearby: Shape[], hasPatterns: boolean): Rgb | undefined {
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2, width: 0, height: 0 };
  const isBehind = (shape: Shape): boolean =>
    shape.order < word.order && contains(shape.box, centre) && shape.box.height > 0.5 * box.height;
  let under: Rgb | undefined = WHITE;
  for (const { kind, colour, alpha } of nearby.filter(isBehind).sort((a, b) => a.order - b.order)) {
    const mayBePattern = hasPatterns && PATTERN_COLOURS.some((pattern) => isSameColour(colour, pattern));
    if (kind === "image" || mayBePattern) under = undefined;
    else if (under || alpha === 1) under = blend(colour, alpha, under ?? WHITE);
  }
  return under;
}

function readWord(word: Word, nearby: Shape[], hasPatterns: boolean): Reading {
  const box = visibleBox(word);
  const under = colourUnder(word, box, nearby, hasPatterns);
  const ratio = under && contrast(blend(word.colour, word.alpha, under), under);
  return { word, box, covered: coveredPart(word, box, nearby), contrast: ratio };
}

/** The page's words that say something and are meant to show. */
export function readingsOf(page: PageContent, hasPatterns: boolean): Reading[] {
  const fills = page.shapes
    .filter(({ kind }) => kind !== "stroke")
    .map((shape) => (shape.clip ? { ...shape, box: visibleBox(shape) } : shape));
  const index = new StripIndex(fills, page.height);
  return page.words
    .filter((word) => word.alpha > 0 && /[\p{L}\p{N}]/u.test(word.text) && areaOf(visibleBox(word)) > 0)
    .map((word) => readWord(word, index.touching(word.box), hasPatterns));
}

/** An ornament is tinted on purpose. Words in solid white or black that are faint have the wrong background. */
function isPlainTitle({ alpha, colour, run }: Word): boolean {
  if (alpha < 1) return false;
  const isBlack = contrast(colour, WHITE) > NEARLY_BLACK_CONTRAST;
  return isBlack ? /\p{Ll}{3}/u.test(run.text) : isSameColour(colour, WHITE) && /\p{L}{3}/u.test(run.text);
}

/** A watermark, a stamp or a large faint numeral, which is meant to be faint and to cross other text. */
export function isOrnament({ word, contrast: ratio }: Reading): boolean {
  if (!word.isUpright) return true;
  const isSeeThrough = word.alpha < 0.5;
  if (word.size < ORNAMENT_POINTS[isSeeThrough ? "seeThrough" : "solid"]) return false;
  if (ratio === undefined) return isSeeThrough;
  return ratio > ORNAMENT_CONTRAST.least && ratio < ORNAMENT_CONTRAST.most && !isPlainTitle(word);
}
