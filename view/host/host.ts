import type { CallToolResult } from "@modelcontextprotocol/client";
import type { ReadonlySignal } from "@preact/signals";
import type { Sides } from "../../shared/paper.ts";

export interface Display {
  /** Fullscreen scrolls through every page; inline shows one. */
  fullscreen: boolean;
  canToggleFullscreen: boolean;
  inlineHeight: number;
  safeArea?: Sides<number>;
  /** How the person writes numbers, if the host knows better than the browser. */
  locale?: string;
}

export interface HostListener {
  /** The call that opened the view is being written or run. */
  onProgress(): void;
  /** The complete call had a password. Its other arguments are deliberately not passed on. */
  onPassword(password: string): void;
  onResult(result: CallToolResult): void;
  /** The host knows the document without a result. */
  onDocument(documentId: string): void;
  onCancelled(): void;
  onClosing(): Promise<void>;
}

/** The conversation around the view. Each method rejects if the host refuses. */
export interface Chat {
  updateContext(text: string): Promise<void>;
  sendMessage(text: string): Promise<void>;
}

/** Whatever surrounds the view: a chat application or a plain browser tab. */
export interface Host {
  readonly display: ReadonlySignal<Display>;
  readonly chat?: Chat;
  connect(listener: HostListener): Promise<void>;
  callTool(name: string, args: Record<string, unknown>): Promise<CallToolResult>;
  canSave(byteCount: number): boolean;
  /** False if the person or the host declined. */
  save(filename: string, file: Blob): Promise<boolean>;
  /** False if the link was not opened. */
  openLink?(url: string): Promise<boolean>;
  toggleFullscreen?(): Promise<void>;
  /** Keeps the id for a reload that replays no result. */
  remember?(documentId: string): void;
  rememberPage?(page: number): void;
  rememberedPage?(documentId: string): number | undefined;
}
