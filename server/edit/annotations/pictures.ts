// Turns an image file into what a PDF can hold, no larger than its place needs.
import { deflateSync } from "node:zlib";
import type { PDFRef } from "@cantoo/pdf-lib";
import { LRUCache } from "lru-cache";
import sharp from "sharp";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import type { Size } from "../../../shared/paper.ts";
import type { Desk } from "../desk.ts";

const MOST_PIXELS = 100_000_000;
const PIXELS_PER_POINT = 300 / 72;
/** Of the longer side. The least leaves something for a later enlargement. */
const SIDE = { least: 600, most: 4000 };
const JPEG_QUALITY = 88;
const LARGE_LOSSLESS_BYTES = 1_000_000;

interface Encoded extends Size {
  bytes: Uint8Array;
  filter: "DCTDecode" | "FlateDecode";
  alpha: Uint8Array | undefined;
}

export interface Picture extends Size {
  /** For a place of this size in points. */
  embed(size: Size): Promise<PDFRef>;
}

/** By the file's name, which is its hash. Each new print of an edited document asks again. */
const recent = new LRUCache<string, Encoded>({
  maxSize: 16_000_000,
  sizeCalculation: ({ bytes, alpha }) => bytes.length + (alpha?.length ?? 0),
});
const embedded = new WeakMap<Desk, Map<string, PDFRef>>();

function unreadable(): never {
  throw invalid("file: it is damaged, or not an image. Give a PNG, JPEG, WebP or SVG file.");
}

async function encode(file: Uint8Array, format: string, side: number): Promise<Encoded> {
  const { data, info } = await sharp(file, { autoOrient: true, limitInputPixels: MOST_PIXELS, failOn: "error" })
    .resize(side, side, { fit: "inside", withoutEnlargement: format !== "svg" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const pixels = sharp(data, { raw: { width, height, channels: 4 } });
  const opacities = await pixels.clone().extractChannel("alpha").raw().toBuffer();
  const alpha = opacities.every((value) => value === 255) ? undefined : deflateSync(opacities);
  const lossless = format === "jpeg" ? undefined : deflateSync(await pixels.clone().removeAlpha().raw().toBuffer());
  if (lossless && lossless.length < LARGE_LOSSLESS_BYTES)
    return { width, height, alpha, bytes: lossless, filter: "FlateDecode" };
  const bytes = await pixels.removeAlpha().jpeg({ quality: JPEG_QUALITY }).toBuffer();
  return { width, height, alpha, bytes, filter: "DCTDecode" };
}

function register({ document: { context } }: Desk, { width, height, bytes, filter, alpha }: Encoded): PDFRef {
  const image = { Type: "XObject", Subtype: "Image", Width: width, Height: height, BitsPerComponent: 8 };
  const mask =
    alpha && context.register(context.stream(alpha, { ...image, ColorSpace: "DeviceGray", Filter: "FlateDecode" }));
  return context.register(
    context.stream(bytes, { ...image, ColorSpace: "DeviceRGB", Filter: filter, ...(mask && { SMask: mask }) }),
  );
}

export async function openPicture(desk: Desk, name: string): Promise<Picture> {
  const file = desk.file(name);
  const { autoOrient: size, format } = await sharp(file, { limitInputPixels: false }).metadata().catch(unreadable);
  if (size.width * size.height > MOST_PIXELS) {
    throw new GalleyError("too_large", `file: the image has more than ${MOST_PIXELS / 1e6} megapixels. Scale it down.`);
  }
  const refs = embedded.get(desk) ?? new Map<string, PDFRef>();
  embedded.set(desk, refs);
  return {
    ...size,
    async embed({ width, height }) {
      const side = Math.min(SIDE.most, Math.max(SIDE.least, Math.round(Math.max(width, height) * PIXELS_PER_POINT)));
      const key = `${name} ${side}`;
      const encoded = recent.get(key) ?? (await encode(file, format, side).catch(unreadable));
      recent.set(key, encoded);
      const ref = refs.get(key) ?? register(desk, encoded);
      refs.set(key, ref);
      return ref;
    },
  };
}
