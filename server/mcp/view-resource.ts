import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { McpUiResourceMeta } from "@modelcontextprotocol/ext-apps";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import { type McpServer, type ReadResourceResult, ResourceTemplate } from "@modelcontextprotocol/server";
import { builtFile } from "../package-files.ts";

interface BuiltView {
  html: string;
  /** Holds the content's hash, because hosts cache a view by its URI. */
  uri: string;
}

/** No `csp`: the view reaches no domain. */
const UI: McpUiResourceMeta = {
  prefersBorder: true,
  availableDisplayModes: ["inline", "fullscreen"],
  preferredDisplayMode: "inline",
};

let view: BuiltView | undefined;

export function builtView(): BuiltView {
  if (!view) {
    const html = readFileSync(builtFile("view/index.html"), "utf8");
    view = { html, uri: `ui://galley/view-${createHash("sha256").update(html).digest("hex").slice(0, 12)}.html` };
  }
  return view;
}

export function registerView(server: McpServer): void {
  const metadata = {
    title: "Galley's PDF view",
    description: "Shows a PDF and lets the person adjust it",
    mimeType: RESOURCE_MIME_TYPE,
    _meta: { ui: UI },
  };
  const read = (uri: URL): ReadResourceResult => ({
    contents: [{ uri: uri.href, mimeType: RESOURCE_MIME_TYPE, text: builtView().html, _meta: { ui: UI } }],
  });
  server.registerResource("view", builtView().uri, metadata, read);
  // A reopened chat asks for the URI that it saw then.
  const anyRelease = new ResourceTemplate("ui://galley/view-{hash}.html", { list: undefined });
  server.registerResource("earlier-view", anyRelease, metadata, read);
}
