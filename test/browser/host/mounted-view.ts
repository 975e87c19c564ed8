import type { CallToolResult } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { FrameLocator, Page } from "playwright-core";
import type { HostWindow, ViewRequest } from "./wire.ts";

export interface ToolCall {
  name: string;
  args: Record<string, unknown>;
}

export interface HeldReply {
  /** Resolves when the server has answered and the host is sitting on the answer. */
  arrived: Promise<void>;
  /** Resolves when the view has been given the answer. */
  release(): Promise<void>;
}

type Notification = "sendToolInput" | "sendToolInputPartial" | "sendToolResult" | "sendToolCancelled";
type BridgeMethod = Notification | "sendHostContextChange" | "teardownResource";

/** One view in a chat: what it asked of the host, and ways to interfere with the answers. */
export class MountedView {
  readonly frame: FrameLocator;
  readonly calls: ToolCall[] = [];
  readonly contexts: string[] = [];
  readonly messages: string[] = [];
  readonly links: string[] = [];
  readonly states: unknown[] = [];
  readonly downloads: { uri: string; bytes: Buffer }[] = [];
  /** Makes the person say no to every download, link and message. */
  declines = false;
  /** Stands between the view and the server. It may change an answer, delay it, or throw. */
  intercept: (call: ToolCall, forward: () => Promise<CallToolResult>) => Promise<CallToolResult> = (_call, forward) =>
    forward();

  readonly #id: string;
  readonly #page: Page;
  readonly #callAsApp: (call: ToolCall) => Promise<CallToolResult>;
  readonly #holds: { matches(call: ToolCall): boolean; wait(): Promise<void> }[] = [];

  constructor(id: string, page: Page, callAsApp: (call: ToolCall) => Promise<CallToolResult>) {
    this.#id = id;
    this.#page = page;
    this.#callAsApp = callAsApp;
    this.frame = page.frameLocator(`iframe[name="${id}"]`);
  }

  callsTo(name: string): ToolCall["args"][] {
    return this.calls.filter((call) => call.name === name).map((call) => call.args);
  }

  /** Holds back the answer to the next call of this tool. */
  hold(name: string, matches: (args: ToolCall["args"]) => boolean = () => true): HeldReply {
    let arrive = (): void => {};
    let release = (): void => {};
    const arrived = new Promise<void>((resolve) => {
      arrive = resolve;
    });
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const wait = (): Promise<void> => {
      arrive();
      return released;
    };
    this.#holds.push({ matches: (call) => call.name === name && matches(call.args), wait });
    return { arrived, release: () => arrived.then(release).then(() => this.flush()) };
  }

  async send<Method extends BridgeMethod>(method: Method, params: Parameters<AppBridge[Method]>[0]): Promise<void> {
    await this.#page.evaluate(
      ([id, name, value]) => (window as unknown as HostWindow).bridges[id]?.[name](value as never),
      [this.#id, method as BridgeMethod, params as unknown] as const,
    );
  }

  /** Lets the view paint and makes a round trip to it, after which all that it has sent is on record. */
  async flush(): Promise<void> {
    const ping = (): Promise<unknown> =>
      this.#page.evaluate((id) => (window as unknown as HostWindow).bridges[id]?.request({ method: "ping" }), this.#id);
    await ping();
    await this.frame.locator("body").evaluate(async (body) => {
      body.scrollIntoView({ block: "nearest" });
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    });
    await ping();
  }

  async answer(request: ViewRequest): Promise<CallToolResult> {
    if (request.kind === "tool") return this.#answerCall({ name: request.name, args: request.args });
    if (request.kind === "context") this.contexts.push(request.text);
    else if (request.kind === "state") this.states.push(request.state);
    else if (this.declines) return { content: [], isError: true };
    else if (request.kind === "message") this.messages.push(request.text);
    else if (request.kind === "link") this.links.push(request.url);
    else if (request.kind === "download") {
      for (const item of request.contents) {
        if (item.type !== "resource" || !("blob" in item.resource)) throw new Error("Only embedded bytes are saved");
        this.downloads.push({ uri: item.resource.uri, bytes: Buffer.from(item.resource.blob, "base64") });
      }
    }
    return { content: [] };
  }

  async #answerCall(call: ToolCall): Promise<CallToolResult> {
    this.calls.push(call);
    const index = this.#holds.findIndex((hold) => hold.matches(call));
    const [hold] = index < 0 ? [] : this.#holds.splice(index, 1);
    const result = await this.intercept(call, () => this.#callAsApp(call));
    await hold?.wait();
    return result;
  }
}
