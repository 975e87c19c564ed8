import type { Finding } from "../../shared/findings.ts";
import { readingsOf } from "./backdrop.ts";
import { findBlankPages } from "./blank-page.ts";
import { bodyOf } from "./body.ts";
import { findCutTexts, findCutWords } from "./clipped.ts";
import type { Evidence } from "./evidence.ts";
import { groupFaults } from "./group.ts";
import { findMissingAssets } from "./missing-asset.ts";
import { findMissingGlyphs } from "./missing-glyph.ts";
import { findOverlaps } from "./overlap.ts";
import { findPlaceholders } from "./placeholder.ts";
import { findScriptErrors } from "./script-error.ts";
import { findShrunk } from "./shrunk.ts";
import { findSplitRows } from "./split-row.ts";
import { findNearlyEmptyLastPage, findStrandedHeadings } from "./stranded.ts";
import { findUnreadable } from "./unreadable.ts";
import { findUnsupportedCss } from "./unsupported-css.ts";

export function findFaults(evidence: Evidence): Finding[] {
  const { pages } = evidence;
  const cutTexts = findCutTexts(evidence);
  const pagesWithCuts = new Set(cutTexts.map(({ page }) => page));
  const onPages = pages.flatMap((page) => {
    const readings = readingsOf(page, evidence.hasPatterns);
    // The live document names the box at fault, so its account of a cut is the better one.
    const isExplained = pagesWithCuts.has(page.number);
    return [
      ...findOverlaps(evidence, page, readings),
      ...(isExplained ? [] : findCutWords(page, readings)),
      ...findUnreadable(evidence, page, readings),
    ];
  });
  const bodies = pages.map((page, index) => bodyOf(page, pages[index - 1] ?? pages[1], evidence));
  const faults = [
    ...onPages,
    ...cutTexts,
    ...findShrunk(evidence),
    ...findBlankPages(evidence, bodies),
    ...findStrandedHeadings(evidence, bodies),
    ...findNearlyEmptyLastPage(evidence, bodies),
    ...findSplitRows(evidence, bodies),
    ...findPlaceholders(evidence),
    ...findMissingGlyphs(evidence),
    ...findMissingAssets(evidence),
    ...findScriptErrors(evidence),
    ...findUnsupportedCss(evidence),
  ];
  return groupFaults(faults, pages);
}
