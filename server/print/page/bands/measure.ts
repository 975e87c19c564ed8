import type { Sides } from "../../../../shared/paper.ts";
import { BAND_NAMES, type BandHeights, type BandName, type Dressing } from "../../page-api.ts";
import { create } from "../dom.ts";
import { createBand, extentOf, type PagePosition } from "./band.ts";

/** The numbers are as wide as any that is likely to be printed. */
const SAMPLES: Record<keyof BandHeights, PagePosition> = {
  only: { number: 1, count: 1 },
  first: { number: 1, count: 888 },
  middle: { number: 880, count: 888 },
  last: { number: 888, count: 888 },
};

export function addSampleBands(dressing: Dressing, margins: Sides<number>): void {
  const holder = create("galley-samples", "all: unset; position: fixed; top: 0; left: 0");
  for (const name of BAND_NAMES) {
    for (const [position, sample] of Object.entries(SAMPLES)) {
      const band = createBand(dressing[name] ?? "", sample, margins);
      band.style.width = "100vw";
      band.dataset.sample = `${name} ${position}`;
      holder.append(band);
    }
  }
  document.body.append(holder);
}

export function measureSampleBands(): Record<BandName, BandHeights> {
  const heightsOf = (name: BandName): BandHeights => {
    const height = (position: keyof BandHeights): number => {
      const band = document.querySelector<HTMLElement>(`[data-sample="${name} ${position}"]`);
      return band ? extentOf(band).height : 0;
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
  const css = `all: unset; display: block; clear: both; contain: size; break-before: avoid; height: ${height}px`;
  // Inside the body, since content can overflow a body that is 100% high.
  return document.body.appendChild(create("galley-end", css));
}
