import { type BatchResult, batchInput, batchOutput } from "../../../shared/tools/batch.ts";
import { batchLines } from "../../batch/result-text.ts";
import { defineTool, PRINTS, type Tool } from "../tool.ts";

export const BATCH_TOOLS: Tool[] = [
  defineTool({
    name: "render_batch",
    title: "Render a batch",
    description:
      "Makes a PDF from a template for each row or group, from rows or a CSV, XLSX or JSON file. Columns fill " +
      "fields by name. Try dry_run first. Repeating batch_key resumes, reports or redoes failed rows; it never " +
      "duplicates. Returns a ZIP, totals and the worst layouts.",
    seenBy: ["model"],
    annotations: { ...PRINTS, idempotentHint: true },
    fileParams: ["attachment"],
    input: batchInput,
    output: batchOutput,
    run: async (services, caller, input) =>
      (await import("../../batch/render-batch.ts")).renderBatch(services, caller, input),
    text: (result) => batchLines(result as BatchResult).join("\n"),
  }),
];
