// Places on a page, in points from its top left.
import { boxBetween, roundBox } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { clamp } from "../state/page-layout.ts";

export interface Point {
  x: number;
  y: number;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** From the screen to an SVG's own units, however it is zoomed or turned. */
export function pointIn(svg: SVGSVGElement, x: number, y: number): Point {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()?.inverse());
  return { x: point.x, y: point.y };
}

/** The step that an arrow key makes: the way it points on screen, so many units long. */
export function arrowStep(svg: SVGSVGElement, key: string, length: number): Point | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const [from, to] = [pointIn(svg, 0, 0), pointIn(svg, arrow.x, arrow.y)];
  const factor = length / Math.hypot(to.x - from.x, to.y - from.y);
  return { x: Math.round((to.x - from.x) * factor), y: Math.round((to.y - from.y) * factor) };
}

export function flatten(points: Point[]): number[] {
  return points.flatMap(({ x, y }) => [Math.round(x * 10) / 10, Math.round(y * 10) / 10]);
}

export function boxAround(strokes: number[][]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const stroke of strokes) {
    stroke.forEach((value, index) => {
      if (index % 2) [top, bottom] = [Math.min(top, value), Math.max(bottom, value)];
      else [left, right] = [Math.min(left, value), Math.max(right, value)];
    });
  }
  return boxBetween(left, top, Math.max(right, left + 1), Math.max(bottom, top + 1));
}

/** As large as fits in `room`, in its own proportions. */
export function fitted(size: Size, room: Size): Size {
  const factor = Math.min(room.width / size.width, room.height / size.height);
  return { width: size.width * factor, height: size.height * factor };
}

export function centredOn({ x, y }: Point, { width, height }: Size): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function keptOn(page: Size, box: Box): Box {
  const [width, height] = [Math.min(box.width, page.width), Math.min(box.height, page.height)];
  return roundBox({ x: clamp(box.x, 0, page.width - width), y: clamp(box.y, 0, page.height - height), width, height });
}

/** For an element in a layer that sets `--point`. */
export function placeAt({ x, y, width, height }: Box): Record<string, number> {
  return { "--x": x, "--y": y, "--width": width, "--height": height };
}
