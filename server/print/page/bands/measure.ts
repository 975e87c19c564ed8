import type { Sides } from "../../../../shared/paper.ts";
import { BAND_NAMES, type BandHeights, type BandName, type Dressing } from "../../page-api.ts";
import { create, documentSize, important, isShown, isSideBySide } from "../dom.ts";
import { setOwnRules } from "../own-rules.ts";
import { createBand, extentOf, type PagePosition } from "./band.ts";

/** The numbers are as wide as any that is likely to be printed. */
const SAMPLES: Record<keyof BandHeights, PagePosition> = {
  only: { number: 1, count: 1 },
  first: { number: 1, count: 888 },
  middle: { number: 880, count: 888 },
  last: { number: 888, count: 888 },
};

export function addSampleBands(dressing: Dressing, margins: Sides<number>): void {
  // The bands are printed without the document's zoom.
  const zoom = 1 / document.body.currentCSSZoom;
  const holder = create("galley-samples", important(`all: unset; position: fixed; top: 0; left: 0; zoom: ${zoom}`));
  for (const name of BAND_NAMES) {
    for (const [position, sample] of Object.entries(SAMPLES)) {
      const band = createBand(dressing[name] ?? "", sample, margins);
      band.style.width = "100vw";
      band.dataset.sample = `${name} ${position}`;
      holder.append(band);
    }
  }
  document.body.append(holder);
  // `body * { visibility: hidden }` is a common way to print one element alone. It is not meant for the bands.
  if (holder.firstElementChild && !isShown(holder.firstElementChild)) {
    setOwnRules("bands", "galley-band, galley-band * { visibility: visible !important }");
  }
}

export function measureSampleBands(): Record<BandName, BandHeights> {
  const heightsOf = (name: BandName): BandHeights => {
    const height = (position: keyof BandHeights): number => {
      const band = document.querySelector<HTMLElement>(`[data-sample="${name} ${position}"]`);
      if (!band) return 0;
      const transformScale = band.getBoundingClientRect().width / band.offsetWidth;
      return extentOf(band).height / (Math.abs(transformScale - 1) > 0.005 ? transformScale : 1);
    };
    return { only: height("only"), first: height("first"), middle: height("middle"), last: height("last") };
  };
  const heights = { header: heightsOf("header"), footer: heightsOf("footer") };
  document.querySelector("galley-samples")?.remove();
  return heights;
}

/** CSS has no selector for the last page, so the room for a taller last footer is kept after the content. */
export function setEndRoom(height: number): HTMLElement | undefined {
  document.querySelector("galley-end")?.remove();
  if (height <= 0) return undefined;
  const below = "display: block; clear: both; grid-column: 1 / -1; flex: none; break-before: avoid";
  const { body, documentElement } = document;
  // Inside the body, since content can overflow a body that is 100% high. But in a row it would be one more column.
  const holder = isSideBySide(body) && documentSize().height > innerHeight ? documentElement : body;
  return holder.appendChild(create("galley-end", `all: unset; ${below}; contain: size; height: ${height}px`));
}
