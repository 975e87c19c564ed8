import { GalleyError } from "../../shared/errors.ts";
import { mmToPx } from "../../shared/lengths.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Size } from "../../shared/paper.ts";
import type { DomObservations, Overflow } from "../check/observations.ts";
import { MAX_SHRINK } from "../check/shrunk.ts";
import type { Survey } from "../workers/inspect.ts";
import type { Workers } from "../workers/workers.ts";
import { hasBands, reserveBands } from "./bands.ts";
import type { PrintJob } from "./job.ts";
import type { DocumentFacts } from "./page-api.ts";
import {
  assertRoomForContent,
  contentArea,
  geometryOf,
  type PageLayout,
  pageRules,
  sheetGradientRules,
} from "./page-layout.ts";
import type { Tab } from "./tab.ts";

/** A prepared document in a tab. */
export interface Press {
  tab: Tab;
  workers: Workers;
  job: PrintJob;
  facts: DocumentFacts;
}

/** The document as it is arranged for one layout. */
export interface Arrangement {
  layout: PageLayout;
  observed: DomObservations;
  overflow: Overflow | undefined;
  endAnchor: string | undefined;
  /** The rows whose pages decide where subtotals are carried. */
  rowAnchors?: string[];
}

/** One print of an arrangement. */
export interface Pass extends Arrangement {
  pdf: Uint8Array;
  survey: Survey;
}

function assertPageLimit(pages: number): void {
  if (pages <= LIMITS.pages) return;
  throw new GalleyError("too_large", `The document has more than ${LIMITS.pages} pages. Split it into parts.`);
}

/** The content area in CSS pixels. Laid out at this size, what is measured on screen holds on paper. */
export function viewportOf(layout: PageLayout): Size {
  const { width, height } = contentArea(layout);
  return { width: mmToPx(width) / layout.scale, height: mmToPx(height) / layout.scale };
}

/** Chromium lays wide content out on a wider page and shrinks that. The viewport does the same. */
async function followOverflow(tab: Tab, area: Size, contentWidth: number): Promise<Overflow> {
  const widen = (width: number): Promise<void> =>
    tab.setViewport({ width, height: (area.height * width) / area.width });
  const widest = await tab.call("findWidest");
  await widen(contentWidth);
  const isRigid = (await tab.settle()).width <= contentWidth + 1;
  await widen(Math.min(contentWidth, area.width / MAX_SHRINK));
  return { contentWidth, areaWidth: area.width, isRigid, widest };
}

async function arrange({ tab, job, facts }: Press, wanted: PageLayout): Promise<Arrangement> {
  assertRoomForContent(wanted);
  await tab.setViewport(viewportOf(wanted));
  const { layout, endRoom } = hasBands(job.dressing)
    ? await reserveBands(tab, job.dressing, wanted)
    : { layout: wanted, endRoom: 0 };
  const area = viewportOf(layout);
  const rules = pageRules(job, layout) + (facts.hasSheetGradient ? sheetGradientRules(layout) : "");
  // Chromium takes these in order, so most documents are observed in the same round trip.
  const [, endAnchor, early] = await Promise.all([
    tab.setViewport(area),
    tab.call("setPage", rules, endRoom),
    tab.call("observeIfSettled", area.height * LIMITS.pages),
  ]);
  if (early && !tab.scripts && tab.network.traffic?.requests === 0)
    return { layout, overflow: undefined, endAnchor, observed: early };

  const size = await tab.settle();
  assertPageLimit(size.height / area.height);
  const overflow = size.width > Math.ceil(area.width) + 1 ? await followOverflow(tab, area, size.width) : undefined;
  // Charts redraw when their box changes size.
  if (tab.scripts) await tab.call("paint");
  return { layout, overflow, endAnchor, observed: await tab.call("arrangeAndObserve") };
}

export async function printPass(
  { tab, workers, job, facts }: Press,
  arrangement: Arrangement,
  lastPage?: number,
): Promise<Pass> {
  const { layout, observed, overflow, endAnchor } = arrangement;
  const pdf = await tab.print(layout.scale, lastPage);
  if (pdf.length > LIMITS.pdfBytes) {
    throw new GalleyError(
      "too_large",
      `The PDF would be larger than ${LIMITS.pdfBytes / 2 ** 20} MiB. Use smaller images, or split it.`,
    );
  }
  const survey = await workers.run("surveyPdf", {
    pdf,
    anchorNames: [
      ...facts.referencedAnchors,
      ...facts.outline.map(({ anchor }) => anchor),
      ...(endAnchor ? [endAnchor] : []),
      ...(arrangement.rowAnchors ?? []),
    ],
    facts: {
      geometry: geometryOf(layout),
      shrink: overflow ? Math.max(MAX_SHRINK, overflow.areaWidth / overflow.contentWidth) : 1,
      furniture: observed.furniture,
      hasPatterns: observed.hasPatterns,
    },
    needsEnd: job.dressing.style.footer_position === "after-content",
  });
  assertPageLimit(survey.pageSizes.length);
  // A page that holds only the last footer is not empty.
  const footerPage = survey.anchors[endAnchor ?? ""]?.page ?? 0;
  if (footerPage > survey.end.page)
    survey.end = { page: footerPage, bottom: survey.pageSizes[footerPage - 1]?.height ?? 0 };
  return { ...arrangement, pdf, survey };
}

export async function paginate(press: Press, layout: PageLayout): Promise<Pass> {
  const { tab, facts } = press;
  const arrangement = await arrange(press, layout);
  const rowAnchors = facts.carriesSubtotals && arrangement.observed.isLong ? await tab.call("reserveCarries") : [];
  if (rowAnchors.length > 0) {
    const { anchors } = (await printPass(press, { ...arrangement, rowAnchors })).survey;
    await tab.call("placeCarries", Object.fromEntries(rowAnchors.map((anchor) => [anchor, anchors[anchor]?.page])));
  }
  return printPass(press, arrangement);
}
