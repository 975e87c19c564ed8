// PDFium carries the standard 14 fonts only, and its WebAssembly sees no files. This lends it one for CJK text.
import { existsSync, readFileSync, statSync } from "node:fs";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";

/** Noto, where Linux distributions put it, then the fonts that come with macOS and Windows. */
export const CJK_FONT = [
  "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
  "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
  "/usr/share/fonts/noto/NotoSansCJK-Regular.ttc",
  "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
  "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
  "C:\\Windows\\Fonts\\msyh.ttc",
].find((path) => existsSync(path));

/** Windows charsets for Japanese, Korean, and simplified and traditional Chinese: the order of Noto's faces. */
const CHARSETS = [128, 129, 134, 136];
const FIRST_FACE_OFFSET = 12;

/** The font is read only when a page needs it. */
export function lendCjkFont(pdfium: WrappedPdfiumModule): void {
  const path = CJK_FONT;
  if (!path) return;
  const heap = pdfium.pdfium;
  const mapFont = (_self: number, _weight: number, _italic: number, charset: number): number =>
    CHARSETS.includes(charset) ? charset : 0;
  const getFontData = (_self: number, charset: number, table: number, buffer: number, room: number): number => {
    if (table !== 0) return 0;
    const { size } = statSync(path);
    if (room < size) return size;
    const font = readFileSync(path);
    if (path.includes("Noto")) {
      // PDFium takes a collection's first face.
      const face = FIRST_FACE_OFFSET + 4 * CHARSETS.indexOf(charset);
      font.copy(font, FIRST_FACE_OFFSET, face, face + 4);
    }
    heap.HEAPU8.set(font, buffer);
    return size;
  };
  // PDFium keeps one copy of a font for each name.
  const getFaceName = (_self: number, charset: number, buffer: number, room: number): number => {
    const name = Buffer.from(`CJK${charset}\0`);
    if (room >= name.length) heap.HEAPU8.set(name, buffer);
    return name.length;
  };
  // FPDF_SYSFONTINFO. A signature has a letter for the result and one for each argument.
  const fields = Object.values({
    version: 1,
    Release: 0,
    EnumFonts: 0,
    MapFont: heap.addFunction(mapFont, "iiiiiiii"),
    GetFont: 0,
    GetFontData: heap.addFunction(getFontData, "iiiiii"),
    GetFaceName: heap.addFunction(getFaceName, "iiiii"),
    GetFontCharset: 0,
    DeleteFont: 0,
  });
  const info = heap.wasmExports.malloc(4 * fields.length);
  heap.HEAPU32.set(fields, info / 4);
  pdfium.FPDF_SetSystemFontInfo(info);
}
