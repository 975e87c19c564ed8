// What print/ saw in the live document. The checks set it against the pages as printed.
import type { Box } from "../../shared/findings.ts";
import type { Side } from "../../shared/paper.ts";

/** A box in CSS pixels from the corner of an anchored element or, in a header or footer, from a sheet's corner. */
export type Place = Box & ({ anchor: string } | { sheet: number });

export interface Spot {
  place: Place | undefined;
  text: string;
}

/** Text that a box or the page hides. */
export interface CutText extends Spot {
  /** A short selector of the box, or the edge of the page. */
  by: { box: string; ellipsis: boolean; isDrawing: boolean } | Side;
}

export interface Heading extends Spot {
  /** Whether content of its own follows it. A subtitle at the end of a cover has none. */
  introducesContent: boolean;
}

export interface SplittableRow extends Spot {
  isTallerThanPage: boolean;
}

export interface MissingGlyph extends Spot {
  /** Or the name of an icon, which its font would have drawn as one character. */
  character: string;
  isIconName?: boolean;
}

export interface BrokenImage extends Spot {
  url: string;
}

/** Faults that show in a header or footer just as in the body. */
export interface Defects {
  cutTexts: CutText[];
  missingGlyphs: MissingGlyph[];
  brokenImages: BrokenImage[];
  /** Their families. */
  failedFonts: string[];
}

export function mergeDefects(all: Defects[]): Defects {
  return {
    cutTexts: all.flatMap(({ cutTexts }) => cutTexts),
    missingGlyphs: all.flatMap(({ missingGlyphs }) => missingGlyphs),
    brokenImages: all.flatMap(({ brokenImages }) => brokenImages),
    failedFonts: [...new Set(all.flatMap(({ failedFonts }) => failedFonts))],
  };
}

/** What repeats on every page. */
export interface Furniture {
  /** Of elements with `position: fixed`, in CSS pixels from the content area's corner. */
  boxes: Box[];
  text: string;
  /** Whether Galley added one. */
  hasWatermark: boolean;
  /** Whether the document or its pages have one. If not, what fills a page is content. */
  hasBackground: boolean;
}

export interface UnsupportedCss {
  /** As the author wrote it. */
  text: string;
  feature: string;
}

export interface DomObservations extends Defects {
  /** Whether it needs more than one page. */
  isLong: boolean;
  headings: Heading[];
  splittableRows: SplittableRow[];
  furniture: Furniture;
  /** The first content after the last forced page break. */
  afterLastBreak: Place | undefined;
  emptyCanvases: Spot[];
  unsupportedCss: UnsupportedCss[];
  /** What looks like a placeholder is meant where it is code. */
  codeText: string;
  /** A gradient or a tiled image reads as white in the PDF, so white shapes then need a closer look. */
  hasPatterns: boolean;
}

export interface FailedRequest {
  url: string;
  type: string;
  reason: string;
}

/** Content that is wider than the page's content area. */
export interface Overflow {
  /** CSS pixels. */
  contentWidth: number;
  areaWidth: number;
  /** False where the content grows with the page, so that no page is wide enough. */
  isRigid: boolean;
  /** The element that reaches furthest to the side. */
  widest: Spot & { selector: string };
}

export interface Observations extends DomObservations {
  overflow: Overflow | undefined;
  failedRequests: FailedRequest[];
  scriptErrors: string[];
}
