import { toHex } from "../../../invoice/shared-fields.ts";

const DEFAULT_ACCENT = "#1f4e79";
const TEXT = "#1c2127";
/** A little over WCAG's 4.5, so that it also holds on the tint. */
const READABLE = 5;
/** Darkening a colour paler than this gives mud rather than a shade of it. */
const TOO_PALE = 2;
const LIKE_PAPER = 1.06;

export interface Palette {
  /** For rules, bars and bands. */
  accent: string;
  /** Text on the accent. */
  on_accent: string;
  /** The accent, dark enough for text on paper. */
  ink: string;
  /** A pale background. */
  tint: string;
}

function contrastWithWhite(channels: number[]): number {
  const [red = 0, green = 0, blue = 0] = channels.map((channel) => {
    const share = channel / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
}

export function paletteOf(accent = DEFAULT_ACCENT): Palette {
  const channels = [...Buffer.from(accent.slice(1), "hex")];
  const contrast = contrastWithWhite(channels);
  if (contrast < LIKE_PAPER) return paletteOf(TEXT);
  let ink = channels;
  while (contrastWithWhite(ink) < READABLE) ink = ink.map((channel) => Math.floor(channel * 0.95));
  return {
    accent,
    on_accent: contrast >= 4.5 ? "#ffffff" : "#000000",
    ink: contrast < TOO_PALE ? TEXT : toHex(ink),
    tint: toHex(channels.map((channel) => 255 - (255 - channel) * 0.07)),
  };
}
