import { bottomOf } from "../../shared/boxes.ts";
import { type Body, bodyBottom, isEmptyBody } from "./body.ts";
import type { Evidence, Fault } from "./evidence.ts";

/** A box that is a whole sheet high overruns its page by the margins, header and footer, which are less than this. */
const LEFTOVER_SHARE = 0.35;

export function findBlankPages({ furniture }: Evidence, bodies: Body[]): Fault[] {
  return bodies.flatMap((body, index): Fault[] => {
    // Between other pages, a wrapper's background may run through the whole of an empty one.
    const reach = index === bodies.length - 1 ? LEFTOVER_SHARE * body.area.height : Infinity;
    if (!isEmptyBody(body, bodies[index - 1], reach)) return [];
    const blank = { kind: "blank_page", page: index + 1, box: body.area } as const;
    if (bodies.length === 1) {
      // With no other page to repeat on, what is fixed is the content.
      if (furniture.text.trim()) return [];
      const fix = "Check that the content is not hidden in print, and that any script that makes it has run.";
      return [{ ...blank, severity: "error", message: "The document's only page is empty.", fix }];
    }
    const isOverrun = body.shapes.length > 0 && bodyBottom(body) < bottomOf(body.area) - 1;
    const fix = isOverrun
      ? "A box is taller than the page's content area. Give it height: 100vh, box-sizing: border-box and no margin."
      : "Remove the doubled page break, the empty element or the excess height just before it.";
    return [{ ...blank, severity: "warning", message: `Page ${index + 1} is empty.`, fix }];
  });
}
