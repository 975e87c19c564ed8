import { GalleyError } from "../../shared/errors.ts";
import type { AppliedFormat } from "../../shared/format.ts";
import { fromMm, pointsToMm, toMm } from "../../shared/lengths.ts";
import { LIMITS } from "../../shared/limits.ts";
import {
  DEFAULT_MARGINS_MM,
  mapSides,
  PAPER_SIZES,
  presetOf,
  SIDES,
  type Side,
  type Sides,
  type Size,
} from "../../shared/paper.ts";
import type { Geometry } from "../check/evidence.ts";
import type { PageChoice } from "./job.ts";
import type { AuthorMargins, AuthorPage } from "./page-api.ts";

/** An ordinary page's geometry, in millimetres. */
export interface PageLayout {
  paper: Size;
  margins: Sides<number>;
  /** A cover page may have margins of its own. */
  firstMargins: Sides<number>;
  /** The sides whose margin beats the document's `@page` rules. */
  forced: Sides<boolean>;
  /** The room that is kept inside the margins for the header and the footer. */
  reserved: Record<"first" | "other", Sides<number>>;
  scale: number;
}

const CSS_PAPERS: Readonly<Record<string, Size>> = {
  ...PAPER_SIZES,
  b5: { width: 176, height: 250 },
  b4: { width: 250, height: 353 },
  "jis-b5": { width: 182, height: 257 },
  "jis-b4": { width: 257, height: 364 },
  ledger: { width: 279.4, height: 431.8 },
};

function parseCssSize(size = ""): Size {
  const words = size.toLowerCase().split(" ");
  const [width, height] = words.map(toMm).filter((mm) => mm > 0);
  if (width) return { width, height: height ?? width };
  const named = CSS_PAPERS[words[0] ?? ""] ?? PAPER_SIZES.a4;
  return words.includes("landscape") ? { width: named.height, height: named.width } : named;
}

/** From each edge of the sheet to the body. */
export function insetsOf(layout: PageLayout, page: "first" | "other" = "other"): Sides<number> {
  return mapSides(
    (side) => (page === "first" ? layout.firstMargins : layout.margins)[side] + layout.reserved[page][side],
  );
}

export function contentArea(layout: PageLayout, page: "first" | "other" = "other"): Size {
  const { top, right, bottom, left } = insetsOf(layout, page);
  return { width: layout.paper.width - left - right, height: layout.paper.height - top - bottom };
}

export function geometryOf(layout: PageLayout): Geometry {
  const { paper: paperMm, margins: marginsMm, scale } = layout;
  return { paperMm, marginsMm, scale, insetsMm: insetsOf(layout), firstPageInsetsMm: insetsOf(layout, "first") };
}

/** For each field the choice wins, then the document's `@page`, then the default. */
export function resolveLayout(choice: PageChoice, author?: AuthorPage): PageLayout {
  const paper = choice.paperMm ?? parseCssSize(author?.size);
  const resolve = (authorMargins: AuthorMargins | undefined): Sides<number> =>
    mapSides((side) => {
      const chosen = choice.margins[side];
      if (chosen !== undefined) return toMm(chosen);
      const across = side === "top" || side === "bottom" ? paper.height : paper.width;
      const own = authorMargins?.[side];
      if (own !== undefined) return typeof own === "number" ? own : (own.percent * across) / 100;
      // The defaults would swallow a label or a card.
      return Math.min(DEFAULT_MARGINS_MM[side], across / 6);
    });
  const none = mapSides(() => 0);
  return {
    paper,
    margins: resolve(author?.margins),
    firstMargins: resolve(author?.firstMargins),
    forced: mapSides((side) => choice.margins[side] !== undefined),
    reserved: { first: none, other: none },
    scale: choice.scale ?? 1,
  };
}

export function assertRoomForContent(layout: PageLayout): void {
  const area = contentArea(layout);
  for (const [extent, first, second] of [
    ["width", "left", "right"],
    ["height", "top", "bottom"],
  ] as const) {
    if (area[extent] >= LIMITS.minContentMm) continue;
    const margins = `${first} (${fromMm(layout.margins[first])}) and ${second} (${fromMm(layout.margins[second])})`;
    const room = `leave less than ${LIMITS.minContentMm}mm of the paper's ${extent} (${fromMm(layout.paper[extent])})`;
    throw new GalleyError("invalid_input", `format.margins: ${margins} ${room}. Use smaller margins or larger paper.`);
  }
}

/** Chromium places a page's background by the document's box, so percentages would miss the sheet. */
export function sheetGradientRules({ paper, margins, firstMargins }: PageLayout): string {
  // A millimetre over each edge, so that rounding shows nothing of the next tile.
  const position = ({ left, top }: Sides<number>): string => `background-position: ${-left - 1}mm ${-top - 1}mm`;
  const size = `background-size: ${paper.width + 2}mm ${paper.height + 2}mm`;
  return `@page { ${size}; ${position(margins)} } @page :first { ${position(firstMargins)} }`;
}

/** Forces only what was chosen, so that a cover page otherwise keeps its own margins. */
export function pageRules(choice: PageChoice, { paper, margins, firstMargins, forced, reserved }: PageLayout): string {
  const force = (declarations: string[]): string[] => declarations.map((declaration) => `${declaration} !important`);
  const forceSide = (side: Side, margin: number, padding: number): string[] => {
    const extent = side === "top" || side === "bottom" ? "height" : "width";
    return force([
      `margin-${side}: ${margin}mm`,
      `padding-${side}: ${padding}mm`,
      `border-${side}-width: 0`,
      `${extent}: auto`,
    ]);
  };
  const size = `size: ${paper.width}mm ${paper.height}mm`;
  const all = [
    ...(choice.paperMm ? force([size, "page-orientation: upright", "width: auto", "height: auto"]) : [size]),
    ...SIDES.flatMap((side) =>
      forced[side] ? forceSide(side, margins[side], reserved.other[side]) : `margin-${side}: ${margins[side]}mm`,
    ),
  ];
  const first = SIDES.flatMap((side) =>
    forced[side] ? forceSide(side, firstMargins[side], reserved.first[side]) : [],
  );
  return `@page { ${all.join("; ")} } @page :first { ${first.join("; ")} }`;
}

/** The paper is read from the finished PDF, in case the document's named pages chose another. */
export function appliedFormat(choice: PageChoice, layout: PageLayout, pageSizes: Size[]): AppliedFormat {
  const printed = pageSizes.map(({ width, height }) => ({ width: pointsToMm(width), height: pointsToMm(height) }));
  const asPlanned = printed.some(
    ({ width, height }) => Math.abs(width - layout.paper.width) < 1 && Math.abs(height - layout.paper.height) < 1,
  );
  const measured = asPlanned ? layout.paper : (printed[0] ?? layout.paper);
  const preset = presetOf(measured);
  const paper = preset === "custom" ? measured : PAPER_SIZES[preset];
  return {
    preset,
    width: fromMm(paper.width),
    height: fromMm(paper.height),
    margins: mapSides((side) => choice.margins[side] ?? fromMm(layout.margins[side])),
    scale: layout.scale,
    ...(choice.fitPages && { fit_pages: choice.fitPages }),
  };
}
