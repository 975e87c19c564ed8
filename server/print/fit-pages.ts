import { POINTS_PER_PIXEL } from "../../shared/lengths.ts";
import { mapSides } from "../../shared/paper.ts";
import { plural } from "../../shared/wording.ts";
import { MIN_READABLE_POINTS } from "../check/unreadable.ts";
import type { PageLayout } from "./page-layout.ts";
import { type Pass, type Press, paginate } from "./paginate.ts";

const MIN_MARGIN_MM = 10;
const MARGIN_STEPS = 4;
const MIN_SCALE = 0.6;
const SCALE_STEP = 0.02;
const MIN_BODY_POINTS = 7;

function withMargins(layout: PageLayout, progress: number): PageLayout {
  const tighten = (mm: number): number => (mm > MIN_MARGIN_MM ? Math.round(mm - (mm - MIN_MARGIN_MM) * progress) : mm);
  const isFree = mapSides((side) => !layout.forced[side] && layout.margins[side] > MIN_MARGIN_MM);
  return {
    ...layout,
    margins: mapSides((side) => (isFree[side] ? tighten(layout.margins[side]) : layout.margins[side])),
    firstMargins: mapSides((side) => (isFree[side] ? tighten(layout.firstMargins[side]) : layout.firstMargins[side])),
    forced: mapSides((side) => layout.forced[side] || isFree[side]),
  };
}

/** Ever tighter layouts that stay readable: the margins give way first, then the scale. What was chosen stays. */
async function tighterLayouts({ tab, job }: Press, layout: PageLayout): Promise<PageLayout[]> {
  const byMargins = Array.from({ length: MARGIN_STEPS }, (_, step) => withMargins(layout, (step + 1) / MARGIN_STEPS));
  if (job.scale !== undefined) return byMargins;
  const { usual, smallest } = await tab.call("readFontSizes");
  const floors = [MIN_BODY_POINTS / usual, MIN_READABLE_POINTS / smallest].map((ratio) => ratio / POINTS_PER_PIXEL);
  const steps = Math.max(0, Math.floor((1 - Math.max(MIN_SCALE, ...floors)) / SCALE_STEP + 1e-9));
  const scales = Array.from({ length: steps }, (_, step) => Number((1 - (step + 1) * SCALE_STEP).toFixed(2)));
  return [...byMargins, ...scales.map((scale) => ({ ...withMargins(layout, 1), scale }))];
}

function noFitNote({ job }: Press, pages: number, fewest: number): string {
  const isPinned = job.scale !== undefined || Object.values(job.margins).some((margin) => margin !== undefined);
  const wayOut = isPinned ? "Margins and a scale that were set are kept: unset them, or shorten" : "Shorten";
  return `No readable format fits ${plural(pages, "page")}: the tightest takes ${fewest}. ${wayOut} the content.`;
}

/** The loosest layout that fits, by bisection. The tab is left arranged for the pass that is returned. */
export async function fitPages(
  press: Press,
  layout: PageLayout,
  pages: number,
): Promise<{ pass: Pass; notes: string[] }> {
  const fits = ({ survey }: Pass): boolean => survey.end.page <= pages;
  const loosest = await paginate(press, layout);
  if (fits(loosest)) return { pass: loosest, notes: [] };

  const candidates = await tighterLayouts(press, layout);
  const tryAt = (index: number): Promise<Pass> => paginate(press, candidates[index] ?? layout);
  let [low, high] = [0, candidates.length - 1];
  let pass = await tryAt(high);
  if (!fits(pass))
    return { pass: await paginate(press, layout), notes: [noFitNote(press, pages, pass.survey.end.page)] };
  while (low < high) {
    const middle = (low + high) >> 1;
    pass = await tryAt(middle);
    if (fits(pass)) high = middle;
    else low = middle + 1;
  }
  return { pass: fits(pass) ? pass : await tryAt(high), notes: [] };
}
