import { bottomOf } from "../../shared/boxes.ts";
import { quote } from "../../shared/wording.ts";
import type { Body } from "./body.ts";
import { type Evidence, type Fault, locate } from "./evidence.ts";

export function findSplitRows(evidence: Evidence, bodies: Body[]): Fault[] {
  return evidence.splittableRows.flatMap(({ place, text, isTallerThanPage }): Fault[] => {
    const position = locate(evidence, place);
    const body = position && bodies[position.page - 1];
    if (!position || !body || position.page === bodies.length || bottomOf(position.box) < bottomOf(body.area) + 4)
      return [];
    return [
      {
        kind: "split_row",
        severity: "warning",
        ...position,
        message: `The row ${quote(text)} is split between pages ${position.page} and ${position.page + 1}.`,
        fix: isTallerThanPage
          ? "It is taller than a page. Divide its text among several rows, or widen its column."
          : "Give table rows break-inside: avoid.",
        group: `${isTallerThanPage}`,
      },
    ];
  });
}
