import type { Sharp } from "sharp";
import type { Pixels } from "./draw.ts";

async function imageOf({ rgba, width, height }: Pixels): Promise<Sharp> {
  const { default: sharp } = await import("sharp");
  return sharp(rgba, { raw: { width, height, channels: 4 } }).removeAlpha();
}

export async function encodePng(pixels: Pixels): Promise<string> {
  return (await (await imageOf(pixels)).png().toBuffer()).toString("base64");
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
