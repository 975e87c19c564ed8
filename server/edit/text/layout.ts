// A page's text as it is shown: its words, and the lines that a part of it covers.
import { boxBetween, contains, rightOf, union } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { Leaf } from "../../pdf/leaf.ts";
import type { Point, Sheet } from "../sheet.ts";
import type { Glyph } from "./glyphs.ts";
import type { Stretch } from "./matches.ts";

/** Corners as the text sees them, in the order that viewers expect of /QuadPoints. */
export type Quad = [topLeft: Point, topRight: Point, bottomLeft: Point, bottomRight: Point];

export interface Word extends Stretch {
  box: Box;
  isSlanted: boolean;
}

/** For scripts that have no spaces. */
const LONGEST_WORD = 16;

export function boundsOf(points: Point[]): Box {
  return points.map(([x, y]) => boxBetween(x, y, x, y)).reduce(union);
}

export function quadOf(box: Box): Quad {
  const { x, y } = box;
  const [right, bottom] = [rightOf(box), y + box.height];
  return [
    [x, y],
    [right, y],
    [x, bottom],
    [right, bottom],
  ];
}

/** A box in the frame of text that runs `along`. */
interface Line {
  along: Point;
  box: Box;
}

function lineOf({ centre: [x, y], along, width, height }: Glyph): Line {
  const [cos, sin] = along;
  return { along, box: { x: x * cos + y * sin - width / 2, y: y * cos - x * sin - height / 2, width, height } };
}

function cornersOf({ along: [cos, sin], box }: Line): Quad {
  return quadOf(box).map(([x, y]): Point => [x * cos - y * sin, x * sin + y * cos]) as Quad;
}

function continues({ along, box }: Line, next: Line): boolean {
  const height = Math.max(box.height, next.box.height);
  return (
    along[0] * next.along[0] + along[1] * next.along[1] > 0.9999 &&
    union(box, next.box).height < height * 1.45 &&
    union(box, next.box).width - box.width - next.box.width < height * 1.5
  );
}

export class Layout {
  readonly page: number;
  readonly leaf: Leaf;
  readonly #lines: (Line | undefined)[];

  constructor(page: number, sheet: Sheet, leaf: Leaf, glyphs: (Glyph | undefined)[]) {
    this.page = page;
    this.leaf = leaf;
    const [cos, sin] = sheet.upright;
    this.#lines = glyphs.map((glyph) => {
      if (!glyph) return undefined;
      const centre = sheet.shownPoint(glyph.centre);
      const [x, y] = glyph.along;
      return lineOf({
        ...glyph,
        centre,
        along: [x * cos + y * sin, x * sin - y * cos],
      });
    });
  }

  quadsOf({ start, end }: Pick<Stretch, "start" | "end">): Quad[] {
    const { indexAt } = this.leaf;
    const lines: Line[] = [];
    for (const next of this.#lines.slice(indexAt[start], (indexAt[end - 1] ?? 0) + 1)) {
      const line = lines.at(-1);
      if (next && line && continues(line, next)) line.box = union(line.box, next.box);
      else if (next) lines.push({ ...next });
    }
    return lines.map(cornersOf);
  }

  textOf({ start, end }: Stretch): string {
    const { characters, indexAt } = this.leaf;
    return characters.slice(indexAt[start], (indexAt[end - 1] ?? 0) + 1).join("");
  }

  /** The runs of text whose characters have their centres in the boxes. */
  stretchesIn(boxes: Box[]): Stretch[] {
    const stretches: Stretch[] = [];
    for (const [at, index] of this.leaf.indexAt.entries()) {
      const line = this.#lines[index];
      if (!line) continue;
      const { x, y, width, height } = boundsOf(cornersOf(line));
      const centre = { x: x + width / 2, y: y + height / 2, width: 0, height: 0 };
      // A watermark's letters may lie under the boxes too.
      if (!boxes.some((box) => contains(box, centre) && Math.min(width, height) < 3 * Math.min(box.width, box.height)))
        continue;
      const last = stretches.at(-1);
      if (last?.end === at) last.end++;
      else stretches.push({ page: this.page, start: at, end: at + 1 });
    }
    return stretches;
  }

  /** Without the rows of dots and underscores that are there to be written on. */
  words(): Word[] {
    const { flat, indexAt, characters } = this.leaf;
    const written = flat.replace(/_+|[.-]{3,}/g, (blank) => " ".repeat(blank.length));
    const words: Word[] = [];
    for (const [at, index] of indexAt.entries()) {
      const line = this.#lines[index];
      if (!line || written[at] === " ") continue;
      const [box, word, previous] = [boundsOf(cornersOf(line)), words.at(-1), this.#lines[indexAt[at - 1] ?? 0]];
      const goesOn = characters[index - 1]?.trim() && previous && continues(previous, line);
      if (word?.end === at && goesOn && at - word.start < LONGEST_WORD)
        Object.assign(word, { end: at + 1, box: union(word.box, box) });
      else {
        const isSlanted = Math.abs(line.along[0] * line.along[1]) > 0.05;
        words.push({ page: this.page, start: at, end: at + 1, box, isSlanted });
      }
    }
    return words;
  }
}
