import { pathToFileURL } from "node:url";
import { GalleyError } from "../../shared/errors.ts";
import { type Finding, findingLine, SEVERITIES } from "../../shared/findings.ts";
import type { BatchResult, WorstLayout } from "../../shared/tools/batch.ts";
import type { LinkTerms } from "../documents/links.ts";
import type { Services } from "../documents/services.ts";
import { type Batch, digestOf } from "./batch.ts";
import { type ExportKind, exportName, openExport } from "./exports/exports.ts";
import { taskOf } from "./print-batch.ts";
import { Tally } from "./tally.ts";

const LAYOUTS_SHOWN = 3;
const DOCUMENTS_SHOWN = 5;
const WEIGHTS = { error: 10_000, warning: 100, info: 1 };

export interface Report {
  result: BatchResult;
  /** Changes whenever the exports would. */
  version: string;
}

function badness(findings: Finding[]): number {
  return findings.reduce((sum, { severity, count = 1 }) => sum + WEIGHTS[severity] * Math.min(count, 9), 0);
}

/** Read from the documents as they are now, so it shows later adjustments and deletions. */
export async function reportOn({ store }: Services, batch: Batch): Promise<Report> {
  const tally = new Tally();
  const counts = { total: 0, remaining: 0, finalized: 0, deleted: 0 };
  const documents: BatchResult["documents"] = [];
  let layouts: { layout: WorstLayout; score: number }[] = [];
  let version = "";
  for await (const item of store.batches.items(batch.key)) {
    const { document_id, revision, error, state } = item;
    counts.total++;
    version = digestOf([version, document_id, item.line, revision?.number, error]);
    if (taskOf(batch, item) === "new") counts.remaining++;
    else if (error !== null && !(revision && (revision.finalizedAt || !batch.options.finalize)))
      tally.fail(JSON.parse(error));
    else if (revision) tally.succeed(revision.totals);
    else if (state !== "pending") counts.deleted++;
    if (!revision) continue;

    const { filename, findings, finalizedAt, documentNumber: number } = revision;
    if (finalizedAt) counts.finalized++;
    if (documents.length < DOCUMENTS_SHOWN) documents.push({ document_id, filename, number });
    const [worst] = findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    if (!worst) continue;
    const layout = { document_id, filename, findings: findings.length, worst: findingLine(worst) };
    layouts = [...layouts, { layout, score: badness(findings) }]
      .sort((a, b) => b.score - a.score)
      .slice(0, LAYOUTS_SHOWN);
  }
  const { succeeded, failed, failures, totals } = tally;
  const result: BatchResult = {
    status: counts.remaining > 0 ? "running" : "done",
    batch_key: batch.batchKey,
    batch_id: batch.key.id,
    ...counts,
    ...{ succeeded, failed, failures, unit: batch.unit, totals, documents },
    worst_layouts: layouts.map(({ layout }) => layout),
    notes: [...batch.notes],
  };
  return { result, version };
}

/** Over HTTP nothing is stored: a link is answered from the documents when it is opened. */
export async function exportUrl(
  services: Services,
  batch: Batch,
  version: string,
  kind: ExportKind,
  terms: LinkTerms,
): Promise<string> {
  const { links, store } = services;
  if (!links.asFiles) return links.httpUrl(kind, batch.key, terms);
  const make = (): ReturnType<typeof openExport> => openExport(services, batch, kind);
  const path = await store.batchCopies.ensure(batch.key, version, exportName(batch, kind), make).catch((error) => {
    if (error.code !== "ENOENT") throw error;
    throw new GalleyError("conflict", "A document was deleted while the batch was being packed. Repeat the call.");
  });
  return pathToFileURL(path).href;
}
