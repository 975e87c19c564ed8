import { type Body, isEmptyBody } from "./body.ts";
import type { Fault } from "./evidence.ts";

export function findBlankPages(bodies: Body[]): Fault[] {
  return bodies.flatMap((body, index): Fault[] => {
    if (!isEmptyBody(body)) return [];
    const blank = { kind: "blank_page", page: index + 1, box: body.area } as const;
    if (bodies.length === 1) {
      const fix = "Check that the content is not hidden in print, and that any script that makes it has run.";
      return [{ ...blank, severity: "error", message: "The document's only page is empty.", fix }];
    }
    const fix = "Remove the doubled page break, the empty element or the excess height just before it.";
    return [{ ...blank, severity: "warning", message: `Page ${index + 1} is empty.`, fix }];
  });
}
