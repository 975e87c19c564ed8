export interface Size {
  width: number;
  height: number;
}

export const SIDES = ["top", "right", "bottom", "left"] as const;
export type Side = (typeof SIDES)[number];
export type Sides<Value> = Record<Side, Value>;

export function mapSides<Value>(valueFor: (side: Side) => Value): Sides<Value> {
  return { top: valueFor("top"), right: valueFor("right"), bottom: valueFor("bottom"), left: valueFor("left") };
}

/** Paper sizes in millimetres. */
export const PAPER_SIZES = {
  a4: { width: 210, height: 297 },
  "a4-landscape": { width: 297, height: 210 },
  letter: { width: 215.9, height: 279.4 },
  "letter-landscape": { width: 279.4, height: 215.9 },
  legal: { width: 215.9, height: 355.6 },
  "legal-landscape": { width: 355.6, height: 215.9 },
  a3: { width: 297, height: 420 },
  "a3-landscape": { width: 420, height: 297 },
  a5: { width: 148, height: 210 },
  "a5-landscape": { width: 210, height: 148 },
  square: { width: 210, height: 210 },
} as const satisfies Record<string, Size>;

export type NamedPaper = keyof typeof PAPER_SIZES;
export type Preset = NamedPaper | "custom";

const NAMED_PAPERS = Object.keys(PAPER_SIZES) as NamedPaper[];
export const PRESETS: readonly Preset[] = [...NAMED_PAPERS, "custom"];

export const DEFAULT_MARGINS_MM: Sides<number> = { top: 20, right: 15, bottom: 20, left: 15 };

/** Chromium rounds a sheet to whole pixels, so a size is matched within half a millimetre. */
export function presetOf(sizeMm: Size): Preset {
  const matches = (name: NamedPaper): boolean =>
    Math.abs(PAPER_SIZES[name].width - sizeMm.width) < 0.5 && Math.abs(PAPER_SIZES[name].height - sizeMm.height) < 0.5;
  return NAMED_PAPERS.find(matches) ?? "custom";
}
