import {
  type McpServer,
  ProtocolError,
  ProtocolErrorCode,
  ResourceTemplate,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { GUIDE_NAMES, type GuideName } from "../../shared/tools/templates.ts";
import type { Caller, Services } from "../documents/services.ts";
import { asGalleyError } from "../failures.ts";
import { builtIns } from "../templates/library/lookup.ts";
import { getTemplate } from "../templates/library/read-template.ts";
import { libraryOf } from "../templates/library/records.ts";
import { GUIDES, readGuide } from "./guides/index.ts";

const TEMPLATES_LISTED = 200;

export const TEMPLATE_RESOURCE = {
  uri: "galley://templates/{id}",
  description: "A template's data schema, sample data and format, by its id or slug",
};

export function guideUri(name: GuideName): string {
  return `galley://docs/${name}`;
}

export function registerResources(
  server: McpServer,
  services: () => Promise<Services>,
  callerOf: (context: ServerContext) => Caller,
): void {
  for (const name of GUIDE_NAMES) {
    const { title, description } = GUIDES[name];
    const mimeType = "text/markdown";
    server.registerResource(name, guideUri(name), { title, description, mimeType }, async ({ href: uri }) => ({
      contents: [{ uri, mimeType, text: await readGuide(name) }],
    }));
  }

  const templates = new ResourceTemplate(TEMPLATE_RESOURCE.uri, {
    list: async (context) => {
      const stored = await libraryOf(await services(), callerOf(context)).list(["template"], "", TEMPLATES_LISTED);
      const resources = [...(await builtIns()), ...stored].map(({ id, name }) => ({
        uri: TEMPLATE_RESOURCE.uri.replace("{id}", id),
        name: id,
        title: `Template: ${name}`,
      }));
      return { resources };
    },
  });
  const mimeType = "application/json";
  const metadata = { title: "Template", description: TEMPLATE_RESOURCE.description, mimeType };
  server.registerResource("template", templates, metadata, async ({ href: uri }, { id }, context) => {
    try {
      const [idOrSlug = ""] = new URLSearchParams(`=${id}`).values();
      const template = await getTemplate(await services(), callerOf(context), {
        template_id: idOrSlug,
        with_html: false,
      });
      return { contents: [{ uri, mimeType, text: JSON.stringify(template) }] };
    } catch (error) {
      const { code, message } = asGalleyError(error);
      throw new ProtocolError(
        code === "not_found" ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
        message,
      );
    }
  });
}
