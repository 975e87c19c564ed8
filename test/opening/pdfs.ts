// PDFs for the tests to open, and a server with a root to put them in.
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { afterAll, beforeAll } from "vitest";
import { type Galley, type GalleyOptions, startGalley, temporaryFolder } from "../support/galley.ts";

/** A Letter page for each text, which starts an inch from the left and from the top. */
export async function pdfOf(texts: string[], change?: (document: PDFDocument) => unknown) {
  const document = await PDFDocument.create({ updateMetadata: false });
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const text of texts) {
    const page = document.addPage([612, 792]);
    if (text) page.drawText(text, { x: 72, y: 710, size: 12, lineHeight: 14, font });
  }
  await change?.(document);
  return Buffer.from(
    await document.save({ useObjectStreams: false, addDefaultPage: false, updateFieldAppearances: false }),
  );
}

export function encrypted(pdf: Uint8Array, password: string, bits: 128 | 256 = 256) {
  const folder = temporaryFolder();
  const [plain, locked] = [join(folder, "plain.pdf"), join(folder, "locked.pdf")];
  writeFileSync(plain, pdf);
  spawnSync("qpdf", [
    "--encrypt",
    password,
    "owner",
    `${bits}`,
    ...(bits === 128 ? ["--use-aes=y"] : []),
    "--",
    plain,
    locked,
  ]);
  const bytes = readFileSync(locked);
  rmSync(folder, { recursive: true });
  return bytes;
}

/** Seeded, and so detailed that no encoder can make it small. */
export function noiseJpeg(width: number, height: number) {
  let state = 1;
  const next = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return state >>> 24;
  };
  const pixels = Buffer.alloc(width * height).map(next);
  return sharp(pixels, { raw: { width, height, channels: 1 } })
    .jpeg()
    .toBuffer();
}

export function useRootedGalley(options: GalleyOptions = {}) {
  const root = realpathSync(temporaryFolder());
  const put = (name: string, bytes: Uint8Array | string) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), bytes);
    return join(root, name);
  };
  const open = (name: string, bytes: Uint8Array, rest = {}) =>
    galley.ok("display_pdf", { path: put(name, bytes), ...rest });
  const galley = { root, put, open } as Galley & { root: string; put: typeof put; open: typeof open };
  beforeAll(async () => void Object.assign(galley, await startGalley({ ...options, args: ["--root", root] })));
  afterAll(async () => {
    await galley.close();
    rmSync(root, { recursive: true });
  });
  return galley;
}

export function bytesOf({ data_url: url }: { data_url: string }) {
  return Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
}
