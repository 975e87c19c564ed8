// Lines, arrows and ink.
import { invalid } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import { parseColor } from "../colors.ts";
import type { Applied } from "../desk.ts";
import type { Edit } from "../edit.ts";
import type { Point } from "../sheet.ts";
import { boundsOf } from "../text/layout.ts";
import { boxOf, mapping, pointsOf } from "./mark.ts";
import { assertOnPage, settleSpot, sheetOf } from "./places.ts";
import type { Workshop } from "./workshop.ts";
import { addMark } from "./write-mark.ts";

export const RED = "#c62828";
export const INK = "#14267a";
const MOST_POINTS = 5 * LIMITS.inkPoints;
const NAMES = { line: "a line", arrow: "an arrow", ink: "in ink" };

export function strokesOf(given: number[][]): Point[][] {
  const odd = given.findIndex((numbers) => numbers.length % 2 === 1);
  if (odd >= 0) throw invalid(`strokes.${odd}: give an x and a y for each point.`);
  const strokes = given.map(pointsOf);
  if (strokes.flat().length > MOST_POINTS) throw invalid(`strokes: they may have ${MOST_POINTS} points in all.`);
  return strokes;
}

export async function drawStrokes(shop: Workshop, edit: Edit<OperationOf<"ink">>): Promise<Applied> {
  const { type, page, line_width: lineWidth = 1.5 } = edit.operation;
  const color = parseColor(edit.operation.color ?? (type === "ink" ? INK : RED));
  const given = strokesOf(edit.operation.strokes);
  const box = boundsOf(given.flat());
  if (type !== "ink" && (given.length > 1 || given[0]?.length !== 2 || box.width + box.height === 0)) {
    throw invalid(
      `strokes: ${NAMES[type]} is one stroke from one point to another: [[x1, y1, x2, y2]]. Use ink for more.`,
    );
  }
  if (!edit.anchor) assertOnPage(sheetOf(shop, page), box, "strokes");
  // An arrow belongs to what it points at.
  const near = type === "arrow" ? boundsOf(given.flat().slice(-1)) : box;
  const spot = await settleSpot(shop, { page, box, near }, edit.anchor);
  const mark = { type, color, lineWidth, strokes: given.map((stroke) => stroke.map(mapping(box, spot.box))) };
  addMark(shop, edit, sheetOf(shop, spot.page), mark);
  return {
    description: `drew ${NAMES[type]} on page ${spot.page}`,
    place: { page: spot.page, box: boxOf(mark) },
    anchor: spot.anchor,
  };
}
