import { areaOf, bottomOf, boxBetween, contains, intersection, isSameBox, rightOf, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { quote } from "../../shared/wording.ts";
import type { PageContent, Run, Word } from "../pdf/content.ts";
import { CAP_HEIGHT_EM, isOrnament, type Reading } from "./backdrop.ts";
import { isFixedRun, squeeze } from "./body.ts";
import { bodyAreaOf, type Evidence, type Fault, inPoints, pointsPerPixel } from "./evidence.ts";
import { StripIndex } from "./strip-index.ts";

/** Text under a shape counts as hidden when it shows less than this. */
const HIDDEN_CONTRAST = 1.4;

/** How much two words must share, in ems, to be more than tightly set. */
const COLLISION_EM = { across: 0.4, down: 0.2 };
const SHADOW_OFFSET_EM = 0.3;
/** Running text is small and long. Unlike a headline, it is never set so tight that its lines touch. */
const RUNNING_TEXT = { points: 14, characters: 20 };

const FIXED_FIX =
  "An element with position: fixed gets no room of its own. Move it to header_html or footer_html, whose height is reserved.";

/** From the baseline to the height of a capital. Tight lines may share the space above and below that. */
function coreOf({ word, box }: Reading): Box {
  const top = Math.max(box.y, word.baseline - CAP_HEIGHT_EM * word.size);
  return boxBetween(box.x, top, rightOf(box), Math.min(bottomOf(box), word.baseline));
}

function areRunningText(a: Word, b: Word): boolean {
  const isLong = Math.max(a.run.text.length, b.run.text.length) >= RUNNING_TEXT.characters;
  return isLong && a.size <= RUNNING_TEXT.points && Math.abs(a.size - b.size) < 0.1 * a.size;
}

function collide(a: { word: Word; core: Box }, b: { word: Word; core: Box }): boolean {
  const em = Math.min(a.word.size, b.word.size);
  const shared = intersection(a.core, b.core);
  if (shared.width < COLLISION_EM.across * em || shared.height <= 0) return false;
  if (shared.height < COLLISION_EM.down * em && !areRunningText(a.word, b.word)) return false;
  const [first, second] = [a.word.run, b.word.run];
  // A letter or two that are tucked, raised or lowered into a word are a logo or an accent.
  const isInset =
    intersection(first.box, second.box).width < em || Math.abs(a.word.baseline - b.word.baseline) > 0.1 * em;
  if (isInset && [first, second].some(({ text }) => /^\p{L}{1,3}$/u.test(text))) return false;
  // A shadow or an outline is the same text again, a little to one side.
  return !(squeeze(first.text) === squeeze(second.text) && isSameBox(first.box, second.box, SHADOW_OFFSET_EM * em));
}

function textOnText(evidence: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  const words = readings
    .filter((reading) => !isOrnament(reading))
    .map((reading) => ({ word: reading.word, box: reading.box, core: coreOf(reading) }));
  const index = new StripIndex(words, page.height);
  const clashes = new Map<Run, { other: Run; box: Box }>();
  for (const upper of words) {
    const { run, order } = upper.word;
    const lower = index.find(
      upper.core,
      (near) => near.word.run !== run && near.word.order < order && collide(upper, near),
    );
    if (!lower) continue;
    const box = union(upper.box, lower.box);
    const known = clashes.get(run);
    clashes.set(run, { other: known?.other ?? lower.word.run, box: known ? union(known.box, box) : box });
  }
  return [...clashes].map(([run, { other, box }]) => {
    const isFixed = isFixedRun(run, page, evidence) || isFixedRun(other, page, evidence);
    const isSideBySide =
      Math.abs(run.box.y - other.box.y) < 0.5 * run.box.height && Math.abs(run.box.x - other.box.x) > run.box.height;
    const flowFix = isSideBySide
      ? "Let the longer text wrap (remove white-space: nowrap, add overflow-wrap: anywhere), or widen its column."
      : "Remove the fixed height, negative margin, tight line-height or absolute position that brings them together.";
    return {
      kind: "overlap",
      severity: "error",
      page: page.number,
      box,
      message: `${quote(run.text, 50)} is printed over ${quote(other.text, 50)}.`,
      fix: isFixed ? FIXED_FIX : flowFix,
      group: isFixed ? "fixed" : flowFix,
    };
  });
}

function textUnderShapes(evidence: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  const suspects = readings.flatMap((reading) =>
    reading.covered && !isOrnament(reading) ? [{ run: reading.word.run, box: reading.covered }] : [],
  );
  // The edge is left out, so that the visible rest of a word does not count.
  const inner = suspects.map(({ box }) =>
    boxBetween(box.x + 0.5, box.y + 0.5, rightOf(box) - 0.5, bottomOf(box) - 0.5),
  );
  const contrasts = evidence.inkContrasts(page.number, inner);
  const hidden = new Map<Run, Box>();
  for (const [index, { run, box }] of suspects.entries()) {
    const isHidden = (contrasts[index] ?? Infinity) < HIDDEN_CONTRAST && areaOf(inner[index] ?? box) > 0;
    if (isHidden) hidden.set(run, union(hidden.get(run) ?? box, box));
  }
  const area = bodyAreaOf(page, evidence.geometry);
  const fixedBoxes = evidence.furniture.boxes.map((fixed) => inPoints(fixed, pointsPerPixel(evidence), area));
  return [...hidden].map(([run, box]) => {
    const isFixed = fixedBoxes.some((fixed) => contains(fixed, box, 2));
    return {
      kind: "overlap",
      severity: "error",
      page: page.number,
      box,
      message: `${quote(run.text)} is hidden behind a box or a picture.`,
      fix: isFixed ? FIXED_FIX : "Put the covering element in the normal flow, or leave room for it with a margin.",
      group: isFixed ? "fixed" : "covered",
    };
  });
}

export function findOverlaps(evidence: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  return [...textUnderShapes(evidence, page, readings), ...textOnText(evidence, page, readings)];
}
