// Compares two PDFs, within a time and a size of result. It runs in a worker.
import { GalleyError } from "../../shared/errors.ts";
import type { Annotation, FormField } from "../../shared/marks.ts";
import type { Comparison, Difference, Side } from "../../shared/tools/history.ts";
import { plural } from "../../shared/wording.ts";
import { pdfium, withDocument, withOwnDocument } from "../pdf/pdfium.ts";
import type { PdfAccess, PdfSource } from "../pdf/source.ts";
import { listAnnotations, listFields } from "../workers/marks.ts";
import { imageChanges, imagesOn, isLaidOutAlike, lookChange } from "./looks.ts";
import { annotationChanges, fieldChanges } from "./mark-changes.ts";
import { pageChanges } from "./page-changes.ts";
import { type Both, type Pairing, pairPages } from "./pair-pages.ts";
import { type PageWords, readWords } from "./read-words.ts";
import { markRunningLines } from "./running-lines.ts";
import { textChanges } from "./text-changes.ts";
import { wordChanges } from "./word-changes.ts";

const TIME_MS = 25_000;
/** The share of the time by which each step has to be done. */
const SHARES = { reading: 0.6, locating: 0.8, looking: 1 };
const MAX_WORDS = 2_000_000;
const MAX_DIFFERENCES = 500;
const MAX_RESULT_CHARACTERS = 130_000;
const MAX_TEXT_CHARACTERS = 240;
const MAX_MARKS = 200;

type Clock = (step: keyof typeof SHARES) => () => boolean;

interface Marks {
  annotations: Annotation[];
  fields: FormField[];
}

export interface CompareRequest extends Both<PdfSource> {
  /** Each PDF is opened with the first that fits it. */
  passwords: (string | undefined)[];
  /** Known to differ only in marks and in the arrangement of pages, so that no page need be drawn. */
  hasSamePrint?: boolean;
  timeMs?: number;
  /** Shared with the caller, who sets its one number to end the comparison at the next page. */
  stop?: Int32Array;
}

function each<From, To>({ before, after }: Both<From>, map: (item: From, side: keyof Both<From>) => To): Both<To> {
  return { before: map(before, "before"), after: map(after, "after") };
}

/** Both revisions are read in step, so that stopping short leaves the same stretch of each. */
function readPages(documents: Both<number>, counts: Both<number>, hasTime: () => boolean): Both<PageWords[]> {
  const pages: Both<PageWords[]> = { before: [], after: [] };
  let words = 0;
  for (let number = 1; number <= Math.max(counts.before, counts.after); number++) {
    if (number > 1 && (words > MAX_WORDS || !hasTime())) break;
    each(documents, (document, side) => {
      if (number > counts[side]) return;
      const page = readWords(document, number);
      for (const line of page.lines) words += line.words.length;
      pages[side].push(page);
    });
  }
  return pages;
}

/** Fields and annotations come and go with their pages, which are listed themselves. */
function markChanges(marks: Both<Marks>, pages: Both<PageWords[]>, { pairs, gaps }: Pairing): Difference[] {
  const alone = new Set(gaps.flatMap(({ before, after }) => (before[0] && after[0] ? [] : [...before, ...after])));
  const counts =
    (side: keyof Both<Marks>) =>
    ({ page }: { page: number }): boolean => {
      const read = pages[side][page - 1];
      return read !== undefined && !alone.has(read);
    };
  const annotations = each(marks, (all, side) => all.annotations.filter(counts(side)));
  const fields = each(marks, (all, side) => all.fields.filter(({ widgets }) => widgets.some(counts(side))));
  return [...annotationChanges(annotations, pairs), ...fieldChanges(fields, pairs)];
}

interface Looks {
  differences: Difference[];
  hasReflowed: boolean;
  /** The first page that there was no time for. */
  stoppedAt?: number;
}

function compareLooks(documents: Both<number>, pairing: Pairing, listed: Difference[], hasTime: () => boolean): Looks {
  const explained = listed.filter(({ subject }) => subject !== "page");
  const rest = { before: new Set<PageWords>(), after: new Set<PageWords>() };
  for (const gap of pairing.gaps.filter(({ before, after }) => before[0] && after[0])) {
    each(rest, (pages, side) => gap[side].map((page) => pages.add(page)));
  }
  const differences: Difference[] = [];
  for (const pair of pairing.pairs) {
    if (!hasTime()) return { differences, hasReflowed: false, stoppedAt: pair.after.number };
    const marksOf = (difference: Difference): Side["marks"] => [
      ...difference.before.marks.filter(({ page }) => page === pair.before.number),
      ...difference.after.marks.filter(({ page }) => page === pair.after.number),
    ];
    const here = explained.filter((difference) => marksOf(difference).length > 0);
    // Changed words push their neighbours along the line.
    const hasNewWords = here.some(({ subject }) => subject === "text") || rest.after.has(pair.after);
    const canOverlay = isLaidOutAlike(pair) && (!hasNewWords || pair.before.fingerprint || pair.after.fingerprint);
    each(rest, (pages, side) => (canOverlay ? pages.delete(pair[side]) : pages.add(pair[side])));
    const boxes = here.flatMap(marksOf).map(({ box }) => box);
    const difference = canOverlay && lookChange(documents, pair, boxes);
    if (difference) differences.push(difference);
  }
  const images = each(rest, (pages, side) =>
    [...pages].flatMap((page) => (hasTime() ? imagesOn(documents[side], page) : [])),
  );
  const hasReflowed = rest.after.size > 0;
  if (!hasTime()) return { differences, hasReflowed, stoppedAt: [...rest.after][0]?.number };
  return { differences: [...differences, ...imageChanges(images.before, images.after)], hasReflowed };
}

