import type { PDFDocument } from "@cantoo/pdf-lib";
import { invalid } from "../../shared/errors.ts";
import type { Conformance } from "../print/job.ts";
import type { Tagging } from "../print/page-api.ts";
import { drawingProblems, dropOverlongLinks, keepWithinLimits, pageSizeProblems } from "./archive-limits.ts";
import { makeClaims } from "./claims.ts";
import { drawingsOf } from "./drawings.ts";
import { Glyphs } from "./glyphs.ts";
import { mendTags } from "./tags/mend-tags.ts";

export interface Demands extends Conformance {
  /** Set with `accessible`. The PDF is tagged unless it lacks something. */
  tagging?: Tagging | undefined;
  /** Those that were seen to have no glyph. */
  missingCharacters?: string[];
}

function refuseIfAny(problems: string[], { pdfa, accessible, invoice }: Conformance): void {
  if (problems.length === 0) return;
  const archival = invoice ? "an e-invoice (PDF/A-3b)" : "PDF/A-3b";
  const names = [...(pdfa ? [archival] : []), ...(accessible ? ["accessible (PDF/UA-1)"] : [])].join(" and ");
  const list = [...new Set(problems)].map((problem) => `\n- ${problem}`).join("");
  throw invalid(`The document cannot be ${names} until this is put right:${list}`);
}

/** Makes a PDF that Chromium printed meet the standards and claim them, or refuses with all that stands in the way. */
export async function conform(document: PDFDocument, demands: Demands, language: string): Promise<void> {
  const { pdfa, tagging } = demands;
  const problems = pdfa ? pageSizeProblems(document) : [];
  const glyphs = new Glyphs(document.context);
  for (const [drawing, page] of drawingsOf(document)) {
    glyphs.read(drawing, page);
    if (pdfa) problems.push(...drawingProblems(drawing, page));
  }
  refuseIfAny([...(tagging?.lacks ?? []), ...problems, ...glyphs.problems(demands.missingCharacters ?? [])], demands);

  if (language) document.setLanguage(language);
  if (pdfa) dropOverlongLinks(document);
  if (tagging) {
    glyphs.mapToText();
    refuseIfAny(mendTags(document, tagging), demands);
  }
  if (pdfa) keepWithinLimits(document);
  await makeClaims(document, demands);
}
