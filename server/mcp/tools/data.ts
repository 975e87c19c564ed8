import { summarySchema } from "../../../shared/summary.ts";
import {
  finalizeInput,
  readDataInput,
  readDataOutput,
  saveFormatInput,
  saveFormatOutput,
} from "../../../shared/tools/data.ts";
import { settingsOutput, updateSettingsInput } from "../../../shared/tools/settings.ts";
import { quote } from "../../../shared/wording.ts";
import { finalize } from "../../documents/finalize.ts";
import { readData, saveFormat } from "../../documents/template-data.ts";
import { updateSettings } from "../../documents/update-settings.ts";
import { summaryLines } from "../summary-text.ts";
import { defineTool, READS, type Tool } from "../tool.ts";

export const DATA_TOOLS: Tool[] = [
  defineTool({
    name: "finalize_document",
    title: "Finalize a document",
    description:
      'Locks a reviewed draft for good, against change and deletion. If its number is "auto", it gets the next one. Safe to repeat.',
    seenBy: ["model", "app"],
    annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
    input: finalizeInput,
    output: summarySchema,
    run: finalize,
    text: (summary) => summaryLines(summary).join("\n"),
  }),
  defineTool({
    name: "update_settings",
    title: "Save the workspace's details",
    description:
      "Saves the seller, bank details, logo, time zone and numbering once, for all new documents from templates. What is omitted stays; null removes.",
    seenBy: ["model"],
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    input: updateSettingsInput,
    output: settingsOutput,
    run: updateSettings,
    text: ({ settings }) => `Saved. New documents start from: ${JSON.stringify(settings)}`,
  }),
  defineTool({
    name: "read_data",
    title: "Read a document's data",
    description: "For the view: a revision's data, and the schema to make a form from.",
    seenBy: ["app"],
    annotations: READS,
    input: readDataInput,
    output: readDataOutput,
    run: readData,
    text: ({ revision }) => `The data of revision ${revision} is in the structured result.`,
  }),
  defineTool({
    name: "save_format",
    title: "Save the format to the template",
    description: "For the view: new documents from this one's template get the format that was chosen for it.",
    seenBy: ["app"],
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    input: saveFormatInput,
    output: saveFormatOutput,
    run: saveFormat,
    text: ({ template_name: name }) => `Saved the format to the template ${quote(name)}.`,
  }),
];
