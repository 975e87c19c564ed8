import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostCapabilities, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Page } from "playwright-core";
import { MountedView, type ToolCall } from "./mounted-view.ts";
import type { HostWindow, ViewRequest } from "./wire.ts";

const CAPABILITIES = {
  serverTools: {},
  downloadFile: {},
  openLinks: {},
  message: { text: {} },
  updateModelContext: { text: {} },
  viewState: { maxBytes: 4096 },
} satisfies McpUiHostCapabilities;

export interface ViewOptions {
  /** What this host does not do. `structuredContent` is dropped from the result that opens the view. */
  withhold?: (keyof typeof CAPABILITIES | "structuredContent")[];
  context?: McpUiHostContext;
}

/** One conversation, in a tab of its own. */
export class Chat {
  readonly page: Page;
  readonly #viewUrl: string;
  readonly #callAsApp: (call: ToolCall) => Promise<CallToolResult>;
  readonly #views = new Map<string, MountedView>();

  constructor(page: Page, viewUrl: string, callAsApp: (call: ToolCall) => Promise<CallToolResult>) {
    this.page = page;
    this.#viewUrl = viewUrl;
    this.#callAsApp = callAsApp;
  }

  async load(chatUrl: string): Promise<void> {
    await this.page.exposeFunction("askNode", (id: string, request: ViewRequest) =>
      this.#views.get(id)?.answer(request),
    );
    await this.page.goto(chatUrl);
  }

  /** Adds a view that has been told nothing yet. */
  async mount({ withhold = [], context }: ViewOptions = {}): Promise<MountedView> {
    const id = `view-${this.#views.size + 1}`;
    const view = new MountedView(id, this.page, this.#callAsApp);
    this.#views.set(id, view);
    const withheld = new Set<string>(withhold);
    const mount = {
      id,
      url: this.#viewUrl,
      capabilities: Object.fromEntries(Object.entries(CAPABILITIES).filter(([name]) => !withheld.has(name))),
      context: { displayMode: "inline", viewState: null, availableDisplayModes: ["inline", "fullscreen"], ...context },
    };
    await this.page.evaluate(
      (json) => (window as unknown as HostWindow).mount(JSON.parse(json)),
      JSON.stringify(mount),
    );
    return view;
  }

  /** Adds a view of a tool's result. `prepare` runs before the view hears of it. */
  async show(
    result: CallToolResult,
    options: ViewOptions & { input?: Record<string, unknown>; prepare?: (view: MountedView) => void } = {},
  ): Promise<MountedView> {
    const view = await this.mount(options);
    options.prepare?.(view);
    await view.send("sendToolInput", { arguments: options.input ?? {} });
    await view.send(
      "sendToolResult",
      options.withhold?.includes("structuredContent") ? { content: result.content } : result,
    );
    return view;
  }
}
