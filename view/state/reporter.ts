import type { Finding } from "../../shared/findings.ts";
import { describeFormat, type Summary } from "../../shared/summary.ts";
import { quote } from "../../shared/wording.ts";
import type { ToolOutput } from "../host/document-tools.ts";
import type { Chat } from "../host/host.ts";
import type { Notices } from "./notices.ts";
import { describeRevision, findingKey } from "./report.ts";

/** Tells the model about the revision on screen. */
export class Reporter {
  readonly #chat: Chat;
  readonly #notices: Notices;
  readonly #everKnown = new Map<string, Finding>();
  #knownAtFirst: readonly Finding[] = [];
  /** Kept for later reports, each of which replaces the last. */
  #savedFormat = "";
  #hasExplainedRefusal = false;
  /** Each update replaces the last, so both parts of the context are kept and always sent together. */
  #changes: { text: string; revision: number } | undefined;
  #reading: string | undefined;

  constructor(chat: Chat, notices: Notices) {
    this.#chat = chat;
    this.#notices = notices;
  }

  /** Later reports say which findings were added or cleared since this revision. */
  startFrom({ findings }: Summary): void {
    this.#knownAtFirst = findings;
    this.#everKnown.clear();
    this.#learn(findings);
  }

  async updateContext(summary: Summary): Promise<void> {
    try {
      const verb = summary.finalized_at ? "finalized" : "adjusted";
      this.#noteChanges(`The person ${verb} a PDF in Galley's viewer.`, summary);
      await this.#sendContext();
    } catch {
      if (this.#hasExplainedRefusal || this.#notices.shown.value) return;
      this.#hasExplainedRefusal = true;
      this.#notices.showBriefly("Saved. Choose “Use this version” to tell the assistant.");
    }
  }

  /** The changes may have been made in another view, whose report this update replaces too. */
  async updateReading(text: string, latest: Summary): Promise<void> {
    this.#reading = text;
    const hasChanges = this.#changes || latest.adjustments.length > 0 || latest.edits?.length || latest.finalized_at;
    if (hasChanges && this.#changes?.revision !== latest.revision)
      this.#noteChanges("A PDF in Galley's viewer now stands as follows.", latest);
    // Reading goes on as well without a host that takes context.
    await this.#sendContext().catch(console.debug);
  }

  noteSavedFormat({ format }: Summary, template: ToolOutput<"save_format">): void {
    const name = `${quote(template.template_name)} (template_id ${quote(template.template_id)})`;
    this.#savedFormat = `The person saved this format to the template ${name}: ${describeFormat(format)}.\n`;
  }

  async sendMessage(summary: Summary): Promise<void> {
    try {
      await this.#chat.sendMessage(`Use this version of the PDF.\n${this.#describe(summary)}`);
      this.#notices.showBriefly(`Sent revision ${summary.revision} to the chat.`);
    } catch {
      const text = `The message was not sent. You can tell the assistant to use revision ${summary.revision}.`;
      this.#notices.show({ tone: "error", text });
    }
  }

  #noteChanges(lead: string, summary: Summary): void {
    this.#changes = { text: `${lead}\n${this.#describe(summary)}`, revision: summary.revision };
  }

  #sendContext(): Promise<void> {
    return this.#chat.updateContext([this.#changes?.text, this.#reading].filter(Boolean).join("\n\n"));
  }

  #describe(summary: Summary): string {
    this.#learn(summary.findings);
    return (
      this.#savedFormat +
      describeRevision(summary, { atFirst: this.#knownAtFirst, ever: [...this.#everKnown.values()] })
    );
  }

  #learn(findings: readonly Finding[]): void {
    for (const finding of findings) this.#everKnown.set(findingKey(finding), finding);
  }
}
