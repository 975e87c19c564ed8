import { bottomOf, touches } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";

const STRIP_POINTS = 16;

/** Finds the items near a box by strips across the page, so that a full page costs no more per word than a bare one. */
export class StripIndex<Item extends { box: Box }> {
  readonly #strips: Item[][] = [];
  readonly #pageHeight: number;

  constructor(items: Item[], pageHeight: number) {
    this.#pageHeight = pageHeight;
    for (const item of items) {
      const last = this.#stripAt(bottomOf(item.box));
      for (let strip = this.#stripAt(item.box.y); strip <= last; strip++) {
        this.#strips[strip] ??= [];
        this.#strips[strip]?.push(item);
      }
    }
  }

  /** The first item that touches the box and passes the test. */
  find(box: Box, test: (item: Item) => boolean): Item | undefined {
    const [first, last] = [this.#stripAt(box.y), this.#stripAt(bottomOf(box))];
    for (let strip = first; strip <= last; strip++) {
      for (const item of this.#strips[strip] ?? []) {
        // An item that is in several strips counts in the first that it shares with the box.
        const isNew = strip === first || strip === this.#stripAt(item.box.y);
        if (isNew && touches(item.box, box) && test(item)) return item;
      }
    }
    return undefined;
  }

  touching(box: Box): Item[] {
    const found: Item[] = [];
    this.find(box, (item) => {
      found.push(item);
      return false;
    });
    return found;
  }

  #stripAt(y: number): number {
    return Math.floor(Math.max(0, Math.min(y, this.#pageHeight)) / STRIP_POINTS);
  }
}
