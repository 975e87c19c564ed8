import type { Size } from "../../../shared/paper.ts";

/** Laying the document out is what starts its requests for fonts and backgrounds. */
function layOut(): Size {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  return { width: scrollWidth, height: scrollHeight };
}

export async function settle(): Promise<Size> {
  for (const image of document.querySelectorAll<HTMLImageElement>("img[loading]")) image.loading = "eager";
  const awaited = new Set<unknown>();
  for (;;) {
    const size = layOut();
    const fonts = [...document.fonts].filter((font) => font.status === "loading" && !awaited.has(font));
    const images = [...document.querySelectorAll("img")].filter((image) => !image.complete && !awaited.has(image));
    if (fonts.length + images.length === 0) return size;
    for (const asset of [...fonts, ...images]) awaited.add(asset);
    await Promise.allSettled([...fonts.map((font) => font.loaded), ...images.map((image) => image.decode())]);
  }
}

/** An animation that fades content in would otherwise print at its first frame. */
export function finishAnimations(): void {
  for (const animation of document.getAnimations()) {
    const hasEnd = Number.isFinite(animation.effect?.getComputedTiming().endTime);
    if (hasEnd && animation.playbackRate !== 0) animation.finish();
  }
}

export async function paint(): Promise<void> {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  finishAnimations();
}
