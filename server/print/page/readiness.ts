export function layOut(): number {
  for (const image of document.images) image.loading = "eager";
  return document.documentElement.scrollHeight;
}

export async function decode(): Promise<void> {
  const fonts = [...document.fonts].filter((font) => font.status === "loading").map((font) => font.loaded);
  const images = [...document.images].filter((image) => !image.complete).map((image) => image.decode());
  await Promise.allSettled([...fonts, ...images]);
}

export async function paint(): Promise<void> {
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  for (const animation of document.getAnimations()) {
    if (animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish();
    }
  }
}
