import type { Sharp } from "sharp";
import type { Pixels } from "./draw.ts";

/** How far, out of 255, the average pixel may stray with so many colours. Print stays within it; photographs do not. */
const PALETTES = [
  { colours: 16, meanError: 1.5 },
  { colours: 4, meanError: 6 },
];
/** Too many pixels that stray this far mean that something small, such as a stamp, has lost its colour. */
const FAR = { error: 80, pixels: 100 };

async function imageOf({ rgba, width, height }: Pixels): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return sharp(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
}

async function isFaithful(png: Buffer, { rgba }: Pixels, meanError: number): Promise<boolean> {
  const { default: sharp } = await import("sharp");
  const drawn = await sharp(png).ensureAlpha().raw().toBuffer();
  const errorAt = (at: number): number => Math.abs((drawn[at] ?? 0) - (rgba[at] ?? 0));
  let [sum, far] = [0, 0];
  for (let at = 0; at < drawn.length; at += 4) {
    const error = Math.max(errorAt(at), errorAt(at + 1), errorAt(at + 2));
    sum += error;
    if (error > FAR.error) far++;
  }
  return far <= FAR.pixels && sum <= (meanError * drawn.length) / 4;
}

/** As `encodeWithin`, but slower and smaller: print takes half as much in a PNG of few colours, and stays sharp. */
export async function encodeCompactly(pixels: Pixels, characters: number): Promise<string> {
  const image = await imageOf(pixels);
  for (const { colours, meanError } of PALETTES) {
    const png = await image.clone().png({ palette: true, colours, effort: 1, dither: 0 }).toBuffer();
    if (!(await isFaithful(png, pixels, meanError))) break;
    const url = `data:image/png;base64,${png.toString("base64")}`;
    if (url.length <= characters) return url;
  }
  return encodeWithin(pixels, characters);
}

/** A data URL of at most so many characters. JPEG is the quickest; WebP is smaller; fewer pixels come last. */
export async function encodeWithin(pixels: Pixels, characters: number): Promise<string> {
  const image = await imageOf(pixels);
  const asUrl = async (type: string, encoder: Sharp): Promise<string> =>
    `data:image/${type};base64,${(await encoder.toBuffer()).toString("base64")}`;
  let url = await asUrl("jpeg", image.clone().jpeg({ quality: 80 }));
  const quality = url.length < 1.8 * characters ? 70 : 35;
  for (let width = pixels.width; url.length > characters; ) {
    url = await asUrl("webp", image.clone().resize({ width }).webp({ quality, effort: 2 }));
    // A page's bytes fall more slowly than its area does.
    width = Math.max(1, Math.floor(width * 0.96 * (characters / url.length) ** 0.7));
  }
  return url;
}
