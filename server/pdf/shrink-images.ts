import { deflateSync, inflateSync } from "node:zlib";
import { type PDFDocument, PDFName, PDFNumber, PDFRawStream } from "@cantoo/pdf-lib";
import sharp, { type Sharp } from "sharp";
import type { Size } from "../../shared/paper.ts";
import type { PlacedImage } from "./placed-images.ts";

const TARGET_DPI = 240;
const WORTH_TRYING_BYTES = 100_000;
const JPEG_QUALITY = 85;
/** A drawing or a barcode packs about as well without loss, and would suffer from JPEG. */
const LOSSLESS_ALLOWANCE = 2.5;

interface Encoded extends Size {
  bytes: Uint8Array;
  filter: "DCTDecode" | "FlateDecode";
}

function numberIn({ dict }: PDFRawStream, key: string): number {
  return dict.lookupMaybe(PDFName.of(key), PDFNumber)?.asNumber() ?? 0;
}

/** Chromium writes an image as the JPEG that it was given, or as deflated 8-bit samples. */
async function decode(stream: PDFRawStream, size: Size): Promise<{ image: Sharp; channels: number } | undefined> {
  const filter = stream.dict.get(PDFName.of("Filter"));
  if (filter === PDFName.of("DCTDecode")) {
    // The PDF names the colour profile, so the samples stay as they are.
    const image = sharp(stream.contents, { ignoreIcc: true, failOn: "none" });
    const { channels } = await image.metadata();
    return channels === 1 || channels === 3 ? { image, channels } : undefined;
  }
  if (filter !== PDFName.of("FlateDecode")) return undefined;
  const samples = inflateSync(stream.contents);
  const channels = samples.length / (size.width * size.height);
  if (channels !== 1 && channels !== 3) return undefined;
  return { image: sharp(samples, { raw: { ...size, channels } }), channels };
}

async function reencode(stream: PDFRawStream, { pixels, points }: PlacedImage): Promise<Encoded | undefined> {
  const wasJpeg = stream.dict.get(PDFName.of("Filter")) === PDFName.of("DCTDecode");
  // By the longer sides, since the image may be turned.
  const needed = (Math.max(points.width, points.height) * TARGET_DPI) / 72 / Math.max(pixels.width, pixels.height);
  const factor = needed < 0.8 ? needed : 1;
  const decoded = factor === 1 && wasJpeg ? undefined : await decode(stream, pixels);
  if (!decoded) return undefined;

  const size = { width: Math.ceil(pixels.width * factor), height: Math.ceil(pixels.height * factor) };
  const resized = decoded.image.resize({ ...size, fit: "fill" }).toColourspace(decoded.channels === 1 ? "b-w" : "srgb");
  const jpeg = await resized.clone().jpeg({ quality: JPEG_QUALITY }).toBuffer();
  if (!wasJpeg) {
    const lossless = factor === 1 ? stream.contents : deflateSync(await resized.raw().toBuffer());
    if (lossless.length < jpeg.length * LOSSLESS_ALLOWANCE) return { ...size, bytes: lossless, filter: "FlateDecode" };
  }
  return { ...size, bytes: jpeg, filter: "DCTDecode" };
}

/** Brings each large image down to what its printed size needs, and stores photographs as JPEG. */
export async function shrinkImages({ context }: PDFDocument, placed: PlacedImage[]): Promise<void> {
  for (const [reference, stream] of context.enumerateIndirectObjects()) {
    if (!(stream instanceof PDFRawStream) || stream.contents.length < WORTH_TRYING_BYTES) continue;
    const [width, height] = [numberIn(stream, "Width"), numberIn(stream, "Height")];
    const [placement] = placed
      .filter(({ pixels }) => pixels.width === width && pixels.height === height)
      .sort((a, b) => b.points.width - a.points.width);
    const encoded = placement && (await reencode(stream, placement));
    if (!encoded || encoded.bytes.length >= stream.contents.length) continue;
    const dict = stream.dict.clone();
    dict.set(PDFName.of("Width"), PDFNumber.of(encoded.width));
    dict.set(PDFName.of("Height"), PDFNumber.of(encoded.height));
    dict.set(PDFName.of("Filter"), PDFName.of(encoded.filter));
    dict.delete(PDFName.of("ColorTransform"));
    context.assign(reference, PDFRawStream.of(dict, encoded.bytes));
  }
}
