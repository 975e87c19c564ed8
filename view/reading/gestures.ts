import { clamp } from "../state/page-layout.ts";
import type { Point, Viewport } from "../state/viewport.ts";

const ZOOM_PER_WHEEL_PIXEL = 0.01;
/** A trackpad sends many small steps. One notch of a mouse's wheel is far larger, and counts as this much. */
const MAX_WHEEL_PIXELS = 20;

/** Zooms around two fingers, or around the pointer for Ctrl with the wheel, which is also a trackpad's pinch. */
export function listenForPinch(pane: HTMLElement, viewport: Viewport, signal: AbortSignal): void {
  const inPane = (x: number, y: number): Point => {
    const { left, top } = pane.getBoundingClientRect();
    return { x: x - left, y: y - top };
  };
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = clamp(event.deltaY, -MAX_WHEEL_PIXELS, MAX_WHEEL_PIXELS);
    viewport.pinch(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), inPane(event.x, event.y));
  };

  let last: { middle: Point; spread: number } | undefined;
  const onTouch = (event: TouchEvent): void => {
    const [a, b] = event.touches;
    const now = a &&
      b && {
        middle: inPane((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2),
        spread: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
      };
    if (now && event.cancelable) event.preventDefault();
    if (now && last && event.type === "touchmove") viewport.pinch(now.spread / last.spread, last.middle, now.middle);
    last = now;
  };
  const options = { signal, passive: false };
  pane.addEventListener("wheel", onWheel, options);
  for (const type of ["touchstart", "touchmove", "touchend"] as const) pane.addEventListener(type, onTouch, options);
}
