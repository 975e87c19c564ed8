import { union } from "../../shared/boxes.ts";
import { quote } from "../../shared/wording.ts";
import type { PageContent, Run } from "../pdf/content.ts";
import { isOrnament, type Reading } from "./backdrop.ts";
import type { Evidence, Fault } from "./evidence.ts";

/** Light grey small print (#ccc on white is 1.6) is a choice. Below this it is a fault. */
const FAINT_CONTRAST = 1.5;
const INVISIBLE_CONTRAST = 1.15;
export const MIN_READABLE_POINTS = 5;

/** One item for each run: the text and the box of these of its words. */
function byRun(readings: Reading[]): { text: string; box: Reading["box"]; first: Reading }[] {
  const runs = new Map<Run, Reading[]>();
  for (const reading of readings) runs.set(reading.word.run, [...(runs.get(reading.word.run) ?? []), reading]);
  return [...runs.values()].map((words) => ({
    text: words.map(({ word }) => word.text).join(" "),
    box: words.map(({ box }) => box).reduce(union),
    first: words[0] as Reading,
  }));
}

function faintText(evidence: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  const suspects = readings.filter(
    (reading) => !reading.covered && (reading.contrast ?? 1) < FAINT_CONTRAST && !isOrnament(reading),
  );
  const contrasts = evidence.inkContrasts(
    page.number,
    suspects.map(({ box }) => box),
  );
  const faint = suspects
    .map((reading, index) => ({ ...reading, contrast: contrasts[index] ?? Infinity }))
    .filter((reading) => reading.contrast < FAINT_CONTRAST && !isOrnament(reading));
  return byRun(faint).map(({ text, box, first }) => {
    const isInvisible = (first.contrast ?? 1) < INVISIBLE_CONTRAST;
    return {
      kind: "unreadable",
      severity: isInvisible ? "error" : "warning",
      page: page.number,
      box,
      message: `${quote(text)} is ${isInvisible ? "invisible" : "too faint"} against its background.`,
      fix: "Give it a colour that stands out, or restore the background that it was meant to have.",
      group: `faint ${first.word.colour}`,
    };
  });
}

function tinyText({ geometry }: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  // A footnote mark or an index is read with the larger text beside it.
  const isTiny = ({ word }: Reading): boolean =>
    word.size < MIN_READABLE_POINTS - 0.05 &&
    (word.text.length > 2 || word.run.words.every(({ size }) => size < MIN_READABLE_POINTS));
  return byRun(readings.filter(isTiny)).map(({ text, box, first }) => {
    const isFromScale = first.word.size / geometry.scale >= MIN_READABLE_POINTS;
    return {
      kind: "unreadable",
      severity: "warning",
      page: page.number,
      box,
      message: `${quote(text)} is printed at ${first.word.size.toFixed(1)} pt, too small to read.`,
      fix: isFromScale ? "Raise format.scale." : "Make it print at 7 pt or more.",
      ...(isFromScale && { adjustment: { label: "Use full size", format: { scale: 1 } } }),
      group: "tiny",
    };
  });
}

export function findUnreadable(evidence: Evidence, page: PageContent, readings: Reading[]): Fault[] {
  return [...faintText(evidence, page, readings), ...tinyText(evidence, page, readings)];
}
