import type { Finding } from "../../shared/findings.ts";
import { fromMm, POINTS_PER_PIXEL, pxToMm } from "../../shared/lengths.ts";
import { presetOf } from "../../shared/paper.ts";
import { quote } from "../../shared/wording.ts";
import type { PageContent } from "../pdf/content.ts";
import { type Evidence, type Fault, type Geometry, locate, wholeFirstPage } from "./evidence.ts";
import type { Overflow } from "./observations.ts";

/** Chromium shrinks wide content down to this, and cuts off the rest. */
export const MAX_SHRINK = 2 / 3;
const NOTICEABLE_SHRINK = 0.95;
const MIN_MARGIN_MM = 8;
const MIN_SUGGESTED_SCALE = 0.6;

/** The document's usual zoom in the PDF, over the zoom that was asked for. */
export function measureShrink(pages: PageContent[], { scale }: Geometry, overflow: Overflow | undefined): number {
  if (!overflow) return 1;
  const counts = new Map<number, number>();
  for (const { zoom } of pages.flatMap(({ words }) => words)) {
    const shrink = Math.round((zoom / (POINTS_PER_PIXEL * scale)) * 1000) / 1000;
    if (shrink > MAX_SHRINK - 0.01 && shrink < 1.01) counts.set(shrink, (counts.get(shrink) ?? 0) + 1);
  }
  const predicted = Math.max(MAX_SHRINK, overflow.areaWidth / overflow.contentWidth);
  const isSeen = [...counts.keys()].some((shrink) => Math.abs(shrink - predicted) < 0.005);
  return isSeen ? predicted : ([...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? predicted);
}

/** The least change of format after which the content fits across the page. */
export function widthRemedy({ geometry, overflow }: Evidence): Pick<Finding, "fix" | "adjustment"> {
  const narrowIt = "let it wrap, or give it max-width: 100% and box-sizing: border-box";
  const inSource = { fix: `Make the wide element narrower: ${narrowIt}.` };
  if (!overflow?.isRigid) return inSource;
  const { paperMm: paper, marginsMm: margins, scale } = geometry;
  const contentMm = pxToMm(overflow.contentWidth) * scale;
  const offer = (
    label: string,
    format: NonNullable<Finding["adjustment"]>["format"],
  ): Pick<Finding, "fix" | "adjustment"> => ({
    fix: `Set format to ${JSON.stringify(format)}, or ${narrowIt}.`,
    adjustment: { label, format },
  });

  // The document draws its own sheets.
  if (Math.abs(contentMm - paper.width) < 1) {
    return offer("Remove the margins", { margins: { top: "0mm", right: "0mm", bottom: "0mm", left: "0mm" } });
  }
  const sideMm = Math.floor((paper.width - contentMm) / 2);
  if (sideMm >= MIN_MARGIN_MM)
    return offer("Narrow the margins", { margins: { left: fromMm(sideMm), right: fromMm(sideMm) } });

  const turned = { width: Math.max(paper.width, paper.height), height: Math.min(paper.width, paper.height) };
  const preset = presetOf(turned);
  const turn = preset === "custom" ? { width: fromMm(turned.width), height: fromMm(turned.height) } : { preset };
  const fraction = (turned.width - margins.left - margins.right) / contentMm;
  if (fraction >= 1) return offer("Turn to landscape", turn);
  const smaller = Math.floor(scale * fraction * 100) / 100;
  if (smaller < MIN_SUGGESTED_SCALE) return inSource;
  const percent = `${Math.round(smaller * 100)}%`;
  return paper.width < paper.height
    ? offer(`Use landscape at ${percent}`, { ...turn, scale: smaller })
    : offer(`Scale to ${percent}`, { scale: smaller });
}

export function findShrunk(evidence: Evidence): Fault[] {
  const { shrink, overflow } = evidence;
  if (!overflow || shrink > 0.99) return [];
  const { selector, text, place } = overflow.widest;
  const culprit = `${quote(selector, 40)}${text ? ` (${quote(text, 40)})` : ""}`;
  return [
    {
      kind: "shrunk",
      severity: shrink < NOTICEABLE_SHRINK ? "warning" : "info",
      ...(locate(evidence, place) ?? wholeFirstPage(evidence)),
      message: `${culprit} is wider than the page, so the whole document was shrunk to ${Math.round(shrink * 100)}%.`,
      ...widthRemedy(evidence),
    },
  ];
}
