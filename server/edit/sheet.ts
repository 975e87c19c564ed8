// Between a page's own coordinates and places on it as it is shown: points from the top left, after crop and rotation.
import type { PDFPage } from "@cantoo/pdf-lib";
import { bottomOf, boxBetween, intersection, rightOf } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";

export type Point = [x: number, y: number];
export type Rect = [left: number, bottom: number, right: number, top: number];
export type Matrix = [number, number, number, number, number, number];

function boxAround([x1, y1]: Point, [x2, y2]: Point): Box {
  return boxBetween(Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2));
}

function normalized({ x, y, width, height }: Box): Box {
  return boxAround([x, y], [x + width, y + height]);
}

export class Sheet {
  readonly page: PDFPage;
  readonly width: number;
  readonly height: number;
  /** Turns a drawing so that it is upright on the page as it is shown. */
  readonly upright: Matrix;
  /** Where the shown top left corner lies. */
  readonly #origin: Point;

  /** With `degrees`, the page as it would show if it were turned so. */
  constructor(page: PDFPage, degrees = page.getRotation().angle) {
    this.page = page;
    const crop = intersection(normalized(page.getCropBox()), normalized(page.getMediaBox()));
    const turns = ((Math.round(degrees / 90) % 4) + 4) % 4;
    const [cos = 1, sin = 0] = [[1, 0, -1, 0][turns], [0, 1, 0, -1][turns]];
    this.upright = [cos, sin, -sin, cos, 0, 0];
    this.#origin = [turns < 2 ? crop.x : rightOf(crop), turns === 0 || turns === 3 ? bottomOf(crop) : crop.y];
    [this.width, this.height] = turns % 2 === 0 ? [crop.width, crop.height] : [crop.height, crop.width];
  }

  pointOf([x, y]: Point): Point {
    const [cos, sin] = this.upright;
    return [this.#origin[0] + x * cos + y * sin, this.#origin[1] + x * sin - y * cos];
  }

  shownPoint([x, y]: Point): Point {
    const [cos, sin] = this.upright;
    const [across, up] = [x - this.#origin[0], y - this.#origin[1]];
    return [across * cos + up * sin, across * sin - up * cos];
  }

  rectOf(box: Box): Rect {
    const own = boxAround(this.pointOf([box.x, box.y]), this.pointOf([rightOf(box), bottomOf(box)]));
    return [own.x, own.y, rightOf(own), bottomOf(own)];
  }

  shownBox([left, bottom, right, top]: Rect): Box {
    return boxAround(this.shownPoint([left, bottom]), this.shownPoint([right, top]));
  }
}
