import { bottomOf, rightOf } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { plural, quote } from "../../shared/wording.ts";
import { type Body, bodyBottom, isEmptyBody } from "./body.ts";
import { type Evidence, type Fault, locate } from "./evidence.ts";

/** A last page that is less full than this is worth offering to fit. */
const NEARLY_EMPTY = 0.2;
/** A few labels with their figures, or a greeting with a name and a role. */
const MAX_ENDING_RUNS = 10;
const TOTAL =
  /^(?:(?:sub|grand |net )?total|(?:amount|balance) due|(?:zwischen|gesamt)?summe|gesamtbetrag|sous-total)\b/i;
const SIGN_OFF =
  /^(?:yours \w+|sincerely|(?:kind |best |warm )?regards|mit freundlichen grüßen|cordialement|atentamente)[,.]?$/i;
/** With fewer lines than this above it, a heading is a title page's, unless it is this far down. */
const LINES_OF_A_TEXT_PAGE = 3;
const LOW_ON_PAGE = 0.75;
/** A shape lower than this is a rule under the heading, not content. */
const CONTENT_POINTS = 12;

/** Text beside the heading counts too, as in a second column. */
function isFollowed(heading: Box, { runs, shapes }: Body): boolean {
  const isBelow = (box: Box): boolean => box.y > bottomOf(heading) - 2;
  const isBeside = (box: Box): boolean =>
    bottomOf(box) > heading.y && (box.x > rightOf(heading) || rightOf(box) < heading.x - CONTENT_POINTS);
  return (
    runs.some(({ box }) => isBelow(box) || isBeside(box)) ||
    shapes.some(({ box }) => isBelow(box) && box.height > CONTENT_POINTS)
  );
}

export function findStrandedHeadings(evidence: Evidence, bodies: Body[]): Fault[] {
  const located = evidence.headings.flatMap((heading) => {
    const position = locate(evidence, heading.place);
    return position ? [{ ...heading, ...position }] : [];
  });
  return located.flatMap(({ page, box, text, introducesContent }, index): Fault[] => {
    const body = bodies[page - 1];
    const isLastOnPage = located[index + 1]?.page !== page;
    if (!body || page === bodies.length || !introducesContent || !isLastOnPage) return [];
    const linesAbove = body.runs.filter((run) => bottomOf(run.box) <= box.y + 2).length;
    const isLowOnPage = box.y > body.area.y + LOW_ON_PAGE * body.area.height;
    if (isFollowed(box, body) || (linesAbove < LINES_OF_A_TEXT_PAGE && !isLowOnPage)) return [];
    const message = `The heading ${quote(text)} is the last thing on its page; its text starts on the next.`;
    const fix = "Give the heading break-before: page, and remove any page break after it.";
    return [{ kind: "stranded", severity: "warning", page, box, message, fix }];
  });
}

/** Whether the page opens with what only ends a document: its totals, or a letter's sign-off. */
function isOnlyAnEnding({ runs }: Body): boolean {
  const opening = runs[0]?.text ?? "";
  // A label is short and starts with a capital. The tail of a sentence may start with the same word.
  if (runs.length > MAX_ENDING_RUNS || !/^\p{Lu}.{0,50}$/u.test(opening)) return false;
  return SIGN_OFF.test(opening) || (TOTAL.test(opening) && runs.slice(0, 2).some(({ text }) => /\d/.test(text)));
}

export function findNearlyEmptyLastPage(evidence: Evidence, bodies: Body[]): Fault[] {
  const body = bodies.at(-1);
  const fewer = bodies.length - 1;
  if (!body || fewer === 0) return [];
  const height = bodyBottom(body) - body.area.y;
  if (height > NEARLY_EMPTY * body.area.height || isEmptyBody(body, bodies.at(-2), height)) return [];
  const isEnding = isOnlyAnEnding(body);
  const isForced = locate(evidence, evidence.afterLastBreak)?.page === bodies.length;
  if (isForced && !isEnding) return [];

  const text = body.runs
    .slice(0, 6)
    .map((run) => run.text)
    .join(" ");
  const toFit = {
    fix: `To save the page, set format.fit_pages to ${fewer} and format.scale to null.`,
    adjustment: { label: `Fit on ${plural(fewer, "page")}`, format: { fit_pages: fewer, scale: null } },
  };
  return [
    {
      kind: "stranded",
      severity: isEnding ? "warning" : "info",
      page: bodies.length,
      box: { ...body.area, height },
      message: `The last page is nearly empty${text ? `: it has only ${quote(text)}` : ""}.`,
      ...(isForced
        ? { fix: "Remove the page break before it, or move the break up so that more comes with it." }
        : toFit),
      group: "last page",
    },
  ];
}
