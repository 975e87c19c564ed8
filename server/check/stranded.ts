import { bottomOf } from "../../shared/boxes.ts";
import { plural, quote } from "../../shared/wording.ts";
import { type Body, bodyBottom, isEmptyBody } from "./body.ts";
import { type Evidence, type Fault, locate } from "./evidence.ts";

/** A last page that is less full than this is worth offering to fit. */
const NEARLY_EMPTY = 0.2;
/** With fewer lines than this above it, a heading is a title page's. */
const LINES_OF_A_TEXT_PAGE = 3;

export function findStrandedHeadings(evidence: Evidence, bodies: Body[]): Fault[] {
  const located = evidence.headings.flatMap((heading) => {
    const position = locate(evidence, heading.place);
    return position ? [{ ...heading, ...position }] : [];
  });
  return located.flatMap(({ page, box, text, introducesContent }, index): Fault[] => {
    const body = bodies[page - 1];
    const isLastOnPage = located[index + 1]?.page !== page;
    if (!body || page === bodies.length || !introducesContent || !isLastOnPage) return [];
    // Content beside it counts too, as in a second column.
    const isFollowed =
      body.runs.some(
        (run) => run.box.y > bottomOf(box) - 2 || (bottomOf(run.box) > box.y && run.box.x > box.x + box.width),
      ) || body.shapes.some((shape) => shape.box.y > bottomOf(box) - 2 && shape.box.height > 12);
    const linesAbove = body.runs.filter((run) => bottomOf(run.box) <= box.y + 2).length;
    const isLowOnPage = box.y > body.area.y + 0.75 * body.area.height;
    if (isFollowed || (linesAbove < LINES_OF_A_TEXT_PAGE && !isLowOnPage)) return [];
    const message = `The heading ${quote(text)} is the last thing on its page; its text starts on the next.`;
    const fix = "Move the page break from after the heading to before it: give the heading break-before: page.";
    return [{ kind: "stranded", severity: "warning", page, box, message, fix }];
  });
}

export function findNearlyEmptyLastPage(evidence: Evidence, bodies: Body[]): Fault[] {
  const body = bodies.at(-1);
  const fewer = bodies.length - 1;
  if (!body || fewer === 0 || locate(evidence, evidence.afterLastBreak)?.page === bodies.length) return [];
  const height = bodyBottom(body) - body.area.y;
  if (height > NEARLY_EMPTY * body.area.height || isEmptyBody(body)) return [];
  const text = body.runs
    .slice(0, 6)
    .map((run) => run.text)
    .join(" ");
  return [
    {
      kind: "stranded",
      severity: "info",
      page: bodies.length,
      box: { ...body.area, height },
      message: `The last page is nearly empty${text ? `: it has only ${quote(text)}` : ""}.`,
      fix: `To save the page, set format.fit_pages to ${fewer} and format.scale to null.`,
      adjustment: { label: `Fit on ${plural(fewer, "page")}`, format: { fit_pages: fewer, scale: null } },
      group: "last page",
    },
  ];
}