function shortened(text: string | undefined): string | undefined {
  return text && text.length > MAX_TEXT_CHARACTERS ? `${text.slice(0, MAX_TEXT_CHARACTERS).toWellFormed()}…` : text;
}

/** In reading order, and no more than a result can hold. */
function withinLimits(differences: Difference[], counts: Both<number>): Difference[] {
  const topOf = ({ after, before }: Difference): number => (after.marks[0] ?? before.marks[0])?.box.y ?? 0;
  let characters = 0;
  return differences
    .toSorted((a, b) => a.after.page - b.after.page || topOf(a) - topOf(b))
    .slice(0, MAX_DIFFERENCES)
    .map((difference) => ({
      ...difference,
      name: shortened(difference.name),
      ...each(difference, ({ page, text, marks }, side) => ({
        page: Math.min(page, counts[side]),
        text: shortened(text),
        marks: marks.slice(0, MAX_MARKS),
      })),
    }))
    .filter((difference) => {
      characters += JSON.stringify(difference).length;
      return characters <= MAX_RESULT_CHARACTERS;
    });
}

function compareDocuments(
  documents: Both<number>,
  marks: Both<Marks>,
  hasTimeFor: Clock,
  hasSamePrint: boolean,
): Comparison {
  const counts = each(documents, (document) => pdfium.FPDF_GetPageCount(document));
  const pages = readPages(documents, counts, hasTimeFor("reading"));
  const isCut = pages.before.length < counts.before || pages.after.length < counts.after;
  markRunningLines([pages.before, pages.after]);
  const pairing = pairPages(pages.before, pages.after);

  // What only one side has at the cut is most likely on the other side's next page.
  const reachesCut = (ends: Both<unknown>, lasts: Both<unknown>): boolean =>
    isCut && (ends.before === undefined ? ends.after === lasts.after : !ends.after && ends.before === lasts.before);
  const lastPages = each(pages, (all) => all.at(-1));
  pairing.gaps = pairing.gaps.filter(
    (gap) =>
      !reachesCut(
        each(gap, (all) => all.at(-1)),
        lastPages,
      ),
  );
  const lastPageNumbers = each(pages, (all) => all.length);
  const words = wordChanges(pairing.gaps, pages.before, pages.after).filter(
    (change, index, all) =>
      index < all.length - 1 ||
      !reachesCut(
        each(change, (side) => side.words.at(-1)?.page),
        lastPageNumbers,
      ),
  );

  const limits = { maxCount: MAX_DIFFERENCES + 1, hasTime: hasTimeFor("locating") };
  const listed = [
    ...pageChanges(pairing),
    ...markChanges(marks, pages, pairing),
    ...textChanges(words, documents, limits),
  ];
  const looks: Looks = hasSamePrint
    ? { differences: [], hasReflowed: false }
    : compareLooks(documents, pairing, listed, hasTimeFor("looking"));
  const all = [...listed, ...looks.differences];
  const differences = withinLimits(all, counts);
  const shortfalls = [
    isCut && `Pages after page ${Math.max(pages.before.length, pages.after.length)} were not compared.`,
    looks.stoppedAt && `From page ${looks.stoppedAt} on, pictures and colours were not compared.`,
    differences.length < all.length && `There are more changes than these ${differences.length}.`,
  ].filter((note) => typeof note === "string");
  const remarks = [
    looks.hasReflowed && all.length === 0 && "The words are the same, but they are laid out differently.",
    counts.before !== counts.after && `It had ${plural(counts.before, "page")} and now has ${counts.after}.`,
  ].filter((note) => note !== false);
  return {
    differences,
    notes: [...remarks, ...shortfalls],
    is_complete: shortfalls.length === 0,
  };
}

async function unlock(pdf: PdfSource, [password, ...others]: CompareRequest["passwords"]): Promise<PdfAccess & Marks> {
  try {
    const length = withDocument(pdf, (document) => pdfium.FPDF_GetPageCount(document), password);
    const request = { pdf, password, pages: Array.from({ length }, (_, index) => index + 1) };
    return { pdf, password, annotations: listAnnotations(request), fields: await listFields(request) };
  } catch (error) {
    if (error instanceof GalleyError && error.code === "password" && others.length > 0) return unlock(pdf, others);
    throw error;
  }
}

export async function comparePdfs({
  passwords,
  hasSamePrint = false,
  timeMs = TIME_MS,
  stop,
  ...pdfs
}: CompareRequest): Promise<Comparison> {
  const start = performance.now();
  const assertWanted = (): void => {
    if (stop && Atomics.load(stop, 0)) throw new GalleyError("cancelled", "The comparison was cancelled.");
  };
  const hasTimeFor: Clock = (step) => () => {
    assertWanted();
    return performance.now() - start < SHARES[step] * timeMs;
  };
  assertWanted();
  const [before, after] = [await unlock(pdfs.before, passwords), await unlock(pdfs.after, passwords)];
  // Pages are turned while they are read, so the documents are not the shared ones.
  const compareWith = (old: number): Comparison =>
    withOwnDocument(
      after.pdf,
      (fresh) => compareDocuments({ before: old, after: fresh }, { before, after }, hasTimeFor, hasSamePrint),
      after.password,
    );
  return withOwnDocument(before.pdf, compareWith, before.password);
}
