// A page's words with their places and directions, to lay selectable text over its picture.
import type { z } from "zod";
import { gapBetween } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { CJK } from "../../shared/scripts.ts";
import type { pageTextOutput, TextRun } from "../../shared/tools/resources.ts";
import { charactersOf } from "./characters.ts";
import { shownBox } from "./page-text.ts";
import { pdfium, scratch, scratchFloat, withDocument, withPage } from "./pdfium.ts";
import { withTextPage } from "./read-page.ts";
import type { PdfAccess } from "./source.ts";
import { CJK_FONT } from "./system-fonts.ts";

/** Keeps a result within what any host passes on. */
const MAX_RESULT_CHARACTERS = 120_000;
const MAX_WORD_CHARACTERS = 200;
const INVISIBLE = 3;

type PageWords = z.infer<typeof pageTextOutput>;

interface Word {
  text: string;
  after: TextRun["after"];
  first: Box;
  last: Box;
  /** How far its glyphs are turned clockwise on the page as shown. */
  radians: number;
}

function wordsOf(page: number, textPage: number, characters: string[]): Word[] {
  const pageTurn = (pdfium.FPDFPage_GetRotation(page) * Math.PI) / 2;
  const words: Word[] = [];
  characters.forEach((text, index) => {
    const word = words.at(-1);
    if (!text.trim()) {
      if (word && text && word.after !== "\n") word.after = text === "\n" ? "\n" : " ";
      return;
    }
    if (!pdfium.FPDFText_GetLooseCharBox(textPage, index, scratch)) return;
    const box = shownBox(page, scratchFloat(0), scratchFloat(1), scratchFloat(2), scratchFloat(3));
    const goesOn = word && !word.after && word.text.length < MAX_WORD_CHARACTERS;
    if (goesOn && gapBetween(word.last, box) < Math.max(box.width, box.height)) {
      word.text += text;
      word.last = box;
    } else {
      const radians = pdfium.FPDFText_GetCharAngle(textPage, index) + pageTurn;
      words.push({ text, after: "", first: box, last: box, radians });
    }
  });
  return words;
}

function runOf({ text, after, first, last, radians }: Word): TextRun {
  const [startX, startY] = [first.x + first.width / 2, first.y + first.height / 2];
  const [dx, dy] = [last.x + last.width / 2 - startX, last.y + last.height / 2 - startY];
  const advanceAt = (angle: number): number => dx * Math.cos(angle) + dy * Math.sin(angle);
  // In vertical writing upright glyphs go down the page.
  const isVertical = advanceAt(radians + Math.PI / 2) > Math.max(Math.abs(advanceAt(radians)), first.height / 2);
  const angle = isVertical ? radians + Math.PI / 2 : radians;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  // A box is upright, so it is larger than a slanted glyph.
  const extent = (along: number, across: number): number =>
    (along * Math.abs(cos) + across * Math.abs(sin)) / (Math.abs(cos) + Math.abs(sin)) ** 2;
  const [firstHalf, lastHalf] = [extent(first.width, first.height) / 2, extent(last.width, last.height) / 2];
  const start = Math.min(-firstHalf, advanceAt(angle) - lastHalf);
  const end = Math.max(firstHalf, advanceAt(angle) + lastHalf);
  const size = extent(first.height, first.width);
  const tenths = (value: number): number => Math.round(value * 10) / 10;
  return {
    text,
    after,
    x: tenths(startX + start * cos + (size / 2) * sin),
    y: tenths(startY + start * sin - (size / 2) * cos),
    length: tenths(end - start),
    size: tenths(size),
    angle: Math.round((angle * 180) / Math.PI) % 360,
  };
}

function borrowsFont(textPage: number, index: number): boolean {
  const object = pdfium.FPDFText_GetTextObject(textPage, index);
  if (!object || pdfium.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE) return false;
  return !pdfium.FPDFFont_GetIsEmbedded(pdfium.FPDFTextObj_GetFont(object));
}

export function readWords({ pdf, password, page, offset }: PdfAccess & { page: number; offset: number }): PageWords {
  return withDocument(pdf, (document) => withPage(document, page, (handle) => wordsFrom(handle, offset)), password);
}

function wordsFrom(page: number, offset: number): PageWords {
  return withTextPage(page, (textPage) => {
    const characters = charactersOf(textPage);
    const rest = wordsOf(page, textPage, characters).slice(offset).map(runOf);
    let length = 0;
    const words = rest.filter((word) => {
      length += JSON.stringify(word).length + 1;
      return length < MAX_RESULT_CHARACTERS;
    });
    const lacksFont = !CJK_FONT && characters.some((text, index) => CJK.test(text) && borrowsFont(textPage, index));
    return { words, has_more: words.length < rest.length, lacks_font: lacksFont };
  });
}
