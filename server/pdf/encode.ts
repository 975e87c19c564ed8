import type { Sharp } from "sharp";
import type { Pixels } from "./draw.ts";

const FULL_COLOUR_BYTES = 500_000;

async function imageOf({ rgba, width, height }: Pixels): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return sharp(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
}

/** A photograph or a scan in full colour would take megabytes of the model's result. */
export async function encodePng(pixels: Pixels): Promise<string> {
  const image = await imageOf(pixels);
  const full = await image.clone().png().toBuffer();
  const png =
    full.length > FULL_COLOUR_BYTES ? await image.png({ palette: true, effort: 1, dither: 0 }).toBuffer() : full;
  return png.toString("base64");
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
