// Pages and boxes: checking them, and following the text near them into a new print.
import { bottomOf, contains, gapBetween, intersection, rightOf, touches } from "../../../shared/boxes.ts";
import { invalid } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/findings.ts";
import { plural } from "../../../shared/wording.ts";
import type { Desk } from "../desk.ts";
import { type Point, Sheet } from "../sheet.ts";
import { anchorText, findAgain, type TextAnchor } from "../text/anchors.ts";
import { boundsOf, Layout, type Word } from "../text/layout.ts";
import type { Stretch } from "../text/matches.ts";
import type { Workshop } from "./workshop.ts";

/** Points by which a box may pass the page's edge, through rounding or a pointer's last move. */
const EDGE_SLACK = 2;
/** A number is likelier to change than a word, so it counts as this many points further away. */
const NUMBER_HANDICAP = 60;

export interface Spot {
  page: number;
  box: Box;
  /** The part of the box whose nearest text it follows, if not the whole. */
  near?: Box;
}

/** The nearest word and where it began, or else the size of a page that has no text. */
export type SpotAnchor = { word: TextAnchor; from: Point } | { pageSize: Point };

export function sheetOf({ document }: Desk, page: number): Sheet {
  const count = document.getPageCount();
  if (page > count) throw invalid(`page: there is no page ${page}. The document has ${plural(count, "page")}.`);
  return new Sheet(document.getPage(page - 1));
}

export function pageFor({ document }: Desk, page: number | undefined): number {
  if (page === undefined && document.getPageCount() > 1) throw invalid("page: say which page the box is on.");
  return page ?? 1;
}

export function wholeOf({ width, height }: Sheet): Box {
  return { x: 0, y: 0, width, height };
}

export function assertOnPage(sheet: Sheet, box: Box, field: string): void {
  if (contains(wholeOf(sheet), box, EDGE_SLACK)) return;
  const size = `${Math.round(sheet.width)} by ${Math.round(sheet.height)} points`;
  throw invalid(`${field}: it is not wholly on the page, which is ${size} from its top left corner.`);
}

export function assertBox(sheet: Sheet, box: Box, field = "box"): void {
  if (box.width < 1 || box.height < 1) throw invalid(`${field}: its width and height must be at least 1 point.`);
  assertOnPage(sheet, box, field);
}

export function pushedInto(room: Box, box: Box): Box {
  return {
    ...box,
    x: Math.max(room.x, Math.min(box.x, rightOf(room) - box.width)),
    y: Math.max(room.y, Math.min(box.y, bottomOf(room) - box.height)),
  };
}

export async function layoutsOf(shop: Workshop, pages: number[]): Promise<Map<number, Layout>> {
  const distinct = [...new Set(pages)];
  const glyphs = await shop.prose.glyphs(distinct);
  const leaves = await shop.prose.leaves(distinct);
  return new Map(
    leaves.map((leaf, index) => {
      const page = distinct[index] as number;
      return [page, new Layout(page, sheetOf(shop, page), leaf, glyphs[index] ?? [])];
    }),
  );
}

export async function layoutOf(shop: Workshop, page: number): Promise<Layout> {
  return (await layoutsOf(shop, [page])).get(page) as Layout;
}

function startOf(layout: Layout, { start }: Stretch): Point {
  const { x, y } = boundsOf(layout.quadsOf({ start, end: start + 1 })[0] ?? [[0, 0]]);
  return [x, y];
}

function nearestWord(layout: Layout, box: Box): Word | undefined {
  const textOf = ({ start, end }: Word): string => layout.leaf.flat.slice(start, end);
  const words = layout.words().filter((word) => !word.isSlanted && /[\p{L}\p{N}]/u.test(textOf(word)));
  const isCovered = (word: Word): boolean => {
    const { width, height } = intersection(word.box, box);
    return touches(word.box, box) && width > word.box.width / 2 && height > word.box.height / 2;
  };
  const remoteness = (word: Word): number => {
    // A label stands on the same line more often than on the next one.
    const rise = Math.max(0, word.box.y - bottomOf(box), box.y - bottomOf(word.box));
    return Math.max(0, gapBetween(word.box, box)) + rise + (/\d/.test(textOf(word)) ? NUMBER_HANDICAP : 0);
  };
  return words.find(isCovered) ?? words.sort((a, b) => remoteness(a) - remoteness(b))[0];
}

export async function anchorSpot(shop: Workshop, { page, box, near = box }: Spot): Promise<SpotAnchor | undefined> {
  if (!shop.needsAnchors) return undefined;
  const [layout, sheet] = [await layoutOf(shop, page), sheetOf(shop, page)];
  const word = nearestWord(layout, near);
  if (!word) return { pageSize: [sheet.width, sheet.height] };
  return { word: anchorText(await shop.prose.book(), [word]), from: startOf(layout, word) };
}

/** Where the spot lies in the present pages. */
export async function followSpot(shop: Workshop, { page, box }: Spot, anchor: SpotAnchor): Promise<Spot> {
  if ("pageSize" in anchor) {
    const sheet = page <= shop.document.getPageCount() ? sheetOf(shop, page) : undefined;
    const [width, height] = anchor.pageSize;
    if (sheet && Math.abs(sheet.width - width) < 1 && Math.abs(sheet.height - height) < 1) return { page, box };
    throw invalid(`page ${page} had no text for it to follow, and is gone or has another size.`);
  }
  const [word] = findAgain(await shop.prose.book(), anchor.word);
  const [x, y] = startOf(await layoutOf(shop, word.page), word);
  const room = wholeOf(sheetOf(shop, word.page));
  const moved = pushedInto(room, { ...box, x: box.x + x - anchor.from[0], y: box.y + y - anchor.from[1] });
  if (!contains(room, moved, 2 * EDGE_SLACK)) throw invalid("it is larger than the page is now.");
  return { page: word.page, box: moved };
}

/** A spot that the caller gave: anchored when it is new, and followed when it has an anchor. */
export async function settleSpot(shop: Workshop, given: Spot, known: unknown): Promise<Spot & { anchor: unknown }> {
  if (known) return { ...(await followSpot(shop, given, known as SpotAnchor)), anchor: known };
  return { ...given, anchor: await anchorSpot(shop, given) };
}
