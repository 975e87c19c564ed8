import { mmToPoints, POINTS_PER_PIXEL } from "../../shared/lengths.ts";
import type { Observations } from "../check/observations.ts";
import type { Bookmark } from "../pdf/outline.ts";
import type { Demands } from "../standards/conform.ts";
import type { Workers } from "../workers/workers.ts";
import type { Printed, PrintJob } from "./job.ts";
import type { DocumentFacts } from "./page-api.ts";
import { appliedFormat, geometryOf, insetsOf } from "./page-layout.ts";
import type { Pass } from "./paginate.ts";

/** All that Chromium makes of a document. What is left to do needs no tab. */
export interface Proof {
  pass: Pass;
  facts: DocumentFacts;
  overlay: Uint8Array | undefined;
  observations: Observations;
  notes: string[];
  demands: Demands | undefined;
}

function bookmarksOf({ facts, pass: { survey, layout } }: Proof): Bookmark[] {
  return facts.outline.flatMap(({ title, level, anchor }) => {
    const { page, y } = survey.anchors[anchor] ?? {};
    if (!page || y === undefined) return [];
    const inset = mmToPoints(insetsOf(layout, page === 1 ? "first" : "other").top);
    return [{ title, level, page, top: inset + y * POINTS_PER_PIXEL * layout.scale }];
  });
}

export async function finishProof(workers: Workers, job: PrintJob, proof: Proof): Promise<Printed> {
  const { pass, facts, overlay, observations, demands } = proof;
  const { layout, survey } = pass;
  const finishing = { pdf: pass.pdf, overlay, bookmarks: bookmarksOf(proof), language: facts.language, demands };
  const checking = job.isDraft ? undefined : { observations, geometry: geometryOf(layout) };
  const { pdf, notes, findings } = await workers.run("finishAndCheck", { finishing, checking });
  return {
    pdf,
    pageSizes: survey.pageSizes,
    format: { ...appliedFormat(job, layout, survey.pageSizes), ...job.dressing.style },
    title: facts.title,
    findings,
    notes: [...proof.notes, ...notes],
  };
}
