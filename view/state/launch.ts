import type { CallToolResult } from "@modelcontextprotocol/client";
import { signal } from "@preact/signals";
import { errorFromText } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { documentIdInText, type Summary } from "../../shared/summary.ts";
import { hasCode, messageOf, textOf } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { Session } from "./session.ts";

/** How long a host may say nothing at all before the view stops promising a PDF. */
const SILENCE_MS = 15_000;

export type Phase =
  | { name: "waiting" | "silent" | "cancelled" | "deleted" }
  | { name: "failed" | "forbidden"; message: string }
  | { name: "unreachable"; message: string; link: string | undefined; retry: () => void }
  | { name: "open"; session: Session };

/** Takes the view from the host's first word to an open document, or to the reason why there is none. */
export class Launch {
  readonly host: Host;
  readonly phase = signal<Phase>({ name: "waiting" });
  #documentId: string | undefined;
  #silenceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host) {
    this.host = host;
  }

  async start(): Promise<void> {
    this.#wait(SILENCE_MS);
    try {
      await this.host.connect({
        onProgress: () => this.#wait(LIMITS.renderMs + SILENCE_MS),
        onResult: (result) => this.#onResult(result),
        onDocument: (documentId) => void this.#open(documentId),
        onCancelled: () => this.#endWait({ name: "cancelled" }),
        onClosing: async () => {
          const phase = this.phase.value;
          if (phase.name === "open") await phase.session.close();
        },
      });
    } catch (error) {
      console.warn("The host did not complete the handshake.", error);
      this.#endWait({ name: "silent" });
    }
  }

  #wait(ms: number): void {
    if (this.phase.value.name !== "waiting" && this.phase.value.name !== "silent") return;
    this.#endWait({ name: "waiting" });
    this.#silenceTimer = setTimeout(() => this.#endWait({ name: "silent" }), ms);
  }

  #endWait(phase: Phase): void {
    clearTimeout(this.#silenceTimer);
    if (this.#documentId === undefined && phase.name !== this.phase.value.name) this.phase.value = phase;
  }

  /** A reopened chat replays an old result, so only the id is taken from it; the rest is asked for afresh. */
  #onResult(result: CallToolResult): void {
    const summary = result.structuredContent as Partial<Summary> | undefined;
    const documentId = summary?.document_id ?? documentIdInText(textOf(result));
    if (result.isError) {
      const { code, message } = errorFromText(textOf(result));
      this.#endWait(code === "cancelled" ? { name: "cancelled" } : { name: "failed", message });
    } else if (documentId === undefined) this.#endWait({ name: "silent" });
    else if (documentId !== this.#documentId) void this.#open(documentId, summary?.view_url ?? summary?.url);
  }

  async #open(documentId: string, link?: string): Promise<void> {
    clearTimeout(this.#silenceTimer);
    this.#documentId = documentId;
    this.host.remember?.(documentId);

    const fail = (error: unknown): void => {
      if (this.phase.value !== opened) return;
      const message = messageOf(error);
      if (hasCode(error, "not_found")) this.phase.value = { name: "deleted" };
      else if (hasCode(error, "forbidden")) this.phase.value = { name: "forbidden", message };
      else this.phase.value = { name: "unreachable", message, link, retry: () => void this.#open(documentId, link) };
    };
    const opened = { name: "open", session: new Session(this.host, documentId, fail) } as const;
    this.phase.value = opened;
    await opened.session.open().catch(fail);
  }
}
