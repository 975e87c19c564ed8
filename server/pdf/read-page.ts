import { boxBetween, gapBetween, rightOf, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { isSameColour } from "./colour.ts";
import type { PageContent, Run, TextStyle } from "./content.ts";
import { readObjects, type TextObject } from "./page-objects.ts";
import { pdfium, scratch, scratchDouble, withPage } from "./pdfium.ts";

const SPACES = " \t\r\n\u00a0\u202f\u3000";
/** PDFium's mark for a hyphen at the end of a line. */
const LINE_END_HYPHEN = 0x02;
/** In ems: the widest gap inside a word, and inside a run. */
const WORD_GAP = 0.7;
const RUN_GAP = 1;

/** In ems: how far back text may start and still go on from what is before it, by kerning or as an accent. */
const STEP_BACK = { letter: 0.35, mark: 1.5 };
const WIDEST_MARK = 0.7;
/** Characters that are never drawn over their neighbours. */
const PLAIN = /[0-9A-Za-z.,$€£%]/;

/** A run that is being put together. */
interface OpenRun {
  run: Run;
  afterSpace: boolean;
}

export function withTextPage<Result>(page: number, use: (textPage: number) => Result): Result {
  const textPage = pdfium.FPDFText_LoadPage(page);
  try {
    return use(textPage);
  } finally {
    pdfium.FPDFText_ClosePage(textPage);
  }
}

export function characterAt(textPage: number, index: number): string {
  const code = pdfium.FPDFText_GetUnicode(textPage, index);
  return code === LINE_END_HYPHEN ? "-" : String.fromCodePoint(code || 0xfffd);
}

export function characterBox(textPage: number, index: number, pageHeight: number): Box {
  pdfium.FPDFText_GetCharBox(textPage, index, scratch, scratch + 8, scratch + 16, scratch + 24);
  return boxBetween(scratchDouble(0), pageHeight - scratchDouble(3), scratchDouble(1), pageHeight - scratchDouble(2));
}

/** Whether text goes on from what was painted before it: close to it, on its line, and not back over it. */
function continues(before: TextObject, next: TextObject, isPlain: (text: TextObject) => boolean): boolean {
  const em = Math.max(before.style.size, next.style.size);
  if (before.style.isUpright !== next.style.isUpright || gapBetween(before.box, next.box) > RUN_GAP * em) return false;
  if (!next.style.isUpright) return true;
  const rise = Math.abs(before.baseline - next.baseline);
  // An accent or a vowel sign is painted back over its letter, and so is a raised letter in a logo.
  const mayBeMark = (text: TextObject): boolean =>
    text.box.width < WIDEST_MARK * em && (rise > 0.1 * em || !isPlain(text));
  const stepBack = STEP_BACK[mayBeMark(before) || mayBeMark(next) ? "mark" : "letter"] * em;
  return rise < 0.5 * em && next.box.x > rightOf(before.box) - stepBack;
}

function looksAlike(a: TextStyle, b: TextStyle): boolean {
  return a.size === b.size && a.alpha === b.alpha && a.clip?.x === b.clip?.x && isSameColour(a.colour, b.colour);
}

function addCharacter(open: OpenRun, { style, baseline }: TextObject, text: string, box: Box): void {
  const { run } = open;
  const last = run.words.at(-1);
  const isApart = open.afterSpace || (last !== undefined && gapBetween(last.box, box) > WORD_GAP * style.size);
  if (last && !isApart && looksAlike(last, style)) {
    last.text += text;
    last.box = union(last.box, box);
  } else {
    // Spelled out, because spreading is several times slower and this runs for every word.
    const { colour, alpha, order, clip, size, zoom, isUpright } = style;
    run.words.push({ colour, alpha, order, clip, size, zoom, isUpright, text, box, baseline, run });
  }
  run.text += last && isApart ? ` ${text}` : text;
  open.afterSpace = false;
}

/** Paint order says which glyphs belong together, even where two texts overlap. PDFium says how they read. */
function readRuns(textPage: number, texts: TextObject[], pageHeight: number): Run[] {
  const characters = Array.from({ length: pdfium.FPDFText_CountChars(textPage) }, (_, index) => ({
    handle: pdfium.FPDFText_GetTextObject(textPage, index),
    character: characterAt(textPage, index),
  }));
  const plain = new Set<number>();
  for (const { handle, character } of characters) if (!plain.has(handle) && PLAIN.test(character)) plain.add(handle);
  const isPlain = ({ handle }: TextObject): boolean => plain.has(handle);

  const runs: Run[] = [];
  const byHandle = new Map<number, [TextObject, OpenRun]>();
  let previous: [TextObject, OpenRun] | undefined;
  for (const text of texts) {
    let open = previous && continues(previous[0], text, isPlain) ? previous[1] : undefined;
    if (!open) {
      open = { run: { text: "", box: text.box, words: [] }, afterSpace: false };
      runs.push(open.run);
    }
    previous = [text, open];
    byHandle.set(text.handle, previous);
  }

  for (const [index, { handle, character }] of characters.entries()) {
    const [text, open] = byHandle.get(handle) ?? [];
    if (!text || !open) continue;
    if (SPACES.includes(character)) open.afterSpace ||= pdfium.FPDFText_IsGenerated(textPage, index) !== 1;
    else addCharacter(open, text, character, characterBox(textPage, index, pageHeight));
  }
  const filled = runs.filter(({ words }) => words.length > 0);
  for (const run of filled) run.box = run.words.map(({ box }) => box).reduce(union);
  return filled;
}

export function readPage(document: number, number: number): PageContent {
  return withPage(document, number, (page) => {
    const [width, height] = [pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)];
    const { shapes, texts } = readObjects(page);
    const runs = withTextPage(page, (textPage) => readRuns(textPage, texts, height));
    return { number, width, height, shapes, runs, words: runs.flatMap(({ words }) => words) };
  });
}
