import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { ReceivedInvoice } from "../../shared/received-invoice.ts";
import type { Session } from "../state/session.ts";

/** From this width, a page is still readable beside the panel. */
const ROOMY_WIDTH = 900;
/** Below this width, the panel takes the place of an inline page. */
const NARROW_WIDTH = 600;

/** The e-invoice inside the revision on screen: what its summary has, and then what was read of the rest. */
export class InvoiceReader {
  readonly isReading = signal(false);
  readonly #session: Session;
  readonly #read = signal<{ revision: number; invoice: ReceivedInvoice | undefined } | undefined>(undefined);
  readonly #marksDue = signal(false);
  #hasOpened = false;

  constructor(session: Session) {
    this.#session = session;
    const { revisions, panels, host, reading } = session;
    effect(() => {
      const summary = revisions.summary.value;
      if (!summary?.imported || this.#read.value?.revision === summary.revision) return;
      // Nothing of a locked file's invoice is stored, so its summary has none.
      const wantsRest = panels.open.value === "invoice" && (this.hasMore.value || this.invoice.value?.shortened);
      if (summary.needs_password || wantsRest) untracked(() => void this.#readFrom(0));
    });
    effect(() => {
      const hasRoom = host.display.value.fullscreen && reading.frame.value.width >= ROOMY_WIDTH;
      if (this.#hasOpened || !this.invoice.value || !hasRoom) return;
      this.#hasOpened = true;
      untracked(() => panels.open.value ?? this.toggle());
    });
  }

  readonly invoice = computed(() => {
    const [summary, read] = [this.#session.revisions.summary.value, this.#read.value];
    return read && read.revision === summary?.revision ? read.invoice : summary?.received_invoice;
  });

  readonly hasMore = computed(() => (this.invoice.value?.lines?.length ?? 0) < (this.invoice.value?.line_count ?? 0));

  /** Where the amount due is outlined, once the person has asked for it. */
  readonly mark = computed(() => (this.#marksDue.value ? this.invoice.value?.due_on_page : undefined));

  toggle(): void {
    this.#hasOpened = true;
    this.#marksDue.value = false;
    this.#session.panels.toggle("invoice");
  }

  showDue(): void {
    const { viewport, panels, reading, notices } = this.#session;
    const place = this.invoice.value?.due_on_page;
    if (!place) return;
    batch(() => {
      this.#marksDue.value = true;
      viewport.show(place);
      notices.spoken.value = `The amount is outlined on page ${place.page}.`;
    });
    if (viewport.isContinuous.value || reading.frame.value.width >= NARROW_WIDTH) return;
    panels.close();
    document.getElementById("invoice-toggle")?.focus();
  }

  async readMore(): Promise<void> {
    if (this.isReading.value) return;
    const isBegun = this.#read.value?.revision === this.#session.revisions.summary.value?.revision;
    await this.#readFrom(isBegun ? (this.invoice.value?.lines?.length ?? 0) : 0);
  }

  async #readFrom(offset: number): Promise<void> {
    const { tools, revisions, notices } = this.#session;
    const revision = revisions.summary.value?.revision ?? 0;
    const earlier = this.invoice.value?.lines?.slice(0, offset) ?? [];
    this.isReading.value = true;
    try {
      const { invoice } = await tools.call("read_invoice", { revision, offset });
      const whole = invoice?.lines ? { ...invoice, lines: [...earlier, ...invoice.lines] } : invoice;
      if (revision === revisions.summary.value?.revision) this.#read.value = { revision, invoice: whole };
    } catch (error) {
      if (this.invoice.value) notices.showError("The invoice's lines could not be read.", error);
    } finally {
      this.isReading.value = false;
    }
  }
}
