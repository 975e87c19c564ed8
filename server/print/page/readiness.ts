import type { Size } from "../../../shared/paper.ts";
import { documentSize } from "./dom.ts";

/** Laying the document out is what starts its requests for fonts and backgrounds. */
export function layOut(): { size: Size; loading: (FontFace | HTMLImageElement)[] } {
  for (const image of document.querySelectorAll<HTMLImageElement>("img[loading]")) image.loading = "eager";
  const size = documentSize();
  const fonts = [...document.fonts].filter((font) => font.status === "loading");
  return { size, loading: [...fonts, ...[...document.querySelectorAll("img")].filter((image) => !image.complete)] };
}

export async function settle(): Promise<Size> {
  const awaited = new Set<unknown>();
  for (;;) {
    const { size, loading } = layOut();
    const fresh = loading.filter((asset) => !awaited.has(asset));
    if (fresh.length === 0) return size;
    for (const asset of fresh) awaited.add(asset);
    await Promise.allSettled(fresh.map((asset) => (asset instanceof FontFace ? asset.loaded : asset.decode())));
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

/** Margin boxes are laid out only while printing, which is too late to fetch their fonts. */
export function loadMarginFonts(rules: CSSRule[]): void {
  const styles = rules
    .filter((rule) => rule instanceof CSSPageRule || rule.parentRule instanceof CSSPageRule)
    .map((rule) => (rule as CSSPageRule).style);
  if (styles.length === 0) return;
  const families = [...styles, getComputedStyle(document.documentElement)]
    .map((style) => style.getPropertyValue("font-family"))
    .join();
  for (const font of document.fonts) {
    const isNamed = families.toLowerCase().includes(font.family.replaceAll('"', "").toLowerCase());
    // A failure is reported from the font's status.
    if (isNamed && /^U\+0+-/.test(font.unicodeRange)) font.load().catch(() => undefined);
  }
}
