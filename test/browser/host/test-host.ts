import type { CallToolResult, Client, Tool } from "@modelcontextprotocol/client";
import { getToolUiResourceUri, isToolVisibilityModelOnly } from "@modelcontextprotocol/ext-apps/app-bridge";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { findBrowser } from "../../../server/print/find-browser.ts";
import { Chat } from "./chat.ts";
import type { ToolCall } from "./mounted-view.ts";
import { chatPageHtml, DEFAULT_POLICY, type Site, serve } from "./sites.ts";

type McpClient = Pick<Client, "listTools" | "readResource" | "callTool">;

interface Parts {
  client: McpClient;
  tools: Tool[];
  viewHtml: string;
  browser: Browser;
  chatSite: Site;
  viewSite: Site;
}

/**
 * A strict MCP Apps host for any server: the view comes through the client and runs in a sandboxed frame on another
 * origin, under the default policy, and can call only the tools that are visible to apps.
 */
export class TestHost {
  /** Policy violations, uncaught errors and calls to hidden tools, from every tab. */
  readonly faults: string[] = [];
  readonly viewHtml: string;
  readonly #parts: Parts;

  private constructor(parts: Parts) {
    this.#parts = parts;
    this.viewHtml = parts.viewHtml;
  }

  /** `toolName` is the tool whose view is shown. */
  static async start(client: McpClient, toolName: string, policy = DEFAULT_POLICY): Promise<TestHost> {
    const { tools } = await client.listTools();
    const uri = getToolUiResourceUri(tools.find((tool) => tool.name === toolName) ?? {});
    const [resource] = uri ? (await client.readResource({ uri })).contents : [];
    if (!resource || !("text" in resource)) throw new Error(`${toolName} has no view`);
    const [browser, chatSite, viewSite] = await Promise.all([
      findBrowser().then((executablePath) => chromium.launch({ executablePath })),
      chatPageHtml().then(serve),
      serve(resource.text, { "content-security-policy": policy }),
    ]);
    return new TestHost({ client, tools, viewHtml: resource.text, browser, chatSite, viewSite });
  }

  /** An empty tab whose faults are recorded. */
  async openTab(options: BrowserContextOptions = {}): Promise<Page> {
    const page = await this.#parts.browser.newPage({ viewport: { width: 760, height: 640 }, ...options });
    page.setDefaultTimeout(10_000);
    page.on("pageerror", (error) => this.faults.push(`Uncaught: ${error.message}`));
    await page.exposeFunction("reportViolation", (text: string) => this.faults.push(`Policy violation: ${text}`));
    await page.addInitScript(
      `addEventListener("securitypolicyviolation", (event) => reportViolation(event.violatedDirective + " " + event.blockedURI))`,
    );
    return page;
  }

  /** `script` runs first in the chat and in each view. */
  async openChat(options?: BrowserContextOptions, script?: string): Promise<Chat> {
    const chat = new Chat(await this.openTab(options), this.#parts.viewSite.url, (call) => this.#callAsApp(call));
    if (script) await chat.page.addInitScript(script);
    await chat.load(this.#parts.chatSite.url);
    return chat;
  }

  async closeTabs(): Promise<void> {
    await Promise.all(this.#parts.browser.contexts().map((context) => context.close()));
  }

  async close(): Promise<void> {
    await this.#parts.browser.close();
    this.#parts.chatSite.close();
    this.#parts.viewSite.close();
  }

  async #callAsApp({ name, args }: ToolCall): Promise<CallToolResult> {
    const tool = this.#parts.tools.find((candidate) => candidate.name === name);
    if (tool && !isToolVisibilityModelOnly(tool)) return this.#parts.client.callTool({ name, arguments: args });
    this.faults.push(`Called a tool that apps may not: ${name}`);
    throw new Error(`${name} is not visible to apps`);
  }
}
