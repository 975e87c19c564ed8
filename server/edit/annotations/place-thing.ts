// Puts a note, a text, a shape, a stamp or a picture in its box, by its quote, or where the page has room.
import { intersection, touches, union } from "../../../shared/boxes.ts";
import { invalid } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/findings.ts";
import type { Size } from "../../../shared/paper.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { anchorText, findAgain, type TextAnchor } from "../text/anchors.ts";
import { boundsOf } from "../text/layout.ts";
import type { Match } from "../text/matches.ts";
import { findQuote } from "../text/quotes.ts";
import { boxOf, grown } from "./mark.ts";
import {
  assertBox,
  assertOnPage,
  layoutOf,
  pageFor,
  pushedInto,
  type Spot,
  settleSpot,
  sheetOf,
  wholeOf,
} from "./places.ts";
import { Room, type Side } from "./room.ts";
import { type Thing, type ThingOperation, thingOf } from "./things.ts";
import type { Workshop } from "./workshop.ts";
import { addMark } from "./write-mark.ts";

const PAGE_MARGIN = 28;
const ENCLOSING_GAP = 3;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

type Placed = Spot & { anchor: unknown };

function crowded(shop: Workshop, page: number, box: Box): Box {
  shop.notes.push(
    `Page ${page} had no free room there, so the annotation may cover something. update_annotation moves it.`,
  );
  return pushedInto(wholeOf(sheetOf(shop, page)), box);
}

async function boxByText(shop: Workshop, { type }: ThingOperation, thing: Thing, [stretch]: Match): Promise<Box> {
  const { page } = stretch;
  const [sheet, layout] = [sheetOf(shop, page), await layoutOf(shop, page)];
  const lines = layout.quadsOf(stretch).map(boundsOf);
  if (lines.length === 0) throw invalid("quote: that text does not show on the page. Give a page and a box.");
  if (type === "rectangle" || type === "ellipse") {
    const text = lines.reduce(union);
    // An ellipse must pass outside the corners.
    const share = type === "ellipse" ? 0.15 : 0;
    return intersection(
      wholeOf(sheet),
      grown(text, ENCLOSING_GAP + text.width * share, ENCLOSING_GAP + text.height * share * 1.5),
    );
  }
  // A quoted line of underscores is the place itself, so only the words count.
  const words = layout.words().filter(({ start, end }) => start < stretch.end && end > stretch.start);
  const last = lines.at(-1) as Box;
  const written = words.filter(({ box }) => touches(box, grown(last, -1))).map(({ box }) => box);
  const text = written.length > 0 ? written.reduce(union) : { ...last, width: 0 };
  // "Signature:" comes before its line, and a bare "Signature" or a name stands under it.
  const isCaption =
    type === "signature" && words.length > 0 && !/[:_.]/.test(layout.leaf.flat.slice(stretch.end - 1, stretch.end + 1));
  const [after, before]: [Side, Side] = RIGHT_TO_LEFT.test(layout.textOf(stretch))
    ? ["left", "right"]
    : ["right", "left"];
  const sides: Side[] = isCaption ? ["above", after, "below", before] : [after, "above", "below", before];
  const [room, sizes] = [await Room.on(shop, page), await thing.sizes(sheet)];
  const wanted = { ...(sizes.at(-1) as Size), x: text.x + text.width, y: text.y };
  return room.beside(text, sides, sizes, type === "signature") ?? room.near(wanted) ?? crowded(shop, page, wanted);
}

async function byQuote(
  shop: Workshop,
  { operation, anchor }: Edit<ThingOperation>,
  thing: Thing,
  quote: string,
): Promise<Placed> {
  if (operation.box) throw invalid("box: give either a quote or a box.");
  if (operation.page && !anchor) sheetOf(shop, operation.page);
  const match = anchor
    ? findAgain(await shop.prose.book(), anchor as TextAnchor)
    : ((await findQuote(shop.prose, { ...operation, quote }, false))[0] as Match);
  return {
    page: match[0].page,
    box: await boxByText(shop, operation, thing, match),
    anchor: shop.needsAnchors ? anchorText(await shop.prose.book(), match) : undefined,
  };
}

async function byBox(
  shop: Workshop,
  { operation, anchor }: Edit<ThingOperation>,
  thing: Thing,
  given: Box,
): Promise<Placed> {
  const page = anchor ? (operation.page ?? 1) : pageFor(shop, operation.page);
  const sheet = sheetOf(shop, anchor ? Math.min(page, shop.document.getPageCount()) : page);
  // A box with no size is a point, at which the thing takes its own size.
  const isPoint = given.width === 0 && given.height === 0;
  if (!anchor) (isPoint ? assertOnPage : assertBox)(sheet, given, "box");
  const size = isPoint ? (await thing.sizes(sheet))[0] : undefined;
  const box = size ? pushedInto(wholeOf(sheet), { ...given, width: size.width, height: size.height }) : given;
  return settleSpot(shop, { page, box }, anchor);
}

/** It was asked for on a page and not by any text, so in a new print it finds room on that page again. */
async function byPage(shop: Workshop, operation: ThingOperation, thing: Thing): Promise<Placed> {
  const page = operation.page ?? (operation.type === "signature" ? shop.document.getPageCount() : 1);
  const sheet = sheetOf(shop, page);
  const { width, height } = (await thing.sizes(sheet))[0] as Size;
  const [across, down] = thing.corner;
  const x = PAGE_MARGIN + across * (sheet.width - 2 * PAGE_MARGIN - width);
  const wanted = { x, y: PAGE_MARGIN + down * (sheet.height - 2 * PAGE_MARGIN - height), width, height };
  return { page, box: (await Room.on(shop, page)).near(wanted) ?? crowded(shop, page, wanted), anchor: undefined };
}

function place(shop: Workshop, edit: Edit<ThingOperation>, thing: Thing): Promise<Placed> {
  const { quote, box } = edit.operation;
  if (quote) return byQuote(shop, edit, thing, quote);
  return box ? byBox(shop, edit, thing, box) : byPage(shop, edit.operation, thing);
}

export async function placeThing(shop: Workshop, edit: Edit<ThingOperation>): Promise<Applied> {
  const thing = await thingOf(shop, edit.operation);
  const { page, box, anchor } = await place(shop, edit, thing);
  const sheet = sheetOf(shop, page);
  const mark = await thing.markIn(box, sheet);
  addMark(shop, edit, sheet, mark);
  return { description: `added ${thing.name} on page ${page}`, place: { page, box: boxOf(mark) }, anchor };
}
