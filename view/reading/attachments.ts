import { effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import { fileSize } from "../../shared/wording.ts";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import type { Session } from "../state/session.ts";
import { type Attachment, readSpots, safeName } from "./spots.ts";

/** Looking at a page loads a part of the file, so a large file is looked through in shorter stretches. */
const PAGES_AT_A_TIME = { large: 100, small: 2000 };
const LARGE_FILE_BYTES = 8_000_000;
const BUSY_MS = 12;

/** The files inside the PDF: the document's own, then those that annotations hold. */
export class Attachments {
  readonly files = signal<readonly Attachment[]>([]);
  readonly pagesSeen = signal(0);
  readonly progress = signal<"running" | "resting" | "failed">("running");
  readonly #session: Session;
  readonly #reader: ReadonlySignal<PdfReader | undefined>;
  readonly #rounds = signal(0);
  #listed: PdfReader | undefined;

  /** `listing` has the reader only while the list shows. */
  constructor(
    session: Session,
    reader: ReadonlySignal<PdfReader | undefined>,
    listing: ReadonlySignal<PdfReader | undefined>,
  ) {
    this.#session = session;
    this.#reader = reader;
    effect(() => {
      const [open] = [listing.value, this.#rounds.value];
      const stop = new AbortController();
      if (open) untracked(() => void this.#list(open, stop.signal));
      return () => stop.abort();
    });
  }

  lookFurther(): void {
    this.#rounds.value++;
  }

  async save({ id, name, page }: Attachment): Promise<void> {
    const { host, notices, revisions } = this.#session;
    const refuse = (reason: string): void =>
      notices.show({
        tone: "error",
        text: `${reason} To get “${name}”, download the PDF and open it in a PDF reader.`,
      });
    try {
      const bytes = host.canSave(0)
        ? await this.#reader.value?.ask(
            async (pdf) => {
              // PDF.js knows an annotation's file only once it has read that page's annotations.
              if (page) await (await pdf.getPage(page)).getAnnotations();
              return pdf.getAttachmentContent(id);
            },
            2 * (revisions.summary.value?.size_bytes ?? 0),
          )
        : undefined;
      if (!host.canSave(0)) refuse("This app cannot save files.");
      else if (!bytes) notices.show({ tone: "error", text: `The PDF names “${name}” but does not hold it.` });
      else if (!host.canSave(bytes.length)) refuse(`This app cannot save a file of ${fileSize(bytes.length)}.`);
      else await host.save(name, new Blob([bytes as BlobPart], { type: "application/octet-stream" }));
    } catch (error) {
      console.warn(error);
      refuse("The attachment was not saved.");
    }
  }

  async #list(reader: PdfReader, abort: AbortSignal): Promise<void> {
    const sizes = this.#session.viewport.pageSizes.value;
    const isLarge = (this.#session.revisions.summary.value?.size_bytes ?? 0) > LARGE_FILE_BYTES;
    this.progress.value = "running";
    try {
      if (this.#listed !== reader) {
        this.files.value = [];
        this.pagesSeen.value = 0;
        const own = await reader.ask((pdf) => pdf.getAttachments());
        abort.throwIfAborted();
        this.files.value = [...(own ?? [])].map(([id, { filename, description }]) => ({
          id,
          name: safeName(filename),
          description: description ?? "",
        }));
        this.#listed = reader;
      }
      const first = this.pagesSeen.value;
      let restedAt = performance.now();
      for (const [index, size] of sizes.slice(first, first + PAGES_AT_A_TIME[isLarge ? "large" : "small"]).entries()) {
        // PDF.js runs on this thread, and answers without letting the browser paint.
        if (performance.now() - restedAt > BUSY_MS) restedAt = await new Promise(requestAnimationFrame);
        const spots = await reader.ask((pdf) => readSpots(pdf, first + index + 1, size));
        abort.throwIfAborted();
        const held = spots.flatMap((spot) => ("attachment" in spot ? [spot.attachment] : []));
        if (held.length > 0) this.files.value = [...this.files.value, ...held];
        this.pagesSeen.value++;
      }
      this.progress.value = "resting";
    } catch (error) {
      if (abort.aborted) return;
      console.warn("The attachments could not be listed.", error);
      this.progress.value = "failed";
    }
  }
}
