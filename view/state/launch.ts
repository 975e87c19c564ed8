import type { CallToolResult } from "@modelcontextprotocol/client";
import { signal } from "@preact/signals";
import { errorFromText } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { plural, quote } from "../../shared/wording.ts";
import { hasCode, messageOf, textOf } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { type Opening, openingOf } from "../opening/opening.ts";
import { type Choice, Picker } from "../opening/picker.ts";
import { Session } from "./session.ts";

/** How long a host may say nothing at all before the view stops promising a PDF. */
const SILENCE_MS = 15_000;

export type Phase =
  | { name: "waiting" | "silent" | "cancelled" | "deleted" }
  | { name: "failed" | "forbidden"; message: string }
  | { name: "unreachable"; message: string; link: string | undefined; retry: () => void }
  | { name: "picking"; picker: Picker }
  | { name: "open"; session: Session };

/** Takes the view from the host's first word to an open document, or to the reason why there is none. */
export class Launch {
  readonly host: Host;
  readonly phase = signal<Phase>({ name: "waiting" });
  #documentId: string | undefined;
  #password: string | undefined;
  #silenceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host) {
    this.host = host;
  }

  async start(): Promise<void> {
    this.#wait(SILENCE_MS);
    try {
      await this.host.connect({
        onProgress: () => this.#wait(LIMITS.renderMs + SILENCE_MS),
        onPassword: (password) => this.#onPassword(password),
        onResult: (result) => this.#onResult(result),
        onDocument: (documentId) => void this.#open({ documentId }),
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

  /** A reopened chat may replay the input after the document has begun to open. */
  #onPassword(password: string): void {
    const phase = this.phase.value;
    this.#password = password;
    if (phase.name === "open") phase.session.tools.passwords.enter(password);
  }

  /** A reopened chat replays an old result, so little is taken from it; the rest is asked for afresh. */
  #onResult(result: CallToolResult): void {
    const opening = openingOf(result);
    if (result.isError) {
      const { code, message } = errorFromText(textOf(result));
      this.#endWait(code === "cancelled" ? { name: "cancelled" } : { name: "failed", message });
    } else if (opening === undefined) this.#endWait({ name: "silent" });
    else if (opening === "picker") {
      this.#endWait({ name: "picking", picker: new Picker(this.host, (choice) => this.#onChosen(choice)) });
    } else if (opening.documentId !== this.#documentId) void this.#open(opening);
  }

  #onChosen({ document_id: documentId, filename, page_count: pages }: Choice): void {
    const length = pages > 0 ? ` (${plural(pages, "page")})` : "";
    const report = `The person opened ${quote(filename, 200)}${length} in the view.\ndocument_id: ${documentId}`;
    this.host.chat?.updateContext(report).catch(console.warn);
    void this.#open({ documentId });
  }

  async #open(opening: Opening): Promise<void> {
    const { documentId, link, start } = opening;
    clearTimeout(this.#silenceTimer);
    this.#documentId = documentId;
    this.host.remember?.(documentId);

    const fail = (error: unknown): void => {
      if (this.phase.value !== opened) return;
      const message = messageOf(error);
      if (hasCode(error, "not_found")) this.phase.value = { name: "deleted" };
      else if (hasCode(error, "forbidden")) this.phase.value = { name: "forbidden", message };
      else this.phase.value = { name: "unreachable", message, link, retry: () => void this.#open(opening) };
    };
    const opened = { name: "open", session: new Session(this.host, documentId, fail) } as const;
    opened.session.tools.password.value = this.#password;
    this.phase.value = opened;
    await opened.session.open(start).catch(fail);
  }
}
