// Opens a printed PDF for those who judge it: the print loop, and the checks.

import type { Finding } from "../../shared/findings.ts";
import type { Size } from "../../shared/paper.ts";
import { type BodyFacts, bodyBottom, bodyOf, isEmptyBody } from "../check/body.ts";
import type { Geometry } from "../check/evidence.ts";
import { findFaults } from "../check/find-faults.ts";
import type { Observations } from "../check/observations.ts";
import { measureShrink } from "../check/shrunk.ts";
import { findAnchor } from "../pdf/anchors.ts";
import type { Anchor } from "../pdf/content.ts";
import { type Finishing, finishPdf } from "../pdf/finish.ts";
import { inkContrasts } from "../pdf/ink.ts";
import { pageSizesOf, withDocument } from "../pdf/pdfium.ts";
import { readPage } from "../pdf/read-page.ts";
import { shortName } from "../standards/short-name.ts";

export interface SurveyRequest {
  pdf: Uint8Array;
  anchorNames: string[];
  facts: BodyFacts;
  /** Whether it matters where on the last page the content ends. */
  needsEnd: boolean;
}

export interface Survey {
  /** In points. */
  pageSizes: Size[];
  anchors: Record<string, Anchor | undefined>;
  /** The last page that is not empty, and, if `needsEnd`, the points down it where its content ends. */
  end: { page: number; bottom: number };
}

export function surveyPdf({ pdf, anchorNames, facts, needsEnd }: SurveyRequest): Survey {
  return withDocument(pdf, (document) => {
    const pageSizes = pageSizesOf(document);
    const anchors = Object.fromEntries(anchorNames.map((name) => [name, findAnchor(document, name, pageSizes)]));
    if (pageSizes.length === 1 && !needsEnd) return { pageSizes, anchors, end: { page: 1, bottom: 0 } };
    for (let page = readPage(document, pageSizes.length); ; ) {
      // Text of its own settles it, with no need to read the page before.
      if (!needsEnd && bodyOf(page, undefined, facts).runs.length > 0)
        return { pageSizes, anchors, end: { page: page.number, bottom: 0 } };
      const before = page.number > 1 ? readPage(document, page.number - 1) : undefined;
      const body = bodyOf(page, before, facts);
      if (!before || !isEmptyBody(body, bodyOf(before, undefined, facts)))
        return { pageSizes, anchors, end: { page: page.number, bottom: bodyBottom(body) } };
      page = before;
    }
  });
}

export interface CheckRequest {
  pdf: Uint8Array;
  observations: Observations;
  geometry: Geometry;
}

export function checkPdf({ pdf, observations, geometry }: CheckRequest): Finding[] {
  return withDocument(pdf, (document) => {
    const pages = pageSizesOf(document).map((_, index) => readPage(document, index + 1));
    return findFaults({
      ...observations,
      geometry,
      pages,
      shrink: measureShrink(pages, geometry, observations.overflow),
      findAnchor: (name) => findAnchor(document, name, pages) ?? findAnchor(document, shortName(name), pages),
      inkContrasts: (page, boxes) => inkContrasts(document, page, boxes),
    });
  });
}

export async function finishAndCheck(request: {
  finishing: Finishing;
  checking: Omit<CheckRequest, "pdf"> | undefined;
}): Promise<{ pdf: Uint8Array; notes: string[]; findings: Finding[] }> {
  const { pdf, notes } = await finishPdf(request.finishing);
  return { pdf, notes, findings: request.checking ? checkPdf({ pdf, ...request.checking }) : [] };
}
