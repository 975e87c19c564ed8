import { bottomOf } from "../../shared/boxes.ts";
import { quote } from "../../shared/wording.ts";
import type { Body } from "./body.ts";
import { type Evidence, type Fault, locate } from "./evidence.ts";

/** With no more than this on the next page, a row loses only its padding. */
const PADDING_POINTS = 4;

export function findSplitRows(evidence: Evidence, bodies: Body[]): Fault[] {
  return evidence.splittableRows.flatMap(({ place, text, isTallerThanPage }): Fault[] => {
    const position = locate(evidence, place);
    const body = position && bodies[position.page - 1];
    if (!position || !body || position.page === bodies.length) return [];
    if (bottomOf(position.box) - bottomOf(body.area) < PADDING_POINTS) return [];
    return [
      {
        kind: "split_row",
        severity: "warning",
        ...position,
        message: `The row ${quote(text)} is split between pages ${position.page} and ${position.page + 1}.`,
        fix: isTallerThanPage
          ? "It is taller than a page. Divide its text among several rows, or widen its column."
          : "Give the rows break-inside: avoid.",
        group: `${isTallerThanPage}`,
      },
    ];
  });
}
