import { LIMITS } from "../../../shared/limits.ts";
import { PRESETS } from "../../../shared/paper.ts";
import { GUIDE_NAMES, infoInput, infoOutput, listLogsInput, listLogsOutput } from "../../../shared/tools/templates.ts";
import { fileSize, quote } from "../../../shared/wording.ts";
import type { RenderLog } from "../../../storage/render-logs.ts";
import { readSettings } from "../../documents/settings.ts";
import { VERSION } from "../../package-files.ts";
import { listLogs } from "../../templates/library/logs.ts";
import { builtIns } from "../../templates/library/lookup.ts";
import { readGuide } from "../guides/index.ts";
import { countLine } from "../library-text.ts";
import { defineTool, READS, type Tool } from "../tool.ts";

const STATED_LIMITS = {
  source_characters: LIMITS.sourceCharacters,
  pages: LIMITS.pages,
  pdf_bytes: LIMITS.pdfBytes,
  base64_bytes: LIMITS.base64Bytes,
  render_ms: LIMITS.renderMs,
  link_ms: LIMITS.linkMs,
};

function logLine(record: RenderLog): string {
  const { created_at: at, error, template_id: templateId, template_name: name, size_bytes: size } = record;
  const template = templateId && `template ${quote(templateId)}${name ? ` ${quote(name)}` : ""}`;
  const facts = [record.document_id, template, size && fileSize(size), `${record.duration_ms} ms`];
  return `${at} ${error ? `error (${error})` : "success"}: ${facts.filter(Boolean).join(", ")}`;
}

export const INFO_TOOLS: Tool[] = [
  defineTool({
    name: "get_info",
    title: "About Galley",
    description:
      "Gives Galley's version, built-in templates, helpers, limits and saved settings, and a guide if one is named.",
    seenBy: ["model"],
    annotations: READS,
    input: infoInput,
    output: infoOutput,
    run: async (services, caller, { guide }) => ({
      name: "Galley",
      version: VERSION,
      built_in_templates: (await builtIns()).map(({ id }) => id),
      presets: [...PRESETS],
      helpers: [...(await import("../../templates/helpers/index.ts")).HELPERS.keys()],
      limits: STATED_LIMITS,
      settings: { ...(await readSettings(services, caller)) },
      ...(guide && { guide: await readGuide(guide) }),
    }),
    text: (info) =>
      [
        `${info.name} ${info.version}`,
        `Built-in templates: ${info.built_in_templates.join(", ")}`,
        `Presets: ${info.presets.join(", ")}`,
        `Helpers: ${info.helpers.join(", ")}`,
        `Limits: ${JSON.stringify(info.limits)}`,
        `Saved settings: ${JSON.stringify(info.settings)}`,
        info.guide ?? `For a guide, pass guide: ${GUIDE_NAMES.join(", ")}.`,
      ].join("\n"),
  }),
  defineTool({
    name: "list_logs",
    title: "List renders",
    description: `Lists the renders of the last ${LIMITS.logDays} days, newest first, with success or the error's code.`,
    seenBy: ["model"],
    annotations: READS,
    input: listLogsInput,
    output: listLogsOutput,
    run: listLogs,
    text: ({ data, next_cursor: cursor }) =>
      [countLine(data.length, "render", cursor), ...data.map(logLine)].join("\n"),
  }),
];
