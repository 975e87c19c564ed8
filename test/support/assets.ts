import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import sharp from "sharp";

/** A font that comes with PDF.js, as a stand-in for a web font. */
export const BOLD_FONT = readFileSync(
  createRequire(import.meta.url).resolve("pdfjs-dist/standard_fonts/LiberationSans-Bold.ttf"),
);

/** Reddish noise, which compresses as badly as a photograph. */
export function photo(width: number, height: number) {
  let seed = 1;
  const samples = Buffer.alloc(width * height * 3);
  for (let index = 0; index < samples.length; index++) {
    seed = (seed * 48271) % 2147483647;
    samples[index] = (index % 3 === 0 ? 225 : 0) + (seed % 30);
  }
  return sharp(samples, { raw: { width, height, channels: 3 } });
}

export function dataUrl(type: string, bytes: Buffer) {
  return `data:${type};base64,${bytes.toString("base64")}`;
}
