import { degrees } from "@cantoo/pdf-lib";
import { invalid } from "../../../shared/errors.ts";
import type { ArrangingOperation, OperationOf } from "../../../shared/operations.ts";
import { plural, quote } from "../../../shared/wording.ts";
import { parseColor } from "../colors.ts";
import type { Applied, Apply, Desk } from "../desk.ts";
import { termsOf } from "../file/open-file.ts";
import { MAX_PASSWORD_BYTES } from "../file/passwords.ts";
import { append } from "./append.ts";
import { hasAttachments, keepPages } from "./keep-pages.ts";
import { setMetadata } from "./metadata.ts";
import { anchorFor, exactPages, findAgain, meansAll, orderedPages, pageList } from "./selection.ts";
import { addWatermark } from "./watermark.ts";

type PageOperation = OperationOf<"rotate_pages" | "delete_pages" | "watermark">;

async function pagesOf(desk: Desk, { type, pages }: PageOperation, anchor: unknown): Promise<number[]> {
  const count = desk.document.getPageCount();
  if (desk.isReplay && anchor) {
    const found = await findAgain(desk, anchor, type !== "delete_pages");
    if (found) return found;
    if (type !== "watermark") throw invalid("The text of its pages has changed or moved to other pages.");
    // Too many marked pages are safer than a confidential one without its mark.
    desk.notes.push("The watermarked pages have changed, so the watermark is now on every page.");
    return exactPages(undefined, count);
  }
  return (type === "reorder_pages" || type === "extract_pages" ? orderedPages : exactPages)(pages, count);
}

function rotate({ document }: Desk, pages: number[], turn: number): Applied {
  const clockwise = ((turn % 360) + 360) % 360;
  if (clockwise === 0) throw invalid("degrees: that turns nothing. Use 90, 180 or 270.");
  for (const page of pages.map((number) => document.getPage(number - 1))) {
    const angle = Math.round(page.getRotation().angle / 90) * 90 + clockwise;
    page.setRotation(degrees(((angle % 360) + 360) % 360));
  }
  return { description: `rotated ${pageList(pages)} by ${clockwise}°`, place: { page: pages[0] ?? 1 } };
}

function reorder({ document }: Desk, pages: number[]): Applied {
  const count = document.getPageCount();
  if (pages.length < count) {
    throw invalid(
      `pages: the order names ${pages.length} of ${plural(count, "page")}. Name them all, as in "3, 1-2, 4-", or use extract_pages.`,
    );
  }
  keepPages(document, pages);
  const firstMoved = pages.findIndex((page, index) => page !== index + 1);
  return { description: `reordered to ${pageList(pages)}`, place: { page: Math.max(1, firstMoved + 1) } };
}

function keepOnly({ document, notes }: Desk, pages: number[]): void {
  if (pages.length === 0) throw invalid("pages: that would delete every page. A PDF needs at least one.");
  if (pages.length < document.getPageCount() && hasAttachments(document)) {
    notes.push("The files attached to the document stay in it, and may hold what was on the removed pages.");
  }
  keepPages(document, pages);
}

function changePages(desk: Desk, operation: PageOperation, pages: number[]): Applied {
  switch (operation.type) {
    case "rotate_pages":
      return rotate(desk, pages, operation.degrees);
    case "watermark":
      addWatermark(desk, pages, operation.text, parseColor(operation.color ?? "dimgray"));
      return {
        description: `watermarked ${pageList(pages)} with ${quote(operation.text)}`,
        place: { page: pages[0] ?? 1 },
      };
    case "reorder_pages":
      return reorder(desk, pages);
    case "extract_pages":
      keepOnly(desk, pages);
      return { description: `kept only ${pageList(pages)}`, place: { page: 1 } };
    case "delete_pages": {
      const deleted = new Set(pages);
      const kept = exactPages(undefined, desk.document.getPageCount()).filter((page) => !deleted.has(page));
      keepOnly(desk, kept);
      return { description: `deleted ${pageList(pages)}`, place: { page: Math.min(...pages, kept.length) } };
    }
  }
}

export const arrange: Apply<ArrangingOperation> = async (desk, { operation, anchor }) => {
  switch (operation.type) {
    case "append":
      return append(desk, operation);
    case "metadata":
      return { description: setMetadata(desk.document, operation) };
    case "encrypt":
      if (!operation.password) throw invalid("The password is not stored. Encrypt the document again.");
      if (Buffer.byteLength(operation.password) > MAX_PASSWORD_BYTES) {
        throw invalid(`password: a PDF takes at most ${MAX_PASSWORD_BYTES} bytes. Choose a shorter one.`);
      }
      desk.password = operation.password;
      return { description: "encrypted with a password (AES-256)" };
    case "decrypt":
      if (!termsOf(desk.document).isEncrypted && !desk.isReplay) throw invalid("The PDF is not encrypted.");
      desk.password = undefined;
      return { description: "removed the encryption" };
    default: {
      const pages = await pagesOf(desk, operation, anchor);
      const needsAnchor = desk.needsAnchors && !meansAll(operation.pages);
      const kept = anchor ?? (needsAnchor ? await anchorFor(desk, pages) : undefined);
      return { ...changePages(desk, operation, pages), anchor: kept };
    }
  }
};
