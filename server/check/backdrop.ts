// What lies under and over each word.
import { areaOf, bottomOf, contains, intersection, touches } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { blend, contrast, isSameColour, WHITE } from "../pdf/colour.ts";
import type { PageContent, Shape, Word } from "../pdf/content.ts";

const STRIP_POINTS = 16;
/** Faint text this large is a watermark or an ornament. */
const ORNAMENT_POINTS = 30;

/** Finds the items near a box by strips across the page, so that a full page costs no more per word than a bare one. */
export class StripIndex<Item extends { box: Box }> {
  readonly #strips: Item[][] = [];
  readonly #pageHeight: number;

  constructor(items: Item[], pageHeight: number) {
    this.#pageHeight = pageHeight;
    for (const item of items) {
      const [first, last] = this.#span(item.box);
      for (let strip = first; strip <= last; strip++) {
        this.#strips[strip] ??= [];
        this.#strips[strip]?.push(item);
      }
    }
  }

  touching(box: Box): Item[] {
    const found: Item[] = [];
    const [first, last] = this.#span(box);
    for (let strip = first; strip <= last; strip++) {
      for (const item of this.#strips[strip] ?? []) {
        if (touches(item.box, box) && !found.includes(item)) found.push(item);
      }
    }
    return found;
  }

  #span(box: Box): [number, number] {
    const stripAt = (y: number): number => Math.floor(Math.max(0, Math.min(y, this.#pageHeight)) / STRIP_POINTS);
    return [stripAt(box.y), stripAt(bottomOf(box))];
  }
}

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

function readWord(word: Word, nearby: Shape[], hasPatterns: boolean): Reading {
  const box = visibleBox(word);
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2, width: 0, height: 0 };
  let under: Word["colour"] | undefined = WHITE;
  let covered: Box | undefined;
  for (const shape of nearby.sort((a, b) => a.order - b.order)) {
    if (shape.order > word.order) {
      const part = intersection(shape.box, box);
      const hidesLetters = part.height > 0.4 * box.height && part.width > Math.min(0.5 * box.width, 0.6 * word.size);
      if (hidesLetters && shape.alpha > 0.5 && areaOf(part) > (covered ? areaOf(covered) : 0)) covered = part;
    } else if (contains(shape.box, centre) && shape.box.height > 0.5 * box.height) {
      const isUnknown = shape.kind === "image" || (hasPatterns && isSameColour(shape.colour, WHITE));
      if (isUnknown) under = undefined;
      else if (under || shape.alpha === 1) under = blend(shape.colour, shape.alpha, under ?? WHITE);
    }
  }
  return { word, box, covered, contrast: under && contrast(blend(word.colour, word.alpha, under), under) };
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

/** A watermark, a stamp or a large faint numeral, which is meant to be faint and to cross other text. */
export function isOrnament({ word, contrast: ratio }: Reading): boolean {
  if (!word.isUpright) return true;
  const isFaint = ratio === undefined ? word.alpha < 0.5 : ratio > 1.005 && ratio < 2.6;
  return isFaint && (word.size >= ORNAMENT_POINTS || (word.alpha < 0.5 && word.size >= 18));
}
