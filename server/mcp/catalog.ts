import { RESOURCE_URI_META_KEY } from "@modelcontextprotocol/ext-apps/server";
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { SchemaLister } from "./listed-schema.ts";
import type { Tool } from "./tool.ts";
import { BATCH_TOOLS } from "./tools/batch.ts";
import { COMPONENT_TOOLS } from "./tools/components.ts";
import { DATA_TOOLS } from "./tools/data.ts";
import { DOCUMENT_TOOLS } from "./tools/documents.ts";
import { EDITING_TOOLS } from "./tools/editing.ts";
import { FILE_TOOLS } from "./tools/files.ts";
import { HISTORY_TOOLS } from "./tools/history.ts";
import { INFO_TOOLS } from "./tools/info.ts";
import { MARK_TOOLS } from "./tools/marks.ts";
import { OPENING_TOOLS } from "./tools/opening.ts";
import { RESOURCE_TOOLS } from "./tools/pdfjs-files.ts";
import { READING_TOOLS } from "./tools/reading.ts";
import { SHARING_TOOLS } from "./tools/sharing.ts";
import { TEMPLATE_TOOLS } from "./tools/templates.ts";
import { VIEW_TOOLS } from "./tools/view.ts";
import { builtView } from "./view-resource.ts";

export const TOOLS: readonly Tool[] = [
  ...DOCUMENT_TOOLS,
  ...DATA_TOOLS,
  ...READING_TOOLS,
  ...OPENING_TOOLS,
  ...EDITING_TOOLS,
  ...SHARING_TOOLS,
  ...FILE_TOOLS,
  ...TEMPLATE_TOOLS,
  ...COMPONENT_TOOLS,
  ...INFO_TOOLS,
  ...BATCH_TOOLS,
  ...VIEW_TOOLS,
  ...MARK_TOOLS,
  ...HISTORY_TOOLS,
  ...RESOURCE_TOOLS,
];

export function findTool(name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}

function describe(tool: Tool, schemas: SchemaLister): ListedTool {
  const { name, title, description, annotations, seenBy, opensView, input, output, fileParams } = tool;
  const resourceUri = opensView ? builtView().uri : undefined;
  return {
    name,
    title,
    description,
    inputSchema: schemas.input(name, input) as ListedTool["inputSchema"],
    outputSchema: schemas.output(name, output) as ListedTool["outputSchema"],
    // The hint means something only when it is true of a tool that writes.
    annotations: {
      title,
      ...annotations,
      idempotentHint: (annotations.idempotentHint && !annotations.readOnlyHint) || undefined,
    },
    // Some hosts read only the older, flat key.
    _meta: {
      ui: { visibility: seenBy, resourceUri },
      [RESOURCE_URI_META_KEY]: resourceUri,
      "openai/fileParams": fileParams,
    },
  };
}

let listed: { tool: Tool; description: ListedTool }[] | undefined;

function describeAll(): NonNullable<typeof listed> {
  // The model's tools may refer to each other, but not to one that it cannot see.
  const [forModel, forView] = [new SchemaLister(), new SchemaLister()];
  return TOOLS.map((tool) => ({
    tool,
    description: describe(tool, tool.seenBy.includes("model") ? forModel : forView),
  }));
}

/** A client that shows no views would not know to hide the view's tools from its model. */
export function listTools(withViewTools: boolean): ListedTool[] {
  listed ??= describeAll();
  return listed
    .filter(({ tool }) => withViewTools || tool.seenBy.includes("model"))
    .map(({ description }) => description);
}
