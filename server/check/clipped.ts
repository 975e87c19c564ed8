import { bottomOf, intersection, rightOf } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { quote } from "../../shared/wording.ts";
import type { PageContent, Word } from "../pdf/content.ts";
import { CAP_HEIGHT_EM, isOrnament, type Reading } from "./backdrop.ts";
import { type Evidence, type Fault, locate, sheetOf } from "./evidence.ts";
import type { CutText } from "./observations.ts";
import { widthRemedy } from "./shrunk.ts";

/** A clip this small hides text on purpose, for screen readers. */
const HIDING_CLIP_POINTS = 3;
/** A letter that loses less than this can still be read. */
const TOLERATED_LOSS_EM = { across: 0.35, down: 0.2 };
const OFF_PAGE_FIX = "Bring it inside the page: remove the negative margin or offset, or the absolute position.";

function describe(evidence: Evidence, { text, by }: CutText): Pick<Fault, "severity" | "message" | "fix" | "group"> {
  if (typeof by === "string") {
    const message = `${quote(text)} is cut off at the ${by} of the page.`;
    return {
      severity: "error",
      message,
      group: by,
      ...(by === "right" ? widthRemedy(evidence) : { fix: OFF_PAGE_FIX }),
    };
  }
  return {
    severity: by.ellipsis ? "warning" : "error",
    message: `${quote(text)} is cut off by ${quote(by.box, 40)}.`,
    fix: by.isDrawing
      ? "Widen the SVG's viewBox to take in the text, or move or shorten the text."
      : "Let that box grow and its text wrap: remove its fixed height or width, white-space: nowrap, overflow and clip-path.",
    group: by.box,
  };
}

/** A named page may be wider than the ordinary one, which the live document was laid out for. */
function endsOnPage(text: string, box: Box, page: PageContent): boolean {
  const lastWord = text.split(" ").at(-1) ?? "";
  const isFurtherAlong = (word: Word): boolean => word.box.x > box.x && Math.abs(word.box.y - box.y) < box.height;
  return page.words.some((word) => word.text.endsWith(lastWord) && isFurtherAlong(word) && !isCut(word, page));
}

/** Chromium leaves wholly hidden text out of the PDF, so this comes from the live document. */
export function findCutTexts(evidence: Evidence): Fault[] {
  return evidence.cutTexts.flatMap((cut) => {
    const position = locate(evidence, cut.place);
    const page = position && evidence.pages[position.page - 1];
    if (!position || !page || (cut.by === "right" && endsOnPage(cut.text, position.box, page))) return [];
    return [{ kind: "clipped", ...position, ...describe(evidence, cut) }];
  });
}

function isCut({ box, clip, size, baseline, text }: Word, page: PageContent): boolean {
  const shown = intersection(intersection(box, clip ?? box), sheetOf(page));
  const lostAcross = Math.max(shown.x - box.x, rightOf(box) - rightOf(shown));
  const lostDown = Math.max(
    shown.y - Math.max(box.y, baseline - CAP_HEIGHT_EM * size),
    Math.min(bottomOf(box), baseline) - bottomOf(shown),
  );
  // The tips of the next page's first line show at the foot of this one. That line is whole where it belongs.
  const isSliver = shown.height < 0.25 * size || /^.?\p{M}/u.test(text);
  return lostAcross > TOLERATED_LOSS_EM.across * size || (lostDown > TOLERATED_LOSS_EM.down * size && !isSliver);
}

/** Words that are in the PDF but show only in part. */
export function findCutWords(page: PageContent, readings: Reading[]): Fault[] {
  const isHiddenOnPurpose = ({ clip }: Word): boolean =>
    clip !== undefined && Math.min(clip.width, clip.height) < HIDING_CLIP_POINTS;
  const cut = readings.filter(
    (reading) => isCut(reading.word, page) && !isOrnament(reading) && !isHiddenOnPurpose(reading.word),
  );
  return [...new Set(cut.map(({ word }) => word.run))].map((run) => ({
    kind: "clipped",
    severity: "error",
    page: page.number,
    box: run.box,
    message: `${quote(run.text)} is partly cut off.`,
    fix: "Give it room inside its box and the page: remove the fixed size, the negative offset or overflow: hidden.",
  }));
}
