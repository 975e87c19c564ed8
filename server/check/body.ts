// Tells a page's own content from what repeats on every page.
import { bottomOf, contains, intersection, isSameBox, touches } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { contrast, isSameColour, WHITE } from "../pdf/colour.ts";
import type { PageContent, Run, Shape } from "../pdf/content.ts";
import { bodyAreaOf, type Evidence, inPoints, pointsPerPixel } from "./evidence.ts";

export type BodyFacts = Pick<Evidence, "geometry" | "shrink" | "furniture" | "hasPatterns">;

export interface Body {
  area: Box;
  runs: Run[];
  shapes: Shape[];
}

/** The last of a box's padding and border, pushed over from the page before, is at most this. */
const SPILL = { points: 48, shapes: 8 };

function squeeze(text: string): string {
  return text.replace(/\s/g, "").toLowerCase();
}

function isInFurniture(box: Box, area: Box, facts: BodyFacts): boolean {
  return facts.furniture.boxes.some((fixed) => contains(inPoints(fixed, pointsPerPixel(facts), area), box, 4));
}

/** Whether `position: fixed` put this text on the page. */
export function isFixedRun(run: Run, page: PageContent, facts: BodyFacts): boolean {
  const { furniture } = facts;
  const isSlanted = run.words.every(({ isUpright }) => !isUpright);
  if (isSlanted && furniture.hasWatermark && run.words.every(({ alpha }) => alpha < 0.5)) return true;
  if (!isInFurniture(run.box, bodyAreaOf(page, facts.geometry), facts)) return false;
  return isSlanted || squeeze(furniture.text).includes(squeeze(run.text));
}

function isAlsoOn(page: PageContent | undefined, shape: Shape): boolean {
  return (
    page?.shapes.some(
      (twin) =>
        isSameBox(twin.box, shape.box, 1) &&
        (shape.bytes ? twin.bytes === shape.bytes : isSameColour(twin.colour, shape.colour)),
    ) ?? false
  );
}

/** `neighbour` is any other page of the document. */
export function bodyOf(page: PageContent, neighbour: PageContent | undefined, facts: BodyFacts): Body {
  const area = bodyAreaOf(page, facts.geometry);
  // On a page with margins of its own, only what another page has too is known to be a page number or the like.
  const isMarginText = ({ box }: Run): boolean =>
    !touches(box, area) && (neighbour?.runs.some((twin) => Math.abs(twin.box.y - box.y) < 3) ?? true);
  const isBackdrop = (shape: Shape): boolean => {
    const isPlainFill = shape.kind === "rectangle" && !facts.hasPatterns;
    if (shape.alpha === 0 || (isPlainFill && contrast(shape.colour, WHITE) === 1)) return true;
    const inArea = intersection(shape.box, area);
    const mayRepeat =
      inArea.height < 1 ||
      inArea.width === 0 ||
      isInFurniture(shape.box, area, facts) ||
      (facts.furniture.hasBackground && contains(shape.box, area, 1));
    return mayRepeat && isAlsoOn(neighbour, shape);
  };
  return {
    area,
    runs: page.runs.filter((run) => !isMarginText(run) && !isFixedRun(run, page, facts)),
    shapes: page.shapes.filter((shape) => !isBackdrop(shape)),
  };
}

export function isEmptyBody({ area, runs, shapes }: Body): boolean {
  const isSpill = ({ kind, box }: Shape): boolean => kind !== "image" && bottomOf(box) < area.y + SPILL.points;
  const continuesFromAbove =
    shapes.length === 0 ||
    (shapes.some(({ box }) => box.y < area.y + 1) && shapes.some(({ box }) => box.width > area.width / 2));
  return runs.length === 0 && shapes.length <= SPILL.shapes && shapes.every(isSpill) && continuesFromAbove;
}

/** How far down the page its own content reaches, in points. */
export function bodyBottom({ area, runs, shapes }: Body): number {
  const lowest = [...runs, ...shapes].reduce((bottom, { box }) => Math.max(bottom, bottomOf(box)), area.y);
  return Math.min(lowest, bottomOf(area));
}
