import type { BrokenImage, Spot } from "../../../check/observations.ts";
import { placeOf } from "../anchors.ts";
import { isShown, selectorOf, tidy } from "../dom.ts";

const MAX_BROKEN_IMAGES = 250;
const PROBE_PIXELS = 256;

export function findBrokenImages(root: Element): BrokenImage[] {
  return [...root.querySelectorAll("img")]
    .filter((image) => image.complete && image.naturalWidth === 0)
    .slice(0, MAX_BROKEN_IMAGES)
    .map((image) => ({
      url: (image.currentSrc || (image.getAttribute("src") ? image.src : "")).slice(0, 4000),
      text: tidy(image.alt),
      place: isShown(image) ? placeOf(image) : undefined,
    }));
}

/** Chromium refuses these with no request, so no failure is seen. */
export function findFileBackgrounds(root: Element, css: string): BrokenImage[] {
  if (!css.includes("file:") && !root.querySelector('[style*="file:"]')) return [];
  return [root, ...root.querySelectorAll("*")]
    .map((element) => ({
      element,
      url: /url\("(file:[^"]*)/.exec(getComputedStyle(element).backgroundImage)?.[1] ?? "",
    }))
    .filter(({ element, url }) => url && isShown(element))
    .slice(0, MAX_BROKEN_IMAGES)
    .map(({ element, url }) => ({ url, text: "", place: placeOf(element) }));
}

function isBlank(canvas: HTMLCanvasElement): boolean {
  const probe = new OffscreenCanvas(PROBE_PIXELS, PROBE_PIXELS).getContext("2d", { willReadFrequently: true });
  if (!probe) return false;
  try {
    probe.imageSmoothingQuality = "high";
    probe.drawImage(canvas, 0, 0, PROBE_PIXELS, PROBE_PIXELS);
    return probe.getImageData(0, 0, PROBE_PIXELS, PROBE_PIXELS).data.every((value) => value === 0);
  } catch {
    // It has no pixels at all, or holds a picture from another origin.
    return canvas.width === 0 || canvas.height === 0;
  }
}

export function findEmptyCanvases(): Spot[] {
  const canvases = [...document.querySelectorAll("canvas")].filter(
    (canvas) => isShown(canvas) && canvas.offsetWidth > 20,
  );
  // A chart library may lay a spare canvas over the one that it draws on.
  const layersOf = (canvas: HTMLCanvasElement): HTMLCanvasElement[] =>
    canvases.filter(
      (other) =>
        other.parentElement === canvas.parentElement &&
        other.offsetTop === canvas.offsetTop &&
        other.offsetLeft === canvas.offsetLeft,
    );
  return canvases
    .filter((canvas) => layersOf(canvas).every(isBlank))
    .map((canvas) => ({ text: selectorOf(canvas), place: placeOf(canvas) }));
}
