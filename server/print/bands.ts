// Headers and footers: measured, given room in the page, then printed as an overlay. Chromium's own cannot use the
// document's fonts or styles, and margin boxes take no HTML.
import { GalleyError } from "../../shared/errors.ts";
import { fromMm, mmToPx, pointsToMm, pxToMm, toMm } from "../../shared/lengths.ts";
import { mapSides, type Sides, type Size } from "../../shared/paper.ts";
import type { Defects } from "../check/observations.ts";
import type { Survey } from "../workers/inspect.ts";
import type { Dressing, Sheet } from "./page-api.ts";
import { contentArea, type PageLayout } from "./page-layout.ts";
import type { Tab } from "./tab.ts";

const DEFAULT_GAP_MM = 5;
/** The body keeps at least this share of the space between the margins. */
const MIN_BODY_SHARE = 0.2;
/** The overlay's paper is this much larger than any page, so that rounding never breaks a sheet in two. */
const SPARE_PX = 8;

export function hasBands({ header, footer }: Dressing): boolean {
  return Boolean(header || footer);
}

function gapOf({ style }: Dressing): number {
  return style.component_gap ? toMm(style.component_gap) : DEFAULT_GAP_MM;
}

function inPixels(margins: Sides<number>, scale: number): Sides<number> {
  return mapSides((side) => mmToPx(margins[side]) / scale);
}

/** The layout with room for the bands, and the CSS pixels that the last footer needs beyond that. */
export async function reserveBands(
  tab: Tab,
  dressing: Dressing,
  layout: PageLayout,
): Promise<{ layout: PageLayout; endRoom: number }> {
  const { scale, margins } = layout;
  await tab.call("addSampleBands", inPixels(margins, scale));
  await tab.settle();
  const { header, footer } = await tab.call("measureSampleBands");
  const room = (...heights: number[]): number => {
    const height = Math.max(...heights);
    return height > 0 ? pxToMm(height) * scale + gapOf(dressing) : 0;
  };
  const first = { left: 0, right: 0, top: room(header.first, header.only), bottom: room(footer.first) };
  const other = { left: 0, right: 0, top: room(header.middle, header.last), bottom: room(footer.middle) };
  const endMm = Math.max(room(footer.last) - other.bottom, room(footer.only) - first.bottom);

  const [headerMm, footerMm] = [Math.max(first.top, other.top), room(...Object.values(footer))];
  const available = contentArea(layout).height;
  if (headerMm + footerMm > (1 - MIN_BODY_SHARE) * available) {
    const [field, height] = headerMm > footerMm ? ["header_html", headerMm] : ["footer_html", footerMm];
    const problem = `it is ${fromMm(Math.round(height))} tall, which leaves the body too little of the page's ${fromMm(Math.round(available))}`;
    throw new GalleyError("invalid_input", `${field}: ${problem}. Make it shorter, or the margins smaller.`);
  }

  const hasBand = { left: false, right: false, top: headerMm > 0, bottom: footerMm > 0 };
  const isOnFirst = { ...mapSides((side) => first[side] > 0), bottom: room(footer.first, footer.only) > 0 };
  return {
    layout: {
      ...layout,
      reserved: { first, other },
      forced: mapSides((side) => layout.forced[side] || hasBand[side]),
      firstMargins: mapSides((side) => (isOnFirst[side] ? margins : layout.firstMargins)[side]),
    },
    endRoom: mmToPx(endMm) / scale,
  };
}

/** Takes the body out of the tab, so it comes last. */
export async function printOverlay(
  tab: Tab,
  dressing: Dressing,
  { margins, scale }: PageLayout,
  { pageSizes, end }: Survey,
): Promise<{ overlay: Uint8Array; defects: Defects }> {
  const toPixels = (points: number): number => mmToPx(pointsToMm(points)) / scale;
  const afterContent = toPixels(end.bottom) + mmToPx(gapOf(dressing)) / scale;
  const sheets = pageSizes.map(
    ({ width, height }, index): Sheet => ({
      width: toPixels(width),
      height: toPixels(height),
      margins: inPixels(margins, scale),
      footerTop:
        dressing.style.footer_position === "after-content" && index === pageSizes.length - 1 ? afterContent : undefined,
    }),
  );
  const largest = (extent: keyof Size): number => Math.max(...sheets.map((sheet) => sheet[extent])) * scale + SPARE_PX;
  await tab.call("showSheets", sheets, { width: largest("width"), height: largest("height") });
  await tab.settle();
  const defects = await tab.call("placeAndObserveBands", sheets);
  return { overlay: await tab.print(scale), defects };
}
