import { type PDFDocument, PDFPageLeaf } from "@cantoo/pdf-lib";
import { GalleyError, invalid } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import { plural } from "../../../shared/wording.ts";
import { headerOffset } from "../../pdf/source.ts";
import type { Applied, Desk } from "../desk.ts";
import { termsOf } from "../file/open-file.ts";
import { checkPermission } from "../file/permissions.ts";
import { type ReadFile, readFile } from "../file/read-file.ts";
import { removeSignatures, signaturesOf, signedError, signersOf } from "../file/signatures.ts";
import { Sheet } from "../sheet.ts";
import { hasAttachments, keepPages } from "./keep-pages.ts";
import { merge } from "./merge.ts";
import { detachPages, setPages } from "./page-tree.ts";
import { orderedPages } from "./selection.ts";

type Append = OperationOf<"append">;

/** A page like the last one, turned to suit the image, which is fitted in whole. */
async function appendPicture(desk: Desk, name: string): Promise<void> {
  const { document } = desk;
  const picture = await (await import("../annotations/pictures.ts")).openPicture(desk, name).catch((error) => {
    throw error.code === "invalid_input" ? invalid("file: it is damaged, or neither a PDF nor an image.") : error;
  });
  const last = new Sheet(document.getPage(document.getPageCount() - 1));
  const [short, long] = [Math.min(last.width, last.height), Math.max(last.width, last.height)];
  const [pageWidth, pageHeight] = picture.width > picture.height ? [long, short] : [short, long];
  const scale = Math.min(pageWidth / picture.width, pageHeight / picture.height);
  const [width, height] = [picture.width * scale, picture.height * scale];
  const Picture = await picture.embed({ width, height });
  const placing = [width, 0, 0, height, (pageWidth - width) / 2, (pageHeight - height) / 2];
  const { context } = document;
  const content = context.stream(`q ${placing.map((number) => number.toFixed(2)).join(" ")} cm /Picture Do Q`);
  const entries = context.obj({
    Type: "Page",
    MediaBox: [0, 0, pageWidth, pageHeight],
    Resources: { XObject: { Picture } },
    Contents: context.register(content),
  });
  const node = PDFPageLeaf.fromMapWithContext(entries.asMap(), context);
  setPages(document, [...detachPages(document), { ref: context.register(node), node, label: undefined }]);
}

async function unlocked(desk: Desk, bytes: Uint8Array, password: string | undefined): Promise<ReadFile> {
  try {
    return await readFile(bytes, password);
  } catch (error) {
    if (!(error instanceof GalleyError)) throw error;
    if (error.code !== "password") throw invalid(`file: ${error.message}`);
    if (desk.isReplay) throw invalid("The appended file's password is not stored. Append it again.");
    throw invalid(`password: ${password ? "it is not the appended file's password" : "the appended file needs one"}.`);
  }
}

/** Refuses a file whose secrecy, restrictions or signature would be lost unasked. */
async function admit(desk: Desk, bytes: Uint8Array, { password }: Append, notes: string[]): Promise<PDFDocument> {
  const { document, lock } = await unlocked(desk, bytes, password);
  const { staysSecret, breaksSignature } = termsOf(desk.document);
  if (lock?.needsPassword && !staysSecret) {
    throw invalid(
      "file: it needs a password and this document does not, so its pages would be stored in the clear. Add an encrypt operation to this call, or open that file, decrypt it and append the result.",
    );
  }
  if (!desk.isReplay) checkPermission(lock, "copying");
  if (lock) notes.push("The appended pages now have this document's password and permissions, not their own.");
  const signatures = signaturesOf(document);
  if (signatures.length > 0) {
    if (!breaksSignature) throw signedError("The appended file", signatures, "a signature cannot move to another file");
    notes.push(`The appended pages no longer have the digital signature of ${signersOf(signatures)}.`);
    removeSignatures(document, signatures);
  }
  if (hasAttachments(document)) notes.push("The files attached to the appended PDF were not carried over.");
  return document;
}

export async function append(desk: Desk, operation: Append): Promise<Applied> {
  const bytes = desk.file(operation.file);
  const first = desk.document.getPageCount() + 1;
  if (headerOffset(bytes) < 0) {
    orderedPages(operation.pages, 1);
    await appendPicture(desk, operation.file);
    return { description: "appended an image as a page", place: { page: first } };
  }
  const notes: string[] = [];
  const source = await admit(desk, bytes, operation, notes);
  const pages = orderedPages(operation.pages, source.getPageCount());
  if (first - 1 + pages.length > LIMITS.openedPages) {
    throw new GalleyError("too_large", `The result would have more than ${LIMITS.openedPages} pages. Append fewer.`);
  }
  keepPages(source, pages);
  desk.notes.push(...notes, ...merge(desk.document, source));
  return { description: `appended ${plural(pages.length, "page")}`, place: { page: first } };
}
