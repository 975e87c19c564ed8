// Makes a list of edits to a file, in a worker thread.
import type { PDFDocument, PDFPage } from "@cantoo/pdf-lib";
import { roundBox } from "../../shared/boxes.ts";
import { GalleyError, invalid } from "../../shared/errors.ts";
import type { Box } from "../../shared/findings.ts";
import type { Place } from "../../shared/operations.ts";
import { annotate } from "./annotations/annotate.ts";
import type { Workshop } from "./annotations/workshop.ts";
import type { Applied } from "./desk.ts";
import type { Edit, EditRequest, EditResult, FileOperation } from "./edit.ts";
import { openFile, termsOf } from "./file/open-file.ts";
import { fillIn } from "./forms/fill-in.ts";
import { askForLettering } from "./lettering-line.ts";
import { arrange } from "./pages/arrange.ts";
import { type Rect, Sheet } from "./sheet.ts";
import { Prose } from "./text/prose.ts";
import { TypeCase } from "./type-case.ts";

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
/** These put nothing private in a file, and losing one in a new print could bare what it had hidden or marked. */
const NEVER_WITHHELD: FileOperation["type"][] = [
  "rotate_pages",
  "reorder_pages",
  "delete_pages",
  "extract_pages",
  "remove_annotation",
  "flatten",
  "watermark",
  "encrypt",
  "decrypt",
];

function applyOne(shop: Workshop, edit: Edit): Promise<Applied> {
  const { operation } = edit;
  if (edit.isWithheld) throw invalid("it was protected by a password, so Galley kept no copy of it. Make it again.");
  switch (operation.type) {
    case "fill":
    case "flatten":
      return fillIn(shop, { ...edit, operation });
    case "rotate_pages":
    case "reorder_pages":
    case "delete_pages":
    case "extract_pages":
    case "append":
    case "watermark":
    case "metadata":
    case "encrypt":
    case "decrypt":
      return arrange(shop, { ...edit, operation });
    default:
      return annotate(shop, { ...edit, operation });
  }
}

/** A message may begin with the name of the operation's field. */
function naming(index: number, { code, message }: GalleyError): GalleyError {
  return new GalleyError(code, `operations.${index}${/^[a-z_]+(?:\.\S+)?: /.test(message) ? "." : ": "}${message}`);
}

/** A place that stays true when later edits move or turn its page. */
interface Pin {
  page: PDFPage;
  rect: Rect | undefined;
}

function pin(document: PDFDocument, { page: number, box }: Place): Pin {
  const page = document.getPage(number - 1);
  return { page, rect: box && new Sheet(page).rectOf(box) };
}

function focusOf(document: PDFDocument, pins: Pin[]): Place | undefined {
  const numbers = new Map(document.getPages().map(({ ref }, index) => [ref, index + 1]));
  for (const { page, rect } of pins) {
    const number = numbers.get(page.ref);
    const box: Box | undefined = rect && roundBox(new Sheet(page).shownBox(rect));
    if (number) return { page: number, ...(box && { box }) };
  }
  return undefined;
}

/** An annotation that was removed later is no loss. */
function stillWanted(lost: EditResult["lost"], edits: Edit[]): EditResult["lost"] {
  const removed = new Set(
    edits.flatMap(({ operation }) => (operation.type === "remove_annotation" ? operation.id : [])),
  );
  const isMoot = ({ id, operation }: Edit): boolean =>
    "id" in operation ? removed.has(operation.id) && isEditId(operation.id) : removed.has(id);
  const isEditId = (id: string): boolean => edits.some((edit) => edit.id === id);
  const moot = new Set(edits.filter(isMoot).map(({ id }) => id));
  return lost.filter(({ id }) => !moot.has(id));
}

function poseOf(page: PDFPage): string {
  return `${page.ref} ${((page.getRotation().angle % 360) + 360) % 360}`;
}

export async function applyEdits(request: EditRequest, line: string): Promise<EditResult> {
  const { isReplay, password } = request;
  const { document, write } = await openFile(request);
  const numbers = new Map(document.getPages().map((page, index) => [poseOf(page), index + 1]));
  const typeCase = new TypeCase(document, (job) => askForLettering(line, job));
  const prose = new Prose(document, request, () => typeCase.print());
  const edits: Edit[] = [];
  const shop: Workshop = {
    document,
    isReplay,
    needsAnchors: request.needsAnchors,
    password,
    notes: [],
    prose,
    file(name) {
      const bytes = request.files[name];
      if (!bytes) throw invalid("file: it is no longer stored. Add it again.");
      return bytes;
    },
    letter: (lettering) => typeCase.order(lettering, edits.length),
    measure: (lettering) => typeCase.measure(lettering),
    textOf: async (page) => (await prose.leaves([page]))[0]?.characters.join("").replaceAll("\r\n", "\n") ?? "",
  };

  const lost: EditResult["lost"] = [];
  const pins: Pin[] = [];
  for (const edit of request.edits) {
    try {
      const { description, place, anchor, isSecret } = await applyOne(shop, edit);
      if (place) pins.push(pin(document, place));
      const isLockedAway = !isReplay && termsOf(document).staysSecret && !NEVER_WITHHELD.includes(edit.operation.type);
      edits.push({
        ...edit,
        description: edit.description ?? description,
        anchor: edit.anchor ?? anchor,
        isWithheld: isSecret || isLockedAway || undefined,
      });
    } catch (error) {
      if (!(error instanceof GalleyError) || ["browser_unavailable", "cancelled"].includes(error.code)) throw error;
      if (!isReplay) throw naming(edits.length, error);
      lost.push({ id: edit.id, reason: error.message });
      edits.push(edit);
    }
  }
  await typeCase.print();
  for (const { edit, message, isIncidental } of typeCase.faults) {
    if (!isReplay && !isIncidental) throw naming(edit, invalid(message));
    shop.notes.push(`Check the pages: ${message}`);
  }

  const origins = document.getPages().map((page) => numbers.get(poseOf(page)));
  const focus = focusOf(document, pins);
  const written = await write(shop.password);
  // Descriptions, reasons and notes are stored in the clear.
  const discreet = (text: string): string => (password || shop.password ? text.replace(QUOTED, '"…"') : text);
  return {
    pdf: written.pdf,
    password: shop.password,
    edits: edits.map((edit) => ({ ...edit, description: edit.description && discreet(edit.description) })),
    lost: stillWanted(lost, edits).map(({ id, reason }) => ({ id, reason: discreet(reason) })),
    origins,
    focus,
    notes: [...new Set([...shop.notes.map(discreet), ...written.notes])],
  };
}
