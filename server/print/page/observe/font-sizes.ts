import { shownTexts } from "../dom.ts";

export function readFontSizes(): { usual: number; smallest: number } {
  const characters = new Map<number, number>();
  for (const [text, parent] of shownTexts(document.body, /\S{3}/)) {
    const size = Number.parseFloat(getComputedStyle(parent).fontSize);
    if (size > 0) characters.set(size, (characters.get(size) ?? 0) + text.data.trim().length);
  }
  const usual = [...characters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 16;
  return { usual, smallest: Math.min(usual, ...characters.keys()) };
}
