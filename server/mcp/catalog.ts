import { RESOURCE_URI_META_KEY } from "@modelcontextprotocol/ext-apps/server";
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Tool } from "./tool.ts";
import { DATA_TOOLS } from "./tools/data.ts";
import { DOCUMENT_TOOLS } from "./tools/documents.ts";
import { FILE_TOOLS } from "./tools/files.ts";
import { READING_TOOLS } from "./tools/reading.ts";
import { VIEW_TOOLS } from "./tools/view.ts";
import { builtView } from "./view-resource.ts";

const TOOLS: readonly Tool[] = [...DOCUMENT_TOOLS, ...DATA_TOOLS, ...READING_TOOLS, ...FILE_TOOLS, ...VIEW_TOOLS];

export function findTool(name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}

/** The model reads these schemas on every turn, so what says nothing is left out. */
function toJsonSchema(schema: z.ZodObject, io: "input" | "output"): ListedTool["inputSchema"] {
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      // A client that remembers a closed schema would reject a later release's results.
      if (io === "output") delete jsonSchema.additionalProperties;
    },
  });
  return json as ListedTool["inputSchema"];
}

function describe(tool: Tool): ListedTool {
  const { name, title, description, annotations, seenBy, opensView, input, output, fileParams } = tool;
  const resourceUri = opensView ? builtView().uri : undefined;
  return {
    name,
    title,
    description,
    inputSchema: toJsonSchema(input, "input"),
    outputSchema: toJsonSchema(output, "output"),
    annotations: { title, ...annotations },
    // Some hosts read only the older, flat key.
    _meta: {
      ui: { visibility: seenBy, resourceUri },
      [RESOURCE_URI_META_KEY]: resourceUri,
      "openai/fileParams": fileParams,
    },
  };
}

const descriptions = new Map<Tool, ListedTool>();

/** A client that shows no views would not know to hide the view's tools from its model. */
export function listTools(withViewTools: boolean): ListedTool[] {
  return TOOLS.filter((tool) => withViewTools || tool.seenBy.includes("model")).map((tool) => {
    const description = descriptions.get(tool) ?? describe(tool);
    descriptions.set(tool, description);
    return description;
  });
}
