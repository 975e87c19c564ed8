const MM_PER_UNIT: Readonly<Record<string, number>> = {
  mm: 1,
  cm: 10,
  q: 0.25,
  in: 25.4,
  pt: 25.4 / 72,
  pc: 25.4 / 6,
  px: 25.4 / 96,
  em: 25.4 / 6,
  rem: 25.4 / 6,
};

/** The millimetres in a CSS length, or NaN if the text is not one. */
export function toMm(length: string): number {
  const [, amount, unit] = /^([+-]?(?:\d+(?:\.\d+)?|\.\d+)) ?([a-z]*)$/.exec(length.trim().toLowerCase()) ?? [];
  if (unit === "" && Number(amount) === 0) return 0;
  return Number(amount) * (MM_PER_UNIT[unit ?? ""] ?? Number.NaN);
}

export function fromMm(mm: number): string {
  return `${Number(mm.toFixed(2))}mm`;
}

export function pointsToMm(points: number): number {
  return (points * 25.4) / 72;
}

export function mmToPoints(mm: number): number {
  return (mm * 72) / 25.4;
}

export function mmToPx(mm: number): number {
  return (mm * 96) / 25.4;
}

export const POINTS_PER_PIXEL = 0.75;

export function pxToMm(px: number): number {
  return (px * 25.4) / 96;
}
