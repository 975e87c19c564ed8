import { signal } from "@preact/signals";
import type { GalleyError } from "../../shared/errors.ts";
import type { Summary } from "../../shared/summary.ts";
import { plural } from "../../shared/wording.ts";
import { DocumentTools } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { Adjuster } from "./adjuster.ts";
import { download } from "./download.ts";
import { Notices } from "./notices.ts";
import { Painter } from "./painter.ts";
import { Panels } from "./panels.ts";
import { Reporter } from "./reporter.ts";
import { type Revision, Revisions } from "./revisions.ts";
import { SiblingViews } from "./sibling-views.ts";
import { Stage } from "./stage.ts";
import { Viewport } from "./viewport.ts";

/** After a pause this long the agent may have revised the document. */
const RECHECK_AFTER_MS = 3000;

type Handover = "download" | "message";

/** One open document: wires the parts together and holds the actions that span them. */
export class Session {
  readonly host: Host;
  readonly notices = new Notices();
  readonly viewport: Viewport;
  readonly painter: Painter;
  readonly revisions: Revisions;
  readonly adjuster: Adjuster;
  readonly panels: Panels;
  readonly handovers = { download: signal(false), message: signal(false) };
  readonly #tools: DocumentTools;
  readonly #siblings: SiblingViews;
  readonly #reporter: Reporter | undefined;
  #lastUsedAt = 0;

  constructor(host: Host, documentId: string, onGone: (error: GalleyError) => void) {
    this.host = host;
    this.#tools = new DocumentTools(host, documentId, onGone);
    this.viewport = new Viewport(host.display);
    this.painter = new Painter(this.#tools, this.viewport, (error) =>
      this.notices.showError("A page could not be drawn.", error),
    );
    const stage = new Stage(this.#tools, this.viewport, this.painter);
    this.revisions = new Revisions(this.#tools, stage);
    this.adjuster = new Adjuster(this.revisions, stage, this.notices, this.#onChanged.bind(this));
    this.panels = new Panels(this.revisions.summary, this.viewport);
    this.#siblings = new SiblingViews(documentId, () => void this.#reportSiblingChange());
    this.#reporter = host.chat && new Reporter(host.chat, this.notices);
  }

  async open(): Promise<void> {
    await this.revisions.open();
    const summary = this.revisions.summary.value;
    if (!summary) return;
    this.#reporter?.startFrom(summary);
    document.title = summary.filename;
  }

  /** The person is using this view. `keepRevision` is for a press that must act on what they see now. */
  touch(keepRevision: boolean): void {
    const mayBeBehind = !this.#siblings.isLeading || Date.now() - this.#lastUsedAt > RECHECK_AFTER_MS;
    this.#siblings.touch();
    this.#lastUsedAt = keepRevision ? 0 : Date.now();
    if (mayBeBehind && !keepRevision) void this.#catchUp();
  }

  download(): Promise<void> {
    return this.#handOver("download", (revision) => download(revision, this.host, this.#tools, this.notices));
  }

  useThisVersion(): Promise<void> {
    return this.#handOver("message", async ({ summary }) => this.#reporter?.sendMessage(summary));
  }

  toggleFullscreen(): void {
    this.host.toggleFullscreen?.().catch(() => this.notices.showBriefly("This app did not change the view's size."));
  }

  /** Waits for a pending change, so that what leaves the view is what is on screen. If it is refused, nothing leaves. */
  async #handOver(kind: Handover, send: (revision: Revision) => Promise<void>): Promise<void> {
    const isUnderWay = this.handovers[kind];
    if (isUnderWay.value) return;
    isUnderWay.value = true;
    try {
      const revision = (await this.adjuster.settle()) && this.revisions.current.value;
      if (revision) await send(revision);
    } finally {
      isUnderWay.value = false;
    }
  }

  async #catchUp(): Promise<void> {
    const newer = this.revisions.summary.value && (await this.adjuster.catchUp());
    if (!newer) return;
    this.#reporter?.startFrom(newer);
    this.notices.showBriefly(`Updated to the latest version, revision ${newer.revision}.`);
  }

  #onChanged(summary: Summary, before: Summary): void {
    const newNotes = summary.notes.filter((note) => !before.notes.includes(note));
    if (newNotes.length > 0) this.notices.show({ tone: "info", text: newNotes.join(" ") });
    else this.notices.spoken.value = `Saved as revision ${summary.revision}, ${plural(summary.page_count, "page")}.`;
    if (this.#siblings.isLeading) void this.#reporter?.updateContext(summary);
    else this.#siblings.announceChange();
  }

  /** The person left another view before its change was stored, so this one speaks for it. */
  async #reportSiblingChange(): Promise<void> {
    await this.adjuster.catchUp();
    const summary = this.revisions.summary.value;
    if (summary) await this.#reporter?.updateContext(summary);
  }
}
