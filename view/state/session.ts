import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { GalleyError } from "../../shared/errors.ts";
import type { Summary } from "../../shared/summary.ts";
import { plural } from "../../shared/wording.ts";
import { localeOf, moneyText } from "../data/decimals.ts";
import type { Edit } from "../data/edits.ts";
import { PageEditor } from "../edit/page-editor.ts";
import { History } from "../history/history.ts";
import { DocumentTools } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { InvoiceReader } from "../invoice/invoice-reader.ts";
import { ReadingContext } from "../reading/context.ts";
import { Reading } from "../reading/reading.ts";
import { Selector, type TextSelection } from "../reading/selector.ts";
import { focusPages } from "../reading/text-geometry.ts";
import { Adjuster } from "./adjuster.ts";
import { DataEditor } from "./data-editor.ts";
import { download, type FileKind } from "./download.ts";
import { Finalizer } from "./finalizer.ts";
import { Form } from "./form.ts";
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
const KEEP_PAGE_AFTER_MS = 400;

/** Where the agent asked for the document to be opened. */
export interface Start {
  page?: number | undefined;
  search?: string | undefined;
}

type Handover = "download" | "xml" | "message" | "template" | "question";

/** One open document: wires the parts together and holds the actions that span them. */
export class Session {
  readonly host: Host;
  readonly tools: DocumentTools;
  readonly stage: Stage;
  readonly editor: PageEditor;
  readonly history: History;
  readonly received: InvoiceReader;
  readonly notices = new Notices();
  readonly viewport: Viewport;
  readonly painter: Painter;
  readonly selector: Selector;
  readonly reading: Reading;
  readonly selection: ReadonlySignal<TextSelection | undefined>;
  readonly revisions: Revisions;
  readonly adjuster: Adjuster;
  readonly panels: Panels;
  readonly form: Form;
  readonly finalizer: Finalizer;
  readonly locale: ReadonlySignal<string>;
  readonly handovers = {
    download: signal(false),
    xml: signal(false),
    message: signal(false),
    template: signal(false),
    question: signal(false),
  };
  readonly #formatInTemplate = signal<string | undefined>(undefined);
  readonly #documentId: string;
  readonly #siblings: SiblingViews;
  readonly #reporter: Reporter | undefined;
  readonly #context: ReadingContext | undefined;
  #lastUsedAt = 0;

