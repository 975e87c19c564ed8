// What the controls show and ask for. Pure.
import type { AppliedFormat, FormatChange } from "../../shared/format.ts";
import { fromMm, toMm } from "../../shared/lengths.ts";
import { mapSides, PAPER_SIZES, presetOf, type Sides, type Size } from "../../shared/paper.ts";

export const PAPER_NAMES = {
  a4: "A4",
  letter: "Letter",
  legal: "Legal",
  a3: "A3",
  a5: "A5",
  square: "Square",
} as const;
export type Paper = keyof typeof PAPER_NAMES;

/** A format in millimetres. */
export interface PageSetup {
  size: Size;
  margins: Sides<number>;
  scale: number;
}

/** Both changes as one; the later wins. The paper's three fields are replaced together. */
export function mergeChanges(earlier: FormatChange | undefined, later: FormatChange | undefined): FormatChange {
  const { preset: _preset, width: _width, height: _height, ...withoutPaper } = earlier ?? {};
  const merged = { ...(later?.preset ? withoutPaper : earlier), ...later };
  if (earlier?.margins && later?.margins) merged.margins = { ...earlier.margins, ...later.margins };
  return merged;
}

export function setupAfter(format: AppliedFormat, change: FormatChange): PageSetup {
  const size =
    change.preset && change.preset !== "custom"
      ? PAPER_SIZES[change.preset]
      : { width: toMm(change.width ?? format.width), height: toMm(change.height ?? format.height) };
  return {
    size,
    margins: mapSides((side) => toMm(change.margins?.[side] ?? format.margins[side])),
    scale: change.scale ?? format.scale,
  };
}

export function isLandscape({ width, height }: Size): boolean {
  return width > height;
}

export function turned({ width, height }: Size): Size {
  return { width: height, height: width };
}

/** The paper of this size, whichever way it is turned. */
export function paperOf(size: Size): Paper | undefined {
  const preset = presetOf(size);
  return preset === "custom" ? undefined : (preset.replace("-landscape", "") as Paper);
}

export function describePaper(size: Size): string {
  const paper = paperOf(size);
  if (!paper) return `${Math.round(size.width)} × ${Math.round(size.height)} mm`;
  return isLandscape(size) ? `${PAPER_NAMES[paper]} landscape` : PAPER_NAMES[paper];
}

export function changeToSize(size: Size): FormatChange {
  const preset = presetOf(size);
  return preset === "custom" ? { preset, width: fromMm(size.width), height: fromMm(size.height) } : { preset };
}

/** Keeps the orientation. */
export function changeToPaper(paper: Paper, current: Size): FormatChange {
  return changeToSize(isLandscape(current) ? turned(PAPER_SIZES[paper]) : PAPER_SIZES[paper]);
}
