// PDF.js finishes a page whatever it had to leave out. These are the signs that it did.
import type { PDFPageProxy } from "pdfjs-dist";
import type { Size } from "../../shared/paper.ts";
import { CJK } from "../../shared/scripts.ts";
import type { TextContent } from "./text-layer.ts";

export const LOST_PART =
  /^Unable to decode image|^(getOperatorList|getContentStream|handleTilingType|parseShading) - ignoring (?!operator|beginMarked)|^Unsupported \/?S?Mask/;
export const LOST_FONT = /^loadFont - \w+ failed|^Type3 font resource/;

/** PDF.js shows these by HTML, if at all, when they bring no appearance. The server draws one for them. */
const NEEDS_APPEARANCE = ["Text"];
const HIDDEN_OR_NOT_VIEWED = 0x02 | 0x20;
const SHAPE_TOLERANCE = 0.03;
const SAMPLED_CHARACTERS = 40;
const NOT_A_CHARACTER = "\uffff";

/** A browser draws the same box for every character that none of the device's fonts has. */
function deviceLacks(characters: string[]): boolean {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.font = "16px sans-serif";
  const shapeOf = (character: string): string => {
    context.clearRect(0, 0, 20, 20);
    context.fillText(character, 0, 16);
    return context.getImageData(0, 0, 20, 20).data.join();
  };
  const missing = [shapeOf(NOT_A_CHARACTER), shapeOf("")];
  return characters.some((character) => missing.includes(shapeOf(character)));
}

export async function shortfallOf(page: PDFPageProxy, { items }: TextContent, size: Size): Promise<string | undefined> {
  // Marks and edits are placed by the server's reading of the page.
  const { width, height } = page.getViewport({ scale: 1 });
  if (Math.abs(Math.log((width * size.height) / (height * size.width))) > SHAPE_TOLERANCE)
    return "The page has another shape";

  const isLeftOut = (font: string): boolean => page.commonObjs.has(font) && page.commonObjs.get(font).missingFile;
  const text = items.map((item) => ("str" in item && isLeftOut(item.fontName) ? item.str : "")).join("");
  const borrowed = [...new Set(text)].filter((character) => CJK.test(character)).slice(0, SAMPLED_CHARACTERS);
  if (borrowed.length > 0 && deviceLacks(borrowed)) return "This device has no font for the page's text";

  const isUndrawn = (await page.getAnnotations()).some(
    ({ subtype, hasAppearance, annotationFlags, inReplyTo }) =>
      NEEDS_APPEARANCE.includes(subtype) && !hasAppearance && !inReplyTo && !(annotationFlags & HIDDEN_OR_NOT_VIEWED),
  );
  return isUndrawn ? "An annotation has no appearance" : undefined;
}
