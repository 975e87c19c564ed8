// The use case behind render_batch and `galley batch`.

import { GalleyError, invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { BatchInput, BatchResult } from "../../shared/tools/batch.ts";
import { quote, quoteAll } from "../../shared/wording.ts";
import { blobName } from "../../storage/file-blobs.ts";
import { assertBills } from "../documents/conformance.ts";
import { assertDataWithinLimits } from "../documents/data-revision.ts";
import { linkTerms } from "../documents/links.ts";
import { AUTO } from "../documents/numbering.ts";
import type { Caller, Services } from "../documents/services.ts";
import { currentClock, readSettings } from "../documents/settings.ts";
import { newDocumentKey } from "../documents/write.ts";
import { referenceOf } from "../files/describe-file.ts";
import { readReference } from "../files/files.ts";
import { nameLines } from "../files/tables/grid.ts";
import { resolveTemplate } from "../templates/resolve.ts";
import { type Batch, type BatchBody, type BatchOptions, digestOf, type Plan } from "./batch.ts";
import { dryRun } from "./dry-run.ts";
import { mergeRefusal } from "./exports/exports.ts";
import { type Ending, withLease } from "./lease.ts";
import { findBatch, keyOfBatch, requireBatch } from "./lookup.ts";
import { printBatch } from "./print-batch.ts";
import { reconcile } from "./reconcile.ts";
import { exportUrl, reportOn } from "./report.ts";

/** A call that has less time left leaves merging to the next. */
const MERGE_MS = 15_000;
/** These say how rows become documents, so they can change only together with rows. */
const PLANNING = [
  "columns",
  "group_by",
  "data",
  "filename",
  "sheet",
  "encoding",
  "decimal_separator",
  "date_order",
] as const;

type Source = Uint8Array | unknown[];

async function readSource(services: Services, caller: Caller, input: BatchInput): Promise<Source | undefined> {
  const reference = referenceOf(input);
  if (reference && input.rows) throw invalid("Give rows or a file, not both.");
  return reference ? (await readReference(services, caller, reference)).bytes : input.rows;
}

function optionsOf(input: BatchInput, earlier: Batch | undefined): BatchOptions {
  const given = [...PLANNING, "format", "e_invoice", "pdfa", "accessible", "finalize", "merged"] as const;
  const entries = given.flatMap((name) => (input[name] === undefined ? [] : [[name, input[name]]]));
  return { ...earlier?.options, ...Object.fromEntries(entries) };
}

function assertSameTemplate({ templateId, template }: BatchBody, wanted: string | undefined): void {
  if (wanted === undefined || wanted === templateId || wanted === template.id) return;
  throw new GalleyError("conflict", `batch_key: it belongs to a batch of ${quote(templateId)}. Give a new key.`);
}

function unmappedText(unmapped: string[]): string {
  return `No field takes ${quoteAll(unmapped)}. In columns, map each to a field, or to null to ignore it.`;
}

/** A final document cannot be put right, so a column that may have been a discount is not passed over. */
function assertMayFinalize({ options, unmapped }: BatchBody): void {
  if (options.finalize && unmapped.length > 0) throw invalid(`finalize: nothing was done. ${unmappedText(unmapped)}`);
}

async function planRows(
  services: Services,
  caller: Caller,
  input: BatchInput,
  source: Source,
  earlier: Batch | undefined,
): Promise<{ body: BatchBody; plan: Plan }> {
  const templateId = earlier?.templateId ?? input.template_id;
  if (!templateId) throw invalid("template_id: missing. list_templates shows the choices.");
  const template = earlier?.template ?? (await resolveTemplate(services, caller, templateId));
  const options = optionsOf(input, earlier);
  assertDataWithinLimits(options.data ?? {});
  if (options.e_invoice) assertBills(template);
  const isBuiltIn = template.kind !== undefined;
  const plan = await services.workers.run("planBatch", { source, schema: template.schema, isBuiltIn, options });
  const { unit, unmapped } = plan;
  const notes = [...plan.notes, ...(unmapped.length > 0 ? [unmappedText(unmapped)] : [])];
  // With no key, the same request on the same day is the same batch.
  const derivedKey = async (): Promise<string> => {
    const { time, timeZone } = await currentClock(services, caller);
    const today = new Date(time).toLocaleDateString("en", { timeZone });
    const rows = Array.isArray(source) ? source : blobName(source);
    return `batch-${digestOf([template, options, rows, today, await readSettings(services, caller)]).slice(0, 12)}`;
  };
  const batchKey = input.batch_key ?? (await derivedKey());
  return { body: { batchKey, templateId, template, options, unit, unmapped, notes }, plan };
}

function withoutRows(input: BatchInput, earlier: Batch | undefined): BatchBody {
  if (!earlier) {
    const unknown = input.batch_key ? `batch_key: there is no batch ${quote(input.batch_key)}. ` : "";
    throw invalid(`${unknown}To start a batch, give template_id, and rows or a file.`);
  }
  if (input.dry_run) throw invalid("dry_run: give the rows or the file to check.");
  const { key: _key, ...body } = earlier;
  const options = optionsOf(input, earlier);
  const changed = PLANNING.find((name) => digestOf([options[name]]) !== digestOf([earlier.options[name]]));
  if (changed) throw invalid(`${changed}: to change it, give the rows or the file again.`);
  return { ...body, options };
}

/** Stores the call's rows and options, and gives the notes on what they could not change. */
async function takeRows(
  { store }: Services,
  caller: Caller,
  stored: Batch,
  body: BatchBody,
  plan: Plan | undefined,
): Promise<string[]> {
  const { key } = stored;
  await store.batches.settle(key);
  const items = await store.batches.heads(key);
  const changes = plan
    ? reconcile(items, plan.documents, () => newDocumentKey(caller).id)
    : { remove: [], add: [], move: [], differing: [] };
  await store.batches.revise(key, JSON.stringify(body), changes);
  const notes: string[] = [];
  if (changes.differing.length > 0) {
    const wayOut = "Revise those documents with render_pdf, or delete them and send the rows again";
    notes.push(`Not made again, though the data differs now: ${nameLines(changes.differing, body.unit)}. ${wayOut}.`);
  }
  const look = ({ options }: BatchBody): string =>
    digestOf([options.format, options.filename, options.e_invoice, options.pdfa, options.accessible]);
  if (look(stored) !== look(body) && items.some(({ state }) => state === "done")) {
    notes.push("The new format, filename or standard does not reach the documents that were already made.");
  }
  return notes;
}

async function finish(
  services: Services,
  caller: Caller,
  batch: Batch,
  ending: Ending,
  notes: string[],
  deadline: number,
): Promise<BatchResult> {
  await services.store.batches.settle(batch.key);
  const { result, version } = await reportOn(services, batch);
  result.notes.push(...notes);
  if (ending === "waited") {
    result.status = "running";
    result.notes.push("Another call is working on this batch, so this one changed nothing. Repeat it.");
  } else if (result.remaining > 0) {
    if (ending === "cancelled") result.status = "cancelled";
    result.notes.push("To go on, call render_batch with this batch_key alone.");
  }
  if (result.status === "running") return result;
  if (result.failed > 0) result.notes.push("Send the corrected rows with this batch_key: only what failed is made.");
  const terms = linkTerms(caller);
  result.totals_url = await exportUrl(services, batch, version, "totals", terms);
  if (!services.links.asFiles) result.expires_at = terms.expiry.toISOString();
  if (!result.documents?.length) return result;
  result.zip_url = await exportUrl(services, batch, version, "zip", terms);
  const { e_invoice: eInvoice, pdfa, accessible, merged } = batch.options;
  if (eInvoice && result.documents.some(({ number = AUTO }) => number === AUTO)) {
    result.notes.push("Drafts have no number and so no XML. Call again with this batch_key and finalize.");
  }
  if (!merged) return result;
  if (eInvoice || pdfa || accessible) result.notes.push("The merged PDF is for printing, and claims no standard.");
  const isLate = services.links.asFiles && Date.now() > deadline - MERGE_MS;
  const refusal = await mergeRefusal(services, batch);
  if (refusal) result.notes.push(refusal);
  else if (!isLate) result.merged_url = await exportUrl(services, batch, version, "merged", terms);
  else {
    result.status = "running";
    result.notes.push("For the merged PDF, call render_batch with this batch_key alone.");
  }
  return result;
}

/** A command gives the `bytes` of the file that it has read, and has no host to answer by a `deadline`. */
export async function renderBatch(
  services: Services,
  caller: Caller,
  input: BatchInput,
  { bytes, deadline = Date.now() + LIMITS.batchMs }: { bytes?: Uint8Array; deadline?: number } = {},
): Promise<BatchResult> {
  const earlier = input.batch_key ? await findBatch(services, keyOfBatch(caller, input.batch_key)) : undefined;
  if (input.cancel) {
    if (!earlier) throw new GalleyError("not_found", "batch_key: give the key of the batch to cancel.");
    if (input.dry_run) throw invalid("Give cancel or dry_run, not both.");
    await services.store.batches.cancel(earlier.key);
    // The lease comes free once the running call has stopped.
    await withLease(services, caller, earlier.key, deadline, async () => undefined);
    return finish(services, caller, earlier, "cancelled", [], deadline);
  }
  if (earlier) assertSameTemplate(earlier, input.template_id);
  if (input.finalize && !input.batch_key && !input.dry_run) {
    throw invalid("batch_key: give one to finalize, so that corrected rows cannot bill anyone twice.");
  }
  const source = bytes ?? (await readSource(services, caller, input));
  const { body, plan } = source
    ? await planRows(services, caller, input, source, earlier)
    : { body: withoutRows(input, earlier), plan: undefined };
  if (plan && input.dry_run) return dryRun(services, caller, body, plan, deadline);
  assertMayFinalize(body);

  const key = keyOfBatch(caller, body.batchKey);
  await services.store.batches.create(key, JSON.stringify(body));
  const notes: string[] = [];
  const ending = await withLease(services, caller, key, deadline, async (signal) => {
    // Another call may have started or changed the batch meanwhile.
    const stored = await requireBatch(services, key);
    assertSameTemplate(stored, body.templateId);
    const current = plan ? { ...body, template: stored.template } : withoutRows(input, stored);
    notes.push(...(await takeRows(services, caller, stored, current, plan)));
    await printBatch(services, { ...caller, signal }, { ...current, key }, deadline);
  });
  if (caller.signal.aborted) throw new GalleyError("cancelled", "The call was cancelled. Its batch_key resumes it.");
  return finish(services, caller, await requireBatch(services, key), ending, notes, deadline);
}
