// Highlights, underlines and strikeouts.
import { areaOf, union } from "../../../shared/boxes.ts";
import { invalid } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/findings.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import { quote } from "../../../shared/wording.ts";
import { parseColor } from "../colors.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import { anchorText, findAgain, type TextAnchor } from "../text/anchors.ts";
import { boundsOf, type Quad, quadOf } from "../text/layout.ts";
import type { Match } from "../text/matches.ts";
import { findQuote } from "../text/quotes.ts";
import { mapping } from "./mark.ts";
import { assertBox, layoutOf, layoutsOf, pageFor, type SpotAnchor, settleSpot, sheetOf } from "./places.ts";
import type { Workshop } from "./workshop.ts";
import { addMark } from "./write-mark.ts";

type Markup = OperationOf<"highlight">;

const KINDS = {
  highlight: { verb: "highlighted", color: "#ffe94d" },
  underline: { verb: "underlined", color: "#1565c0" },
  strikeout: { verb: "struck out", color: "#c62828" },
};

/** Boxes are drawn in to the text under them, unless it fills less of them than this. */
const LEAST_FILLED = 0.4;

/** One annotation. It is a dictionary of its own on each page that it touches. */
type Passage = { page: number; quads: Quad[] }[];

interface Found {
  passages: Passage[];
  text?: string;
  anchor: unknown;
}

async function passagesOf(shop: Workshop, matches: Match[], areOne: boolean): Promise<Passage[]> {
  const layouts = await layoutsOf(
    shop,
    matches.flat().map(({ page }) => page),
  );
  return (areOne ? [matches.flat()] : matches).map((stretches) =>
    [...new Set(stretches.map(({ page }) => page))]
      .map((page) => ({
        page,
        quads: stretches.flatMap((stretch) => (stretch.page === page && layouts.get(page)?.quadsOf(stretch)) || []),
      }))
      .filter(({ quads }) => quads.length > 0),
  );
}

async function anchorsOf(shop: Workshop, matches: Match[]): Promise<TextAnchor[] | undefined> {
  const book = shop.needsAnchors ? await shop.prose.book() : undefined;
  return book && matches.map((match) => anchorText(book, match));
}

async function byAnchors(shop: Workshop, { all }: Markup, anchors: TextAnchor[]): Promise<Found> {
  const book = await shop.prose.book();
  return {
    passages: await passagesOf(
      shop,
      anchors.map((anchor) => findAgain(book, anchor)),
      !all,
    ),
    anchor: anchors,
  };
}

async function byQuote(shop: Workshop, operation: Markup, text: string): Promise<Found> {
  if (operation.page) sheetOf(shop, operation.page);
  const matches = await findQuote(shop.prose, { ...operation, quote: text }, true);
  // Every occurrence in the document needs no anchor: a new print is searched anew.
  const anchor = operation.all && !operation.page ? undefined : await anchorsOf(shop, matches);
  return { passages: await passagesOf(shop, matches, false), text, anchor };
}

async function byBoxes(shop: Workshop, operation: Markup, boxes: Box[], known: SpotAnchor | undefined): Promise<Found> {
  const page = known ? (operation.page ?? 1) : pageFor(shop, operation.page);
  const bounds = boxes.reduce(union);
  if (!known) {
    assertBox(sheetOf(shop, page), bounds, operation.boxes ? "boxes" : "box");
    const layout = await layoutOf(shop, page);
    const matches = layout.stretchesIn(boxes).map((stretch): Match => [stretch]);
    const passages = await passagesOf(shop, matches, true);
    const lines = passages.flat().flatMap(({ quads }) => quads);
    if (lines.length > 0 && areaOf(boundsOf(lines.flat())) >= LEAST_FILLED * areaOf(bounds)) {
      const text = matches.map(([stretch]) => layout.textOf(stretch)).join(" ");
      return { passages, text, anchor: await anchorsOf(shop, matches) };
    }
  }
  const spot = await settleSpot(shop, { page, box: bounds }, known);
  const quads = boxes.map((box) => quadOf(box).map(mapping(bounds, spot.box)) as Quad);
  return { passages: [[{ page: spot.page, quads }]], anchor: spot.anchor };
}

function find(shop: Workshop, { operation, anchor }: Edit<Markup>): Promise<Found> {
  if (Array.isArray(anchor)) return byAnchors(shop, operation, anchor);
  const boxes = operation.boxes ?? (operation.box && [operation.box]);
  if (boxes) return byBoxes(shop, operation, boxes, anchor as SpotAnchor | undefined);
  if (operation.quote) return byQuote(shop, operation, operation.quote);
  throw invalid("quote: give the text to mark, or a page and a box.");
}

export async function markUp(shop: Workshop, edit: Edit<Markup>): Promise<Applied> {
  const { type, text: comment } = edit.operation;
  const color = parseColor(edit.operation.color ?? KINDS[type].color);
  const { passages, text, anchor } = await find(shop, edit);
  const [first] = passages.flat();
  if (!first) throw invalid("quote: that text does not show on the page. Give a page and a box.");
  for (const [index, passage] of passages.entries()) {
    const name = passages.length > 1 ? `${edit.id}.${index + 1}` : edit.id;
    for (const { page, quads } of passage) {
      addMark(shop, edit, sheetOf(shop, page), { type, quads, color, text: comment }, name);
    }
  }
  const where = passages.length > 1 ? `in ${passages.length} places` : `on page ${first.page}`;
  return {
    description: `${KINDS[type].verb} ${text ? quote(text) : "an area"} ${where}`,
    place: { page: first.page, box: boundsOf(first.quads.flat()) },
    anchor,
  };
}
