// A page as lines of words. It is read unrotated, so that turning a page changes neither its words nor their order.
import { createHash } from "node:crypto";
import type { Box } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { pixelsWithFields } from "../pdf/draw.ts";
import { type PageText, type Span, withPageText } from "../pdf/page-text.ts";
import { pdfium, withPage, withReadablePage } from "../pdf/pdfium.ts";

/** These are written without spaces, so each character counts as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}、。，]/u;
const HYPHENS = "-\u00ad\u2010";
const HYPHENATED = /\p{L}[-\u00ad\u2010]+$/u;
const NOWHERE: Box = { x: 0, y: 0, width: 0, height: 0 };
const FINGERPRINT_PIXELS = 400;
/** The fingerprint of a page that cannot be opened. */
const DAMAGED = "damaged";

export interface Word extends Span {
  page: number;
  text: string;
  /** What is compared: the text, with a page number left out. */
  key: string;
}

export interface Line {
  words: Word[];
  x: number;
  y: number;
  /** Set for a header or footer: what it has in common with its repeats. */
  running?: string;
}

export interface PageWords extends Size {
  number: number;
  quarterTurns: number;
  lines: Line[];
  /** For a page without text, such as a scan. */
  fingerprint?: string;
}

export function withTurns<Result>(page: number, quarterTurns: number, use: () => Result): Result {
  const own = pdfium.FPDFPage_GetRotation(page);
  if (own === quarterTurns) return use();
  pdfium.FPDFPage_SetRotation(page, quarterTurns);
  try {
    return use();
  } finally {
    pdfium.FPDFPage_SetRotation(page, own);
  }
}

/** A ligature is its letters, and a soft hyphen is the same whether or not it shows. */
function keyOf(text: string): string {
  return text.replace(/[\ufb00-\ufb06]/g, (letters) => letters.normalize("NFKC")).replace(/\u00ad[-\u2010]?/g, "");
}

/** By PDFium's ends of lines. A word also ends after a hyphen, since a line may break there. */
function wordsByLine(characters: string[], page: number): Word[][] {
  const lines: Word[][] = [[]];
  let open: Word | undefined;
  for (const [index, character] of characters.entries()) {
    if (character === "\n") lines.push([]);
    if (character === "") continue;
    const standsAlone = character > "\u0dff" && UNSPACED.test(character);
    const followsHyphen = open && HYPHENS.includes(open.text.slice(-1)) && HYPHENATED.test(open.text);
    if (standsAlone || !character.trim() || (followsHyphen && !HYPHENS.includes(character))) open = undefined;
    if (!character.trim()) continue;
    if (!open) {
      open = { page, text: "", key: "", start: index, end: index };
      lines.at(-1)?.push(open);
    }
    open.text += character;
    open.end = index + 1;
    if (standsAlone) open = undefined;
  }
  for (const word of lines.flat()) word.key = keyOf(word.text);
  return lines;
}

function linesOf({ characters, boxesOf }: PageText, page: number): Line[] {
  const placeOf = ({ start }: Word): Box => boxesOf({ start, end: start + 1 })[0] ?? NOWHERE;
  const isLevel = (a: Pick<Box, "y">, b: Box): boolean => Math.abs(a.y - b.y) <= b.height / 2;
  return wordsByLine(characters, page).flatMap((words) => {
    const [first, last] = [words[0], words.at(-1)];
    if (!first || !last) return [];
    const start = placeOf(first);
    if (isLevel(start, placeOf(last))) return [{ words, x: start.x, y: start.y }];
    // PDFium marks no end of line after a hyphen, nor always before a header.
    const lines: Line[] = [];
    for (const word of words) {
      const [line, place] = [lines.at(-1), placeOf(word)];
      if (line && isLevel(line, place)) line.words.push(word);
      else lines.push({ words: [word], x: place.x, y: place.y });
    }
    return lines;
  });
}

export function readWords(document: number, number: number): PageWords {
  const read = withReadablePage(document, number, (page): PageWords => {
    const quarterTurns = pdfium.FPDFPage_GetRotation(page);
    return withTurns(page, 0, () => {
      const size = { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
      const lines = withPageText(page, (text) => linesOf(text, number));
      if (lines.length > 0) return { number, quarterTurns, ...size, lines };
      const fingerprint = createHash("sha256")
        .update(pixelsWithFields(document, page, FINGERPRINT_PIXELS).rgba)
        .digest("hex");
      return { number, quarterTurns, ...size, lines, fingerprint };
    });
  });
  return read ?? { number, quarterTurns: 0, width: 0, height: 0, lines: [], fingerprint: DAMAGED };
}

/** The text as `readWords` counted it, with boxes on the page as it is shown. */
export function withCountedText<Result>(document: number, number: number, use: (text: PageText) => Result): Result {
  return withPage(document, number, (page) => {
    const own = pdfium.FPDFPage_GetRotation(page);
    return withTurns(page, 0, () => withPageText(page, (text) => withTurns(page, own, () => use(text))));
  });
}

export function wordsOf(lines: Line[]): Word[] {
  return lines.flatMap(({ words }) => words);
}

export function textOf(words: Word[]): string {
  const isJoined = (word: Word, previous: Word | undefined): boolean =>
    !previous || (previous.page === word.page && previous.end === word.start);
  return words.map((word, index) => (isJoined(word, words[index - 1]) ? word.text : ` ${word.text}`)).join("");
}
