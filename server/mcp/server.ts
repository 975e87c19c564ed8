import { EXTENSION_ID, getUiCapability, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/server";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { quote } from "../../shared/wording.ts";
import type { Caller, Identity, Services } from "../documents/services.ts";
import { VERSION } from "../package-files.ts";
import { mayCall } from "../tenancy/policy.ts";
import { findTool, listTools } from "./catalog.ts";
import { progressReporter } from "./progress.ts";
import { registerPrompts } from "./prompts.ts";
import { registerResources } from "./resources.ts";
import { registerView } from "./view-resource.ts";

/** The one factory for both transports and both protocol eras. Over HTTP it runs for each request. Listing tools needs no services. */
export function createMcpServer(services: () => Promise<Services>, identity: Identity): McpServer {
  const mcp = new McpServer(
    { name: "galley", title: "Galley", version: VERSION },
    {
      capabilities: {
        prompts: { listChanged: false },
        resources: { listChanged: false },
        extensions: { [EXTENSION_ID]: {} },
      },
    },
  );
  const { server } = mcp;

  /** Undefined for an `initialize` client over HTTP, whose later requests carry no capabilities. */
  const showsViews = ({ mcpReq }: ServerContext): boolean | undefined => {
    const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
    const capabilities = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
    if (!capabilities) return undefined;
    const ui = getUiCapability(capabilities);
    return ui !== undefined && (ui.mimeTypes?.includes(RESOURCE_MIME_TYPE) ?? true);
  };

  const callerOf = (context: ServerContext): Caller => ({
    ...identity,
    showsViews: showsViews(context) === true,
    signal: context.mcpReq.signal,
    onProgress: progressReporter(context),
  });

  // Not `registerTool`: the list depends on the client, while every tool stays callable.
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler("tools/list", (_request, context) => ({
    tools: listTools(showsViews(context) !== false).filter(({ name }) => mayCall(identity, name)),
  }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = findTool(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${quote(params.name)}`);
    return server.projectCallToolResult(
      await tool.call(await services(), callerOf(context), params.arguments),
      undefined,
    );
  });
  registerView(mcp);
  registerResources(mcp, services, callerOf);
  registerPrompts(mcp);
  return mcp;
}
