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
/** A shape no thicker than this is a rule or a border. */
const RULE_POINTS = 4;

export function squeeze(text: string): string {
  return text.replace(/\s/g, "").toLowerCase();
}

function isInFurniture(box: Box, area: Box, facts: BodyFacts): boolean {
  return facts.furniture.boxes.some((fixed) => contains(inPoints(fixed, pointsPerPixel(facts), area), box, 4));
}

function isSlanted({ words }: Run): boolean {
  return words.every(({ isUpright }) => !isUpright);
}

/** Whether `position: fixed` put this text on the page. */
export function isFixedRun(run: Run, page: PageContent, facts: BodyFacts): boolean {
  const { furniture } = facts;
  if (isSlanted(run) && furniture.hasWatermark && run.words.every(({ alpha }) => alpha < 0.5)) return true;
  if (!isInFurniture(run.box, bodyAreaOf(page, facts.geometry), facts)) return false;
  return isSlanted(run) || squeeze(furniture.text).includes(squeeze(run.text));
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
  // The body may use a fixed element's words in its place, but only the fixed element has them on every page.
  const isRepeated = (run: Run): boolean =>
    isFixedRun(run, page, facts) && (isSlanted(run) || (neighbour?.runs.some(({ text }) => text === run.text) ?? true));
  return {
    area,
    runs: page.runs.filter((run) => !isMarginText(run) && !isRepeated(run)),
    shapes: page.shapes.filter((shape) => !isBackdrop(shape)),
  };
}

/** Whether the page has nothing but the end of a box from the page before, reaching no more than so many points down. */
export function isEmptyBody({ area, runs, shapes }: Body, before: Body | undefined, reach = SPILL.points): boolean {
  if (runs.length > 0 || shapes.length > SPILL.shapes) return false;
  if (shapes.some(({ kind, box }) => kind === "image" || bottomOf(box) > area.y + reach)) return false;
  if (shapes.length === 0) return true;
  const atTop = shapes.filter(({ box }) => box.y < area.y + 1);
  if (atTop.length === 0 || !shapes.some(({ box }) => box.width > area.width / 2)) return false;
  const isRule = ({ box }: Shape): boolean => box.height <= RULE_POINTS;
  const goesOnFromBefore = ({ box }: Shape): boolean =>
    before?.shapes.some(
      (start) => Math.abs(start.box.x - box.x) < 1 && bottomOf(start.box) > bottomOf(before.area) - 2,
    ) ?? false;
  return shapes.every((shape) => isRule(shape) || goesOnFromBefore(shape));
}

/** How far down the page its own content reaches, in points. */
export function bodyBottom({ area, runs, shapes }: Body): number {
  const lowest = [...runs, ...shapes].reduce((bottom, { box }) => Math.max(bottom, bottomOf(box)), area.y);
  return Math.min(lowest, bottomOf(area));
}
