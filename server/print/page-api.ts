// What the code in page/ offers. It runs in Chromium, so only these plain types cross between the two.
import type { Style } from "../../shared/format.ts";
import type { Sides, Size } from "../../shared/paper.ts";
import type { Defects, DomObservations, Overflow } from "../check/observations.ts";

/** Marks the style element that Galley puts ahead of the document's own. */
export const OWN_STYLE_ATTRIBUTE = "data-galley";

/** Millimetres, or a share of the sheet. */
export type AuthorMargins = Sides<number | { percent: number } | undefined>;

/** What the document's own `@page` rules ask for. */
export interface AuthorPage {
  size: string | undefined;
  margins: AuthorMargins;
  firstMargins: AuthorMargins;
}

/** What the caller adds to the document or changes in it. */
export interface Dressing {
  style: Style;
  title?: string | undefined;
  /** For a document that has no title and is given none. */
  fallbackTitle: string;
  language?: string | undefined;
  watermark?: string | undefined;
  toc?: boolean | undefined;
  bookmarks?: boolean | undefined;
  header?: string | undefined;
  footer?: string | undefined;
}

export interface OutlineEntry {
  title: string;
  level: number;
  anchor: string;
}

export interface DocumentFacts {
  title: string;
  language: string;
  page: AuthorPage;
  /** Empty unless bookmarks are wanted. */
  outline: OutlineEntry[];
  /** The anchors whose page numbers the document prints. */
  referencedAnchors: string[];
  carriesSubtotals: boolean;
  hasSheetGradient: boolean;
  /** A format field whose value is not valid CSS. */
  invalidField: keyof Style | undefined;
}

/** Chromium has no tags for these roles. It does pass a language on, so an ending of that carries them to the PDF. */
export const ROLE_HINTS = { TOC: "-x-galley-toc", Formula: "-x-galley-math" } as const;

export interface Tagging {
  /** What only the author can supply, each with its fix. */
  lacks: string[];
  /** Each link's text, by its URL or its `#anchor`. */
  linkNames: [target: string, name: string][];
}

export const BAND_NAMES = ["header", "footer"] as const;
export type BandName = (typeof BAND_NAMES)[number];

/** The height of a header or footer by its page's position, in CSS pixels. */
export type BandHeights = Record<"only" | "first" | "middle" | "last", number>;

/** One page's header and footer, in CSS pixels. */
export interface Sheet extends Size {
  margins: Sides<number>;
  /** Where the footer starts, if it follows the content. */
  footerTop: number | undefined;
}

/** Text in any script, set in a box of this size in points. */
export interface Lettering {
  text: string;
  width: number;
  height: number;
  font: "sans-serif" | "serif" | "monospace";
  isBold?: boolean;
  /** In points. With `shrinks`, the largest size to try. */
  size: number;
  /** Gets smaller until it fits. */
  shrinks?: boolean;
  /** Red, green and blue, from 0 to 1. */
  color: [number, number, number];
  /** "start" follows the text's own direction. */
  align: "start" | "center" | "right";
  /** Wraps and starts at the top. Otherwise it is one line, centred from top to bottom. */
  wraps?: boolean;
  /** One character to each of so many equal cells. */
  cells?: number;
  /** What a refusal calls it, such as `the field "Name"`. */
  label?: string;
  /** The text was in the file already, so a fault in it is only a note. */
  isIncidental?: boolean;
}

/** Chromium puts baselines on whole pixels, so letterings are set large and scaled down. */
export const LETTERING_PIXELS_PER_POINT = 4;
export const SMALLEST_LETTERING_SIZE = 4;

/** How a lettering came out. Its size is that of the text itself, in points. */
export interface Setting extends Size {
  fontSize: number;
  fits: boolean;
  /** The characters for which the machine has no font. */
  missing: string[];
}

export interface PageApi {
  /** Fills an empty document with one page for each lettering. */
  setLetterings(letterings: Lettering[]): Setting[];
  /** Waits until the fonts and images that the layout needs are ready. Gives its size in CSS pixels. */
  settle(): Promise<Size>;
  /** Waits for a painted frame, then ends every CSS animation. Needs scripts on. */
  paint(): Promise<void>;
  announcePrint(): void;
  /** Readies a loaded document for print. `stylesheets` has the text of the sheets that the page may not read. */
  prepare(dressing: Dressing, stylesheets: Record<string, string>): DocumentFacts;
  /** The texts that have a character for which the machine has no font. */
  withoutGlyphs(texts: string[]): string[];
  /** The most common and the smallest font size, in CSS pixels. */
  readFontSizes(): { usual: number; smallest: number };
  /** Puts a sample of each header and footer in the document, so that their assets load. */
  addSampleBands(margins: Sides<number>): void;
  /** Measures the samples and removes them. */
  measureSampleBands(): Record<BandName, BandHeights>;
  /** Sets the page rules, and keeps room after the content for a taller last footer. Gives that room's anchor. */
  setPage(rules: string, endRoom: number): string | undefined;
  findWidest(): Overflow["widest"];
  /** Applies the defaults for page breaks that depend on the layout, then looks for faults. */
  arrangeAndObserve(): DomObservations;
  /** The same, but only if nothing is loading and the document is neither too wide nor taller than this. */
  observeIfSettled(maxHeight: number): DomObservations | undefined;
  /** Keeps room for carried subtotals on every page. Gives the anchors of the rows that they follow. */
  reserveCarries(): string[];
  placeCarries(pages: Record<string, number | undefined>): void;
  setPageNumbers(pages: Record<string, number | undefined>): void;
  /** Makes `counter(pages)` print this number. */
  setPageCount(count: number): void;
  /** Readies the document for a tagged print, unless it lacks something. */
  readyForTags(): Tagging;
  /** Replaces the body with one sheet of header and footer for each page. */
  showSheets(sheets: Sheet[], paper: Size): void;
  placeAndObserveBands(sheets: Sheet[]): Defects;
}
