// Finds room on a page for something that should not cover its text.
import { bottomOf, contains, rightOf, touches, union } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import type { Size } from "../../../shared/paper.ts";
import { annotationsOn } from "./existing.ts";
import { grown } from "./mark.ts";
import { layoutOf, pushedInto, sheetOf, wholeOf } from "./places.ts";
import type { Workshop } from "./workshop.ts";

const GAP = 4;
/** How far from its text a thing may be put before covering something is the lesser evil. */
const FURTHEST = 320;
const RISE_COST = 6;
const OBSTACLES = new Set(["Text", "FreeText", "Stamp", "Ink", "FileAttachment"]);

export type Side = "right" | "above" | "below" | "left";

export class Room {
  readonly #page: Box;
  readonly #obstacles: Box[];

  private constructor(page: Box, obstacles: Box[]) {
    this.#page = grown(page, -GAP);
    this.#obstacles = obstacles;
  }

  static async on(shop: Workshop, page: number): Promise<Room> {
    const sheet = sheetOf(shop, page);
    const words = (await layoutOf(shop, page)).words().filter(({ isSlanted }) => !isSlanted);
    const marks = annotationsOn(sheet.page, page).filter(({ subtype }) => OBSTACLES.has(subtype));
    const boxes = [...words.map(({ box }) => box), ...marks.map(({ rect }) => sheet.shownBox(rect))];
    return new Room(
      wholeOf(sheet),
      boxes.map((box) => grown(box, -0.5)),
    );
  }

  #isFree(box: Box): boolean {
    return contains(this.#page, box) && !this.#obstacles.some((obstacle) => touches(obstacle, box));
  }

  /** The first of the sides that has room, for the first of the sizes that fits there. */
  beside(text: Box, sides: Side[], sizes: Size[], standsOnLine: boolean): Box | undefined {
    const at = (side: Side, { width, height }: Size): Box => {
      const level = standsOnLine ? bottomOf(text) + 1 - height : text.y + (text.height - height) / 2;
      const x = { right: rightOf(text) + GAP, left: text.x - GAP - width, above: text.x, below: text.x }[side];
      const y = { right: level, left: level, above: text.y - 1 - height, below: bottomOf(text) + 1 }[side];
      const box = { x, y, width, height };
      return side === "above" || side === "below" ? { ...pushedInto(this.#page, box), y } : box;
    };
    return sides.flatMap((side) => sizes.map((size) => at(side, size))).find((box) => this.#isFree(box));
  }

  /** The free box that is nearest to the wanted one. One level with it counts as nearer, so a margin is often taken. */
  near(wanted: Box): Box | undefined {
    const start = pushedInto(this.#page, wanted);

    const offsets = Array.from({ length: (2 * FURTHEST) / GAP + 1 }, (_, index) => index * GAP - FURTHEST);
    let best: { box: Box; cost: number } | undefined;
    for (const down of offsets.toSorted((a, b) => Math.abs(a) - Math.abs(b))) {
      if (best && best.cost <= RISE_COST * Math.abs(down)) break;
      const row = { ...start, y: start.y + down };
      const band = union({ ...row, x: this.#page.x }, { ...row, x: rightOf(this.#page) });
      const inWay = this.#obstacles.filter((obstacle) => touches(obstacle, band));
      for (const across of offsets) {
        const [box, cost] = [{ ...row, x: row.x + across }, Math.abs(across) + RISE_COST * Math.abs(down)];
        if (cost >= (best?.cost ?? Infinity) || !contains(this.#page, box, 0.01)) continue;
        if (!inWay.some((obstacle) => touches(obstacle, grown(box, GAP, 0)))) best = { box, cost };
      }
    }
    return best?.box;
  }
}
