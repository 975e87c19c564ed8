// What a worker thread can be asked to do.

import type { TablePreview } from "../../shared/tools/files.ts";
import type { Plan } from "../batch/batch.ts";
import type { PlanRequest } from "../batch/plan/plan.ts";
import type { TemplateTexts, Variable } from "../templates/engine/variables.ts";
import type { Filled, FillRequest } from "../templates/template.ts";

export { contradictionIn } from "../e-invoice/printed.ts";
export * from "./comparing.ts";
export * from "./editing.ts";
export { finishAndCheck, surveyPdf } from "./inspect.ts";
export * from "./marks.ts";
export * from "./reading.ts";

export async function markdownToHtml(markdown: string): Promise<string> {
  return (await import("../templates/markdown.ts")).markdownToHtml(markdown);
}

export async function readVariables(texts: TemplateTexts): Promise<Variable[]> {
  return (await import("../templates/engine/variables.ts")).readVariables(texts);
}

export async function fillTemplate(request: FillRequest): Promise<Filled> {
  return (await import("../templates/fill.ts")).fillTemplate(request);
}

export async function previewTable(bytes: Uint8Array): Promise<TablePreview & { notes: string[] }> {
  return (await import("../files/tables/read-table.ts")).previewTable(bytes);
}

export async function planBatch(request: PlanRequest): Promise<Plan> {
  return (await import("../batch/plan/plan.ts")).planBatch(request);
}

export async function mergePdfs(request: { title: string; pdfs: Uint8Array[] }): Promise<Uint8Array> {
  return (await import("../batch/exports/merge.ts")).mergePdfs(request);
}
