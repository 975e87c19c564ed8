// A page as lines of words. It is read unrotated, so that turning a page changes neither its words nor their order.
import { createHash } from "node:crypto";
import type { Size } from "../../shared/paper.ts";
import { pixelsOf } from "../pdf/draw.ts";
import { type PageText, type Span, withPageText } from "../pdf/page-text.ts";
import { pdfium, withPage, withReadablePage } from "../pdf/pdfium.ts";

/** These are written without spaces, so each character counts as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}、。，]/u;
const FINGERPRINT_PIXELS = 400;
/** The fingerprint of a page that cannot be opened. */
export const DAMAGED = "damaged";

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

function linesOf({ characters, boxesOf }: PageText, page: number): Line[] {
  const lines: Word[][] = [[]];
  let open: Word | undefined;
  for (const [index, character] of characters.entries()) {
    if (character === "\n") lines.push([]);
    if (character === "") continue;
    const standsAlone = character > "\u0dff" && UNSPACED.test(character);
    if (standsAlone || !character.trim()) open = undefined;
    if (!character.trim()) continue;
    if (!open) {
      open = { page, text: "", key: "", start: index, end: index };
      lines.at(-1)?.push(open);
    }
    open.text += character;
    open.end = index + 1;
    if (standsAlone) open = undefined;
  }
  return lines.flatMap((words) => {
    const [first] = words;
    if (!first) return [];
    // A ligature is its letters; a raised or lowered digit stays what it is.
    for (const word of words) word.key = word.text.replace(/[\ufb00-\ufb06]/g, (letters) => letters.normalize("NFKC"));
    const [{ x = 0, y = 0 } = {}] = boxesOf({ start: first.start, end: first.start + 1 });
    return [{ words, x, y }];
  });
}

export function readWords(document: number, number: number): PageWords {
  const read = withReadablePage(document, number, (page): PageWords => {
    const quarterTurns = pdfium.FPDFPage_GetRotation(page);
    return withTurns(page, 0, () => {
      const size = { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
      const lines = withPageText(page, (text) => linesOf(text, number));
      if (lines.length > 0) return { number, quarterTurns, ...size, lines };
      const fingerprint = createHash("sha256").update(pixelsOf(page, FINGERPRINT_PIXELS).rgba).digest("hex");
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
