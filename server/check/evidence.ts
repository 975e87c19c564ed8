import type { Box, Finding } from "../../shared/findings.ts";
import { mmToPoints, POINTS_PER_PIXEL, pointsToMm } from "../../shared/lengths.ts";
import type { Sides, Size } from "../../shared/paper.ts";
import type { Anchor, PageContent } from "../pdf/content.ts";
import type { Observations, Place } from "./observations.ts";

/** How the document was laid out on an ordinary page. */
export interface Geometry {
  paperMm: Size;
  marginsMm: Sides<number>;
  /** From each edge of the sheet to the body: the margin, and any header or footer. */
  insetsMm: Sides<number>;
  firstPageInsetsMm: Sides<number>;
  scale: number;
}

/** All that the checks may look at. */
export interface Evidence extends Observations {
  geometry: Geometry;
  pages: PageContent[];
  /** Chromium's own shrinking of content that is too wide: 1 if there is none. */
  shrink: number;
  findAnchor(name: string): Anchor | undefined;
  inkContrasts(page: number, boxes: Box[]): number[];
}

/** A finding before repeats are grouped. Those of one kind and group become one. */
export interface Fault extends Omit<Finding, "count" | "pages"> {
  group?: string;
}

export interface Position {
  page: number;
  box: Box;
}

export function sheetOf({ width, height }: Size): Box {
  return { x: 0, y: 0, width, height };
}

export function bodyAreaOf(page: Size & { number: number }, geometry: Geometry): Box {
  const insets = page.number === 1 ? geometry.firstPageInsetsMm : geometry.insetsMm;
  return {
    x: mmToPoints(insets.left),
    y: mmToPoints(insets.top),
    width: mmToPoints(pointsToMm(page.width) - insets.left - insets.right),
    height: mmToPoints(pointsToMm(page.height) - insets.top - insets.bottom),
  };
}

export function pointsPerPixel({ geometry, shrink }: Pick<Evidence, "geometry" | "shrink">): number {
  return POINTS_PER_PIXEL * geometry.scale * shrink;
}

export function inPoints({ x, y, width, height }: Box, zoom: number, origin = { x: 0, y: 0 }): Box {
  return { x: origin.x + x * zoom, y: origin.y + y * zoom, width: width * zoom, height: height * zoom };
}

/** Where something in the live document came out on paper. Undefined if it was not printed. */
export function locate(evidence: Evidence, place: Place | undefined): Position | undefined {
  if (!place) return undefined;
  if ("sheet" in place) return { page: place.sheet, box: inPoints(place, POINTS_PER_PIXEL * evidence.geometry.scale) };
  const anchor = evidence.findAnchor(place.anchor);
  const page = anchor && evidence.pages[anchor.page - 1];
  if (!anchor || !page) return undefined;
  const area = bodyAreaOf(page, evidence.geometry);
  const box = inPoints({ ...place, x: anchor.x + place.x, y: anchor.y + place.y }, pointsPerPixel(evidence), area);
  // A place deep in a long element can be pages after the element's start.
  const pagesOn =
    place.y > 0 ? Math.min(Math.floor((box.y - area.y) / area.height), evidence.pages.length - page.number) : 0;
  return { page: page.number + pagesOn, box: { ...box, y: box.y - pagesOn * area.height } };
}

/** For a fault that has no place of its own. */
export function wholeFirstPage({ pages }: Evidence): Position {
  return { page: 1, box: sheetOf(pages[0] ?? { width: 0, height: 0 }) };
}
