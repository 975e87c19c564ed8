import type { Rgb } from "./content.ts";

export const WHITE: Rgb = [255, 255, 255];

const LINEAR = Array.from({ length: 256 }, (_, value) =>
  value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
);

function luminance([red, green, blue]: Rgb): number {
  return 0.2126 * (LINEAR[red] ?? 0) + 0.7152 * (LINEAR[green] ?? 0) + 0.0722 * (LINEAR[blue] ?? 0);
}

/** WCAG's ratio: 1 for the same lightness, 21 for black on white. */
export function contrast(a: Rgb, b: Rgb): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return ratio < 1 ? 1 / ratio : ratio;
}

export function blend(top: Rgb, alpha: number, under: Rgb): Rgb {
  const mix = (index: 0 | 1 | 2): number => Math.round(top[index] * alpha + under[index] * (1 - alpha));
  return alpha === 1 ? top : [mix(0), mix(1), mix(2)];
}

export function isSameColour(a: Rgb, b: Rgb): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
}
