// What differs on a page other than its words: a picture, a colour, a scan.
import { boxBetween, gapBetween, roundBox, touches, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Difference, Side } from "../../shared/tools/history.ts";
import { type Pixels, pixelsWithFields } from "../pdf/draw.ts";
import { readObjects } from "../pdf/page-objects.ts";
import { withPage, withReadablePage } from "../pdf/pdfium.ts";
import type { Both, Pair } from "./pair-pages.ts";
import { type PageWords, withTurns } from "./read-words.ts";

const WIDTH_PIXELS = 400;
const CELL_PIXELS = 4;
/** Of 255. A pale watermark differs by more; smoothing of the same shapes does not. */
const TOLERANCE = 12;
/** In points: differences this near each other are one region. */
const NEAR = 18;
/** An annotation is drawn a little beyond its box. */
const HALO = 6;
const MAX_REGIONS = 8;

/** Whether the pages can be laid over each other: no line has moved, though one of them may have no text at all. */
export function isLaidOutAlike({ before, after }: Pair): boolean {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < 0.5;
  if (!isNear(before.width, after.width) || !isNear(before.height, after.height)) return false;
  if (before.fingerprint || after.fingerprint) return true;
  return (
    before.lines.length === after.lines.length &&
    before.lines.every(({ x, y, words }, index) => {
      const other = after.lines[index];
      return other?.words.length === words.length && isNear(other.x, x) && isNear(other.y, y);
    })
  );
}

function differingCells(a: Pixels, b: Pixels, pointsPerPixel: number): Box[] {
  if (Buffer.compare(a.rgba, b.rgba) === 0 || a.width !== b.width) return [];
  const columns = Math.ceil(a.width / CELL_PIXELS);
  const cells = new Set<number>();
  for (let at = 0; at < Math.min(a.rgba.length, b.rgba.length); at++) {
    if (Math.abs((a.rgba[at] ?? 0) - (b.rgba[at] ?? 0)) <= TOLERANCE) continue;
    const pixel = at >> 2;
    cells.add(Math.floor(pixel / a.width / CELL_PIXELS) * columns + Math.floor((pixel % a.width) / CELL_PIXELS));
  }
  const side = CELL_PIXELS * pointsPerPixel;
  return [...cells].map((cell) => ({
    x: (cell % columns) * side,
    y: Math.floor(cell / columns) * side,
    width: side,
    height: side,
  }));
}

function asRegions(cells: Box[]): Box[] {
  let regions: Box[] = [];
  for (const cell of cells) {
    const near = regions.filter((region) => gapBetween(region, cell) < NEAR);
    regions = [...regions.filter((region) => !near.includes(region)), near.reduce(union, cell)];
  }
  return (regions.length > MAX_REGIONS ? [regions.reduce(union)] : regions).map(roundBox);
}

/** `explained` holds the boxes of the differences that are listed already. */
export function lookChange(documents: Both<number>, { before, after }: Pair, explained: Box[]): Difference | undefined {
  if (before.fingerprint && before.fingerprint === after.fingerprint) return undefined;
  const draw = (document: number, { number }: PageWords): Pixels =>
    withPage(document, number, (page) =>
      withTurns(page, after.quarterTurns, () => pixelsWithFields(document, page, WIDTH_PIXELS)),
    );
  const [old, fresh] = [draw(documents.before, before), draw(documents.after, after)];
  const halos = explained.map(({ x, y, width, height }) =>
    boxBetween(x - HALO, y - HALO, x + width + HALO, y + height + HALO),
  );
  const cells = differingCells(old, fresh, (after.quarterTurns % 2 ? after.height : after.width) / fresh.width);
  const regions = asRegions(cells.filter((cell) => !halos.some((halo) => touches(halo, cell))));
  if (regions.length === 0) return undefined;
  const side = ({ number: page, quarterTurns }: PageWords): Side => ({
    page,
    marks: quarterTurns === after.quarterTurns ? regions.map((box) => ({ page, box })) : [],
  });
  return { subject: "look", change: "changed", before: side(before), after: side(after) };
}

interface Image {
  page: number;
  box: Box;
  proportions: string;
}

export function imagesOn(document: number, { number }: PageWords): Image[] {
  return (withReadablePage(document, number, readObjects)?.shapes ?? []).flatMap(({ pixels, box }) =>
    pixels ? [{ page: number, box: roundBox(box), proportions: (pixels.width / pixels.height).toFixed(1) }] : [],
  );
}

/** For pages whose text has moved. An image may be scaled with its page, so it is known by its proportions alone. */
export function imageChanges(before: Image[], after: Image[]): Difference[] {
  const gone = [...before];
  const fresh = after.filter(({ proportions }) => {
    const index = gone.findIndex((image) => image.proportions === proportions);
    if (index >= 0) gone.splice(index, 1);
    return index < 0;
  });
  const difference = (change: "added" | "removed", { page, box }: Image): Difference => {
    const [has, lacks] = [
      { page, text: "", marks: [{ page, box }] },
      { page, marks: [] },
    ];
    const sides = change === "added" ? { before: lacks, after: has } : { before: has, after: lacks };
    return { subject: "look", change, name: "image", ...sides };
  };
  return [...gone.map((image) => difference("removed", image)), ...fresh.map((image) => difference("added", image))];
}
