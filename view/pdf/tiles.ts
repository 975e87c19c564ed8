import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { copyOf } from "./pictures.ts";
import "./tiles.css";

const TILE_PIXELS = 768;
/** A tile that is only scrolled or zoomed past is not worth a call. */
const DWELL_MS = 150;

/**
 * A page's picture, made sharp at `pixelWidth` by tiles that are fetched as they come into sight. The browser says
 * which those are, so it holds however the page is scrolled or turned.
 */
export function withTiles(
  picture: HTMLCanvasElement,
  { size, pixelWidth }: { size: Size; pixelWidth: number },
  draw: (region: Box, pixelWidth: number) => Promise<HTMLCanvasElement>,
): HTMLElement {
  const zoom = pixelWidth / size.width;
  const regions = new Map<Element, Box>();
  const timers = new Map<Element, ReturnType<typeof setTimeout>>();
  let queue = Promise.resolve();

  const fill = async (tile: Element): Promise<void> => {
    const region = regions.get(tile);
    if (!region || !timers.has(tile) || !tile.isConnected) return;
    tile.append(await draw(region, Math.round(region.width * zoom)));
    regions.delete(tile);
    observer.unobserve(tile);
  };
  const enqueue = (tile: Element): void => {
    queue = queue.then(() => fill(tile)).catch(console.warn);
  };
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      clearTimeout(timers.get(target));
      timers.delete(target);
      if (isIntersecting) timers.set(target, setTimeout(enqueue, DWELL_MS, target));
    }
  });

  const sheet = Object.assign(document.createElement("div"), { className: "tiles" });
  // The picture itself may be on screen until this replaces it.
  sheet.append(copyOf(picture));
  for (const [y, height] of cuts(size.height, zoom)) {
    for (const [x, width] of cuts(size.width, zoom)) {
      const tile = sheet.appendChild(document.createElement("div"));
      const [across, down] = [100 / size.width, 100 / size.height];
      tile.style.cssText = `left:${x * across}%;top:${y * down}%;width:${width * across}%;height:${height * down}%`;
      regions.set(tile, { x, y, width, height });
      observer.observe(tile);
    }
  }
  return sheet;
}

/** Starts and lengths in points, of nearly equal parts that meet on whole pixels. */
function cuts(points: number, zoom: number): [number, number][] {
  const pixels = Math.floor(points * zoom);
  const count = Math.ceil(pixels / TILE_PIXELS);
  const edge = (index: number): number => Math.round((index * pixels) / count) / zoom;
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1) - edge(index)]);
}
