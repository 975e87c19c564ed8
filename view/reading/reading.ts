import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Size } from "../../shared/paper.ts";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import type { Session } from "../state/session.ts";
import { Attachments } from "./attachments.ts";
import { Links } from "./links.ts";
import { Outline } from "./outline.ts";
import { Search } from "./search.ts";
import { Thumbnails } from "./thumbnails.ts";

export type SidebarTab = "Pages" | "Outline" | "Attachments";

/** In a narrower view the sidebar takes the pages' place. */
const ROOM_FOR_SIDEBAR = { alone: 600, besidePanel: 920 };

/** The ways of finding one's way round the document. */
export class Reading {
  /** PDF.js's hold on the revision on screen, once it is open. */
  readonly reader: ReadonlySignal<PdfReader | undefined>;
  readonly search: Search;
  readonly links: Links;
  readonly outline: Outline;
  readonly attachments: Attachments;
  readonly thumbnails: Thumbnails;
  readonly frame = signal<Size>({ width: innerWidth, height: innerHeight });
  readonly tab = signal<SidebarTab>("Pages");
  readonly wantsSidebar = signal(false);
  readonly showsViewOptions = signal(false);
  /** The person is writing a question about their selection. */
  readonly isAsking = signal(false);
  readonly #labels = signal<readonly string[]>([]);
  readonly #session: Session;

  constructor(session: Session) {
    const { painter, viewport, tools, notices } = session;
    this.#session = session;
    this.reader = computed(() => {
      const reader = painter.edition.value?.reader;
      return reader?.state.value === "open" ? reader : undefined;
    });
    const revision = computed(() => painter.edition.value?.revision);
    const readerFor = (tab: SidebarTab): ReadonlySignal<PdfReader | undefined> =>
      computed(() => (this.sidebar.value === tab ? this.reader.value : undefined));
    this.search = new Search(tools, revision, viewport, notices);
    this.attachments = new Attachments(session, this.reader, readerFor("Attachments"));
    this.links = new Links(session, this.reader, this.attachments);
    this.outline = new Outline(readerFor("Outline"), viewport);
    this.thumbnails = new Thumbnails(tools, revision);
    effect(() => void this.#readLabels(this.reader.value));
    effect(() => {
      if (session.panels.open.value) untracked(() => this.makeRoom());
    });
    effect(() => {
      if (!session.selection.value) this.isAsking.value = false;
    });
  }

  readonly sidebar = computed(() =>
    this.wantsSidebar.value && this.#session.viewport.isContinuous.value ? this.tab.value : undefined,
  );

  readonly coversPages = computed(() => {
    const needed = ROOM_FOR_SIDEBAR[this.#session.panels.open.value ? "besidePanel" : "alone"];
    return this.sidebar.value !== undefined && this.frame.value.width < needed;
  });

  /** What the document calls a page, such as "iv", or else its number. */
  labelOf(page: number): string {
    return this.#labels.value[page - 1]?.trim() || String(page);
  }

  /** A label wins over a number, as it is what the page itself shows. "#12" is always the twelfth page. */
  pageNamed(typed: string): number | undefined {
    const name = typed.normalize("NFKC").trim();
    const labels = this.#labels.value.map((label) => label.normalize("NFKC").trim());
    const exact = labels.indexOf(name);
    const index = exact >= 0 ? exact : labels.findIndex((label) => label.toLowerCase() === name.toLowerCase());
    if (name && index >= 0) return index + 1;
    return /^#?\d+$/.test(name) ? Number(name.replace("#", "")) : undefined;
  }

  /** Uncovers the pages, if the sidebar hides them. */
  makeRoom(): void {
    if (!this.coversPages.value) return;
    if (document.activeElement?.closest(".sidebar")) document.getElementById("sidebar-toggle")?.focus();
    this.wantsSidebar.value = false;
  }

  async #readLabels(reader: PdfReader | undefined): Promise<void> {
    if (!reader) return;
    const labels = await reader.ask((pdf) => pdf.getPageLabels()).catch(() => null);
    if (reader === this.reader.peek()) this.#labels.value = labels ?? [];
  }
}
