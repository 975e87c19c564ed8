import { z } from "zod";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import { formatChangeSchema } from "../../../shared/format.ts";
import { batchInput } from "../../../shared/tools/batch.ts";
import type { Batch } from "../../batch/batch.ts";
import { EXPORTS, type ExportKind } from "../../batch/exports/exports.ts";
import { keyOfBatch, requireBatch } from "../../batch/lookup.ts";
import { renderBatch } from "../../batch/render-batch.ts";
import { reportOn } from "../../batch/report.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { exportResponse } from "../../http/export-response.ts";
import { makerOf, needsFullScope } from "../../tenancy/ownership.ts";
import { argumentsOf, type Call, type Route, route } from "../route.ts";
import { deletingRoute } from "./files.ts";

const idInput = z.object({ batch_id: z.string() });
const amount = z.string();

const batchSchema = z
  .object({
    status: z.enum(["checked", "running", "cancelled", "done"]).describe("running: resume it until it is done"),
    batch_key: z.string().optional(),
    batch_id: z.string().optional(),
    total: z.int(),
    succeeded: z.int(),
    failed: z.int(),
    remaining: z.int(),
    finalized: z.int().optional(),
    deleted: z.int().optional(),
    failures: z.array(z.object({ line: z.int(), message: z.string() })),
    unit: z.enum(["line", "row"]).describe("What a failure's line counts"),
    totals: z.array(
      z.object({ currency: z.string(), documents: z.int(), net: amount, tax: amount, gross: amount, due: amount }),
    ),
    columns: z.record(z.string(), z.string()).optional().describe("In a dry run, the field that each column fills"),
    documents: z
      .array(z.object({ document_id: z.string(), filename: z.string(), number: z.string().optional() }))
      .optional()
      .describe("The first few. The totals export lists them all"),
    worst_layouts: z
      .array(z.object({ document_id: z.string(), filename: z.string(), findings: z.int(), worst: z.string() }))
      .optional(),
    zip_url: z.string().optional(),
    totals_url: z.string().optional(),
    merged_url: z.string().optional(),
    expires_at: z.string().optional(),
    notes: z.array(z.string()),
  })
  .meta({ title: "Batch" });

const EXPORT_FACTS: Record<ExportKind, [name: string, summary: string]> = {
  zip: ["getBatchZip", "Download the batch's PDFs as a ZIP"],
  totals: ["getBatchTotals", "Download a CSV with each document's id, number and totals"],
  merged: ["getBatchMerged", "Download the batch as one PDF"],
};

/** A render-only key reaches by id just the batches that it reaches by batch_key. */
async function batchOf(services: Services, caller: Caller, id: string): Promise<Batch> {
  const batch = await requireBatch(services, { workspace: caller.workspace, id });
  if (makerOf(caller) === undefined || keyOfBatch(caller, batch.batchKey).id === id) return batch;
  throw needsFullScope("A batch that this key did not make");
}

function start({ input, upload, invoke, admitted }: Call): Promise<unknown> {
  if (!upload) return invoke(input);
  if (input.rows || input.file) throw invalid("Upload a file, or give rows or file, not both.");
  return admitted(batchInput, (services, caller, options) => renderBatch(services, caller, options, upload));
}

/** The tool knows a batch by its key, which may hold any character and so is no good in a path. */
async function invokeOnBatch({ services, caller, input, invoke }: Call, rest: object): Promise<unknown> {
  const { key, batchKey } = await batchOf(services, caller, `${input.batch_id}`);
  if (keyOfBatch(caller, batchKey).id === key.id) return invoke({ batch_key: batchKey, ...rest });
  throw new GalleyError("forbidden", "A render-only key made this batch, so only that key resumes or cancels it.");
}

function report({ admitted }: Call): Promise<unknown> {
  return admitted(idInput, async (services, caller, { batch_id: id }) => {
    return (await reportOn(services, await batchOf(services, caller, id))).result;
  });
}

function download({ context, admitted }: Call, kind: ExportKind): Promise<Response> {
  return admitted(idInput, async (services, caller, { batch_id: id }) => {
    return exportResponse(services, context, await batchOf(services, caller, id), kind);
  });
}

export const BATCH_ROUTES: Route[] = [
  route("render_batch", {
    method: "POST",
    path: "/batches",
    name: "renderBatch",
    summary: "Make a document for each row or group. Repeating batch_key never duplicates",
    takesUpload: true,
    input: argumentsOf("render_batch", "attachment", "cancel").extend({ format: formatChangeSchema.optional() }),
    output: batchSchema,
    answer: start,
  }),
  route("get_document", {
    method: "GET",
    path: "/batches/:batch_id",
    name: "getBatch",
    summary: "Get a batch's state. It renders nothing",
    input: idInput,
    output: batchSchema,
    answer: report,
  }),
  deletingRoute("/batches", "batch_id", "deleteBatch", "Forget a batch. Its documents stay"),
  route("render_batch", {
    method: "POST",
    path: "/batches/:batch_id/resume",
    name: "resumeBatch",
    summary: "Go on with a batch that is not done",
    input: idInput,
    output: batchSchema,
    answer: (call) => invokeOnBatch(call, {}),
  }),
  route("render_batch", {
    method: "POST",
    path: "/batches/:batch_id/cancel",
    name: "cancelBatch",
    summary: "Stop a running batch. What it has made stays",
    input: idInput,
    output: batchSchema,
    answer: (call) => invokeOnBatch(call, { cancel: true }),
  }),
  ...(Object.keys(EXPORTS) as ExportKind[]).map((kind) =>
    route("get_document", {
      method: "GET",
      path: `/batches/:batch_id/${kind}`,
      name: EXPORT_FACTS[kind][0],
      summary: EXPORT_FACTS[kind][1],
      input: idInput,
      file: EXPORTS[kind].contentType,
      answer: (call) => download(call, kind),
    }),
  ),
];
