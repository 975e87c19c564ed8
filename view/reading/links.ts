import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import type { Session } from "../state/session.ts";
import type { Attachments } from "./attachments.ts";
import { PAGE_ACTIONS, placeOf, type Spot, type Target } from "./spots.ts";
import { focusPages } from "./text-geometry.ts";

const MAX_WAYS_BACK = 50;

/** Follows links, keeps the way back, and knows which note or address is showing. */
export class Links {
  /** A card that is pinned stays when the pointer leaves, and can be pressed. */
  readonly card = signal<{ spot: Spot; isPinned: boolean } | undefined>(undefined);
  readonly waysBack = signal<readonly { page: number; go: () => void }[]>([]);
  readonly #session: Session;
  readonly #reader: ReadonlySignal<PdfReader | undefined>;
  readonly #attachments: Attachments;

  constructor(session: Session, reader: ReadonlySignal<PdfReader | undefined>, attachments: Attachments) {
    this.#session = session;
    this.#reader = reader;
    this.#attachments = attachments;
    effect(() => {
      // Another revision may have other pages.
      void reader.value;
      this.card.value = undefined;
      this.waysBack.value = [];
    });
    effect(() => {
      const page = this.card.value?.spot.page;
      if (page && !session.viewport.nearby.value.includes(page)) this.card.value = undefined;
    });
  }

  preview(spot: Spot | undefined): void {
    const hasCard = spot && !("target" in spot && !("url" in spot.target));
    if (!this.card.value?.isPinned) this.card.value = hasCard ? { spot, isPinned: false } : undefined;
  }

  /** Nothing leaves the view before the person has seen what it is, so a finger's first press only shows the card. */
  press(spot: Spot, hasSeenCard: boolean): void {
    const isInternal = "target" in spot && !("url" in spot.target);
    const isShown = this.card.value?.spot === spot;
    if ("comments" in spot)
      this.card.value = isShown && this.card.value?.isPinned ? undefined : { spot, isPinned: true };
    else if (!isInternal && !(hasSeenCard && isShown)) this.card.value = { spot, isPinned: true };
    else {
      this.card.value = undefined;
      void ("target" in spot ? this.follow(spot.target) : this.#attachments.save(spot.attachment));
    }
  }

  async follow(target: Target): Promise<void> {
    const { host, notices, viewport } = this.#session;
    if ("url" in target) {
      notices.dismiss();
      if (await host.openLink?.(target.url).catch(() => false)) return;
      notices.show({
        tone: "info",
        text: "To open the link, copy this address into your browser.",
        link: target.url,
        linkLabel: "Address",
      });
      return;
    }
    const page = viewport.page.value;
    const place =
      "action" in target
        ? { page: [1, page - 1, page + 1, viewport.pageCount.value][PAGE_ACTIONS.indexOf(target.action)] ?? page }
        : await this.#reader.value
            ?.ask((pdf) => placeOf(pdf, target.destination, viewport.pageSizes.value))
            .catch(console.warn);
    if (!place) {
      notices.showBriefly("This link leads to a place that is not in the document.");
      return;
    }
    const back = { page, go: viewport.bookmark() };
    const hasMoved = viewport.isContinuous.value || place.page !== page;
    if (hasMoved) this.waysBack.value = [...this.waysBack.value, back].slice(-MAX_WAYS_BACK);
    // The link may leave the screen, and must not take the keyboard's focus with it.
    if (document.activeElement?.closest(".page")) focusPages();
    viewport.show(place, "top");
  }

  /** Shows an address, and opens it only if the person then says so. */
  offer(url: string): void {
    const action = { label: "Open link", run: () => void this.follow({ url }) };
    this.#session.notices.show({
      tone: "info",
      text: `This leads to ${new URL(url).host || "an email"}.`,
      link: url,
      linkLabel: "Address",
      action,
    });
  }

  goBack(): void {
    this.waysBack.value.at(-1)?.go();
    this.waysBack.value = this.waysBack.value.slice(0, -1);
    focusPages();
  }
}
