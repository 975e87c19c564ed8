// What the two halves of the test host say to each other: the page that holds the frames, and Node.
import type { CallToolResult } from "@modelcontextprotocol/client";
import type {
  AppBridge,
  McpUiDownloadFileRequest,
  McpUiHostCapabilities,
  McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";

export interface Mount {
  id: string;
  url: string;
  capabilities: McpUiHostCapabilities;
  context: McpUiHostContext;
}

export type ViewRequest =
  | { kind: "tool"; name: string; args: Record<string, unknown> }
  | { kind: "context" | "message"; text: string }
  | { kind: "link"; url: string }
  | { kind: "state"; state: unknown }
  | ({ kind: "download" } & McpUiDownloadFileRequest["params"]);

export interface HostWindow {
  /** Resolves once the view has finished its handshake. */
  mount(mount: Mount): Promise<void>;
  bridges: Record<string, AppBridge>;
  askNode(viewId: string, request: ViewRequest): Promise<CallToolResult>;
}
