import { GUIDE_NAMES } from "../../shared/tools/templates.ts";
import { TOOLS } from "./catalog.ts";
import { fieldTable, markdownTable } from "./field-table.ts";
import { HELPER_TABLE } from "./guides/helpers.ts";
import { GUIDES } from "./guides/index.ts";
import { PROMPTS } from "./prompts.ts";
import { guideUri, TEMPLATE_RESOURCE } from "./resources.ts";
import type { Tool } from "./tool.ts";

function code(names: string[]): string {
  return names.map((name) => `\`${name}\``).join(", ");
}

function audienceOf({ seenBy }: Tool): string {
  return seenBy.map((audience) => (audience === "app" ? "view" : audience)).join(", ");
}

function effectOf({ annotations }: Tool): string {
  if (annotations.readOnlyHint) return "reads";
  return annotations.destructiveHint ? "cannot be undone" : "writes";
}

function section({ name, description, input, output }: Tool): string {
  const about = description.replaceAll("<", "&lt;");
  const table = Object.keys(input.shape).length > 0 ? fieldTable(input) : "It takes no arguments.";
  return `### ${name}\n\n${about}\n\n${table}\n\nResult: ${code(Object.keys(output.shape))}.`;
}

/** The text of docs/tools.md. */
export function toolReference(): string {
  const overview = TOOLS.map((tool) => [
    `[\`${tool.name}\`](#${tool.name})`,
    tool.title,
    audienceOf(tool),
    effectOf(tool),
  ]);
  const resources = [...GUIDE_NAMES.map((name) => ({ uri: guideUri(name), ...GUIDES[name] })), TEMPLATE_RESOURCE];
  const sections = [
    "# Tools, resources and prompts",
    "`npm run docs` writes this page from the definitions that the server uses.",
    "## Tools",
    "Unknown arguments are refused. A failure is text that ends in its code, such as `[not_found]`.",
    markdownTable(["Tool", "Purpose", "Called by", "Effect"], overview),
    ...TOOLS.map(section),
    "## Resources",
    markdownTable(
      ["URI", "Holds"],
      resources.map(({ uri, description }) => [code([uri]), description]),
    ),
    "## Prompts",
    markdownTable(
      ["Prompt", "Purpose", "Optional arguments"],
      PROMPTS.map(({ name, description, details }) => [code([name]), description, code(Object.keys(details))]),
    ),
    "## Template helpers",
    HELPER_TABLE,
  ];
  return `${sections.join("\n\n")}\n`;
}