  constructor(host: Host, documentId: string, onGone: (error: GalleyError) => void) {
    this.host = host;
    this.#documentId = documentId;
    this.tools = new DocumentTools(host, documentId, onGone);
    this.viewport = new Viewport(host.display);
    this.painter = new Painter(this.tools, this.viewport, (error) =>
      this.notices.showError("A page could not be drawn.", error),
    );
    this.selector = new Selector(this.viewport, this.painter, this.notices);
    this.selection = this.selector.selection;
    const stage = new Stage(this.tools, this.viewport, this.painter);
    this.stage = stage;
    this.revisions = new Revisions(this.tools, stage);
    this.adjuster = new Adjuster(this.revisions, stage, this.notices, this.#onChanged.bind(this));
    this.panels = new Panels(this.revisions.summary, this.viewport);
    this.#siblings = new SiblingViews(documentId, () => void this.#reportSiblingChange());
    this.#reporter = host.chat && new Reporter(host.chat, this.notices);
    this.locale = computed(() => localeOf(host.display.value.locale));
    const editor = new DataEditor(this.tools, this.revisions, this.adjuster, this.locale);
    this.form = new Form(editor, this.viewport.isContinuous);
    this.finalizer = new Finalizer(this.revisions, this.adjuster, editor, this.#onFinalized.bind(this));
    this.reading = new Reading(this);
    this.#context = this.#reporter && new ReadingContext(this, this.#reporter, this.#siblings);
    this.editor = new PageEditor(this);
    this.history = new History(this);
    this.received = new InvoiceReader(this);
    effect(() => {
      if (this.panels.open.value === "data" && this.revisions.summary.value) untracked(() => editor.load());
    });
    effect(() => {
      const [edit] = editor.problems.value;
      // Closing the form commits its last field, so a refusal can come when there is no field to show it at.
      if (!edit || this.panels.open.peek() === "data" || this.panels.isFinal.peek()) return;
      this.notices.show({ tone: "error", text: `${edit.place.label} was not saved. ${edit.problem}` });
    });
  }

  /** The person has changed the format, and the template does not have it yet. */
  readonly canSaveFormat = computed(() => {
    const summary = this.revisions.summary.value;
    // A browser link may change its own document only.
    if (!this.host.chat || !summary?.template_id) return false;
    if (JSON.stringify(summary.format) === this.#formatInTemplate.value) return false;
    return summary.adjustments.some(
      (adjustment) => !adjustment.startsWith("data.") && !adjustment.endsWith("to the data"),
    );
  });

  async open(start: Start = {}): Promise<void> {
    // Someone who comes back has read on from where the agent opened it.
    const lastRead = this.host.rememberedPage?.(this.#documentId);
    this.viewport.goTo(lastRead ?? start.page ?? 1);
    await this.revisions.open();
    const summary = this.revisions.summary.value;
    if (!summary) return;
    this.#reporter?.startFrom(summary);
    document.title = summary.filename;
    if (start.search) this.reading.search.startWith(start.search);
    this.#keepPage();
  }

  async close(): Promise<void> {
    this.history.close();
    this.form.editor.commitAll();
    await this.adjuster.settle();
  }

  /** The person is using this view. `keepRevision` is for a press that must act on what they see now. */
  touch(keepRevision: boolean): void {
    const mayBeBehind = !this.#siblings.isLeading || Date.now() - this.#lastUsedAt > RECHECK_AFTER_MS;
    this.takeLead();
    this.#lastUsedAt = keepRevision ? 0 : Date.now();
    if (mayBeBehind && !keepRevision) void this.#catchUp();
  }

  /** From now on this view speaks to the model, and the others of its document do not. */
  takeLead(): void {
    if (!this.#siblings.isLeading) this.#context?.takeLead();
    this.#siblings.touch();
  }

  askAboutSelection(question: string): Promise<void> {
    const selected = this.selection.value;
    return this.#handOver("question", async ({ summary }) => {
      if (!selected || !this.#context) return;
      try {
        await this.host.chat?.sendMessage(this.#context.messageAbout(selected, question, summary));
        this.selector.clear();
        focusPages();
        this.notices.showBriefly("Sent to the chat.");
      } catch {
        this.notices.show({ tone: "error", text: "The question was not sent. You can copy the text into the chat." });
      }
    });
  }

  download(file: FileKind = "pdf"): Promise<void> {
    return this.#handOver(file === "xml" ? file : "download", (revision) =>
      download(revision, file, this.host, this.tools, this.notices),
    );
  }

  useThisVersion(): Promise<void> {
    return this.#handOver("message", async ({ summary }) => this.#reporter?.sendMessage(summary));
  }

  saveFormat(): Promise<void> {
    return this.#handOver("template", async ({ summary }) => {
      try {
        const template = await this.tools.call("save_format", { revision: summary.revision });
        this.#formatInTemplate.value = JSON.stringify(summary.format);
        const text = `Saved. New documents from “${template.template_name}” will have this format.`;
        this.notices.show({ tone: "info", text });
        this.#reporter?.noteSavedFormat(summary, template);
        await this.#reporter?.updateContext(this.revisions.summary.value ?? summary);
      } catch (error) {
        this.notices.showError("The format was not saved to the template.", error);
      }
    });
  }

  /** A form wants room, so it asks for fullscreen. Where there is none, it comes in pages. */
  toggleForm(): void {
    this.panels.toggle("data");
    const { fullscreen, canToggleFullscreen } = this.host.display.value;
    const wantsRoom = this.panels.open.value === "data" && !fullscreen && canToggleFullscreen;
    if (wantsRoom) this.host.toggleFullscreen?.().catch(console.warn);
  }

  showEdit({ place }: Edit): void {
    this.panels.toggle("data");
    this.form.show(place);
  }

  toggleFinalize(): void {
    this.form.editor.commitAll();
    this.finalizer.problem.value = undefined;
    this.panels.toggle("finalize");
  }

  toggleFullscreen(): void {
    this.host.toggleFullscreen?.().catch(() => this.notices.showBriefly("This app did not change the view's size."));
  }

  /** Waits for a pending change, so that what leaves the view is what is on screen. If it is refused, nothing leaves. */
  async #handOver(kind: Handover, send: (revision: Revision) => Promise<void>): Promise<void> {
    const isUnderWay = this.handovers[kind];
    if (isUnderWay.value) return;
    isUnderWay.value = true;
    // On a phone, pressing a button may leave the focus in a field.
    this.form.editor.commitAll();
    try {
      const revision = (await this.adjuster.settle()) && this.revisions.current.value;
      if (revision) await send(revision);
    } finally {
      isUnderWay.value = false;
    }
  }

  #keepPage(): void {
    let kept = this.viewport.page.value;
    effect(() => {
      const page = this.viewport.page.value;
      if (page === kept) return;
      const timer = setTimeout(() => {
        kept = page;
        this.host.rememberPage?.(page);
      }, KEEP_PAGE_AFTER_MS);
      return () => clearTimeout(timer);
    });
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
    else {
      const { revision, page_count: pageCount, totals } = summary;
      const isNewAmount = totals && totals.due !== before.totals?.due;
      const due = isNewAmount ? ` ${moneyText(totals.due, totals.currency, this.locale.value)} is due.` : "";
      this.notices.spoken.value = `Saved as revision ${revision}, ${plural(pageCount, "page")}.${due}`;
    }
    this.#report(summary);
  }

  #onFinalized(summary: Summary): void {
    document.title = summary.filename;
    this.notices.showBriefly(summary.number ? `Finalized as ${summary.number}.` : "Finalized.");
    this.#report(summary);
  }

  #report(summary: Summary): void {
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
