import type { CallToolResult } from "@modelcontextprotocol/client";
import {
  App,
  applyDocumentTheme,
  applyHostFonts,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import { signal } from "@preact/signals";
import { toBase64 } from "../base64.ts";
import type { Chat, Display, Host, HostListener } from "./host.ts";

declare const GALLEY_VERSION: string;

const INLINE_HEIGHT = 500;
const MIN_INLINE_HEIGHT = 360;
/** A host's download travels as one base64 message; a larger file goes by link. */
const MAX_SAVE_BYTES = 20_000_000;
/** The host may be showing a dialog, which can outlast the default timeout. */
const WAIT_FOR_PERSON = { timeout: 10 * 60_000 };

function displayOf(context: McpUiHostContext): Display {
  const room: { height?: number; maxHeight?: number; width?: number; maxWidth?: number } =
    context.containerDimensions ?? {};
  const fullscreen = context.displayMode === "fullscreen";
  return {
    fullscreen,
    canToggleFullscreen: context.availableDisplayModes?.includes(fullscreen ? "inline" : "fullscreen") ?? false,
    inlineHeight: Math.max(MIN_INLINE_HEIGHT, room.height ?? Math.min(INLINE_HEIGHT, room.maxHeight ?? INLINE_HEIGHT)),
    safeArea: context.safeAreaInsets,
    locale: context.locale,
  };
}

/** An MCP Apps host, such as Claude or ChatGPT. */
export class ChatHost implements Host {
  readonly display = signal(displayOf({}));
  readonly #app = new App(
    { name: "Galley", version: GALLEY_VERSION },
    { availableDisplayModes: ["inline", "fullscreen"] },
  );
  #context: McpUiHostContext = {};

  // Tried whatever the host advertises: some serve more than they declare, and a refusal is handled.
  readonly chat: Chat = {
    updateContext: async (text) => {
      await this.#app.updateModelContext({ content: [{ type: "text", text }] });
    },
    sendMessage: async (text) => {
      const reply = await this.#app.sendMessage({ role: "user", content: [{ type: "text", text }] }, WAIT_FOR_PERSON);
      if (reply.isError) throw new Error("The host declined the message");
    },
  };

  async connect(listener: HostListener): Promise<void> {
    const app = this.#app;
    app.addEventListener("toolinputpartial", () => listener.onProgress());
    app.addEventListener("toolinput", ({ arguments: input }) => {
      listener.onProgress();
      if (typeof input?.password === "string") listener.onPassword(input.password);
    });
    app.addEventListener("toolresult", (result) => listener.onResult(result));
    app.addEventListener("toolcancelled", () => listener.onCancelled());
    app.addEventListener("hostcontextchanged", (change) => this.#adopt(change));
    app.onteardown = () => listener.onClosing().then(() => ({}));
    await app.connect();

    this.#adopt(app.getHostContext() ?? {});
    const remembered = this.#context.viewState?.document_id;
    if (typeof remembered === "string") listener.onDocument(remembered);
  }

  callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult> {
    return this.#app.callServerTool({ name, arguments: args });
  }

  canSave(byteCount: number): boolean {
    return Boolean(this.#app.getHostCapabilities()?.downloadFile) && byteCount <= MAX_SAVE_BYTES;
  }

  async save(filename: string, file: Blob): Promise<boolean> {
    // Claude takes the name from the URI without decoding it, so what a URI cannot hold is replaced, not escaped.
    const uri = `file:///${filename.replace(/[#?%/\\]/g, "_")}`;
    const resource = { uri, mimeType: file.type, blob: await toBase64(file) };
    const reply = await this.#app.downloadFile({ contents: [{ type: "resource", resource }] }, WAIT_FOR_PERSON);
    return !reply.isError;
  }

  async openLink(url: string): Promise<boolean> {
    if (!this.#app.getHostCapabilities()?.openLinks) return false;
    return !(await this.#app.openLink({ url }, WAIT_FOR_PERSON)).isError;
  }

  async toggleFullscreen(): Promise<void> {
    const { mode } = await this.#app.requestDisplayMode({
      mode: this.display.value.fullscreen ? "inline" : "fullscreen",
    });
    this.#adopt({ displayMode: mode });
  }

  remember(documentId: string): void {
    if (this.#context.viewState?.document_id !== documentId) this.#store({ document_id: documentId });
  }

  rememberPage(page: number): void {
    const state = this.#context.viewState;
    if (state && page !== (state.page ?? 1)) this.#store({ ...state, page });
  }

  rememberedPage(documentId: string): number | undefined {
    const state = this.#context.viewState;
    return state?.document_id === documentId && typeof state.page === "number" ? state.page : undefined;
  }

  #store(viewState: NonNullable<McpUiHostContext["viewState"]>): void {
    const storage = this.#app.getHostCapabilities()?.viewState;
    if (!storage || storage.readOnly) return;
    this.#context = { ...this.#context, viewState };
    this.#app.setViewState(viewState).catch(console.warn);
  }

  #adopt(change: McpUiHostContext): void {
    this.#context = { ...this.#context, ...change };
    if (change.theme) applyDocumentTheme(change.theme);
    if (change.styles?.variables) applyHostStyleVariables(change.styles.variables);
    if (change.styles?.css?.fonts) applyHostFonts(change.styles.css.fonts);
    this.display.value = displayOf(this.#context);
  }
}
