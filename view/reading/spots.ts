// What can be pressed on a page, and where it leads, as PDF.js reads it from the file.
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import { boxBetween } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Place } from "../../shared/operations.ts";
import type { Size } from "../../shared/paper.ts";
import { clamp } from "../state/page-layout.ts";

/** A destination's name, or its page followed by how to show it. */
export type Destination = string | unknown[];

export type Target = { url: string } | { destination: Destination } | { action: string };

/** `page` is set for a file that an annotation holds. */
export interface Attachment {
  id: string;
  name: string;
  description: string;
  page?: number;
}

export interface Comment {
  author: string;
  text: string;
}

export type Spot = { page: number; box: Box } & (
  | { target: Target; name: string }
  | { comments: Comment[] }
  | { attachment: Attachment }
);

/** What PDF.js makes of a link's or an outline entry's action. */
export interface Action {
  url?: string | null;
  dest?: Destination | null;
  action?: string | null;
  newWindow?: boolean | undefined;
}

interface Annotation extends Action {
  id: string;
  subtype: string;
  rect: number[];
  overlaidText?: string;
  titleObj?: { str: string };
  contentsObj?: { str: string };
  inReplyTo?: string | null;
  replyType?: string;
  fileId?: string;
  file?: { filename: string; description: string };
}

export const PAGE_ACTIONS = ["FirstPage", "PrevPage", "NextPage", "LastPage"];
/** These show their own text, or belong to another annotation. */
const WITHOUT_COMMENTS = ["Link", "Widget", "Popup", "FreeText"];

export function targetOf({ url, dest, action, newWindow }: Action): Target | undefined {
  // PDF.js also digs addresses out of scripts and launch actions. Only those set `newWindow`.
  if (url) return newWindow === undefined && /^(https?|mailto):/.test(url) ? { url } : undefined;
  if (dest) return { destination: dest };
  return action && PAGE_ACTIONS.includes(action) ? { action } : undefined;
}

/** Without the characters that could disguise its ending. */
export function safeName(filename: string): string {
  return filename.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "") || "attachment";
}

/** From the file's coordinates to points from the top left of a page that is shown at this size. */
function boxOf(page: PDFPageProxy, size: Size, [x1 = 0, y1 = 0, x2 = x1, y2 = y1]: number[]): Box {
  const viewport = page.getViewport({ scale: size.width / page.getViewport({ scale: 1 }).width });
  const [[ax, ay], [bx, by]] = [viewport.convertToViewportPoint(x1, y1), viewport.convertToViewportPoint(x2, y2)];
  return boxBetween(Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by));
}

function commentOf({ titleObj, contentsObj }: Annotation): Comment {
  return { author: titleObj?.str.trim() ?? "", text: contentsObj?.str.trim() ?? "" };
}

/** Notes come before links, so that a link inside a highlight lies on top. */
export async function readSpots(pdf: PDFDocumentProxy, number: number, size: Size): Promise<Spot[]> {
  const page = await pdf.getPage(number);
  const annotations: Annotation[] = await page.getAnnotations();
  const replies = Map.groupBy(annotations, ({ inReplyTo }) => inReplyTo);
  const ids = new Set(annotations.map(({ id }) => id));
  const threadOf = (annotation: Annotation): Comment[] => [
    commentOf(annotation),
    ...(replies.get(annotation.id) ?? []).filter(({ replyType }) => replyType !== "Group").flatMap(threadOf),
  ];
  const spots = annotations.flatMap((annotation): Spot[] => {
    const { subtype, rect, file, fileId, inReplyTo } = annotation;
    if (!rect || (inReplyTo && ids.has(inReplyTo))) return [];
    const place = { page: number, box: boxOf(page, size, rect) };
    if (file && fileId) {
      const description = file.description || commentOf(annotation).text;
      return [{ ...place, attachment: { id: fileId, name: safeName(file.filename), description, page: number } }];
    }
    const target = subtype === "Link" && targetOf(annotation);
    if (target) return [{ ...place, target, name: annotation.overlaidText?.trim() ?? "" }];
    const comments = WITHOUT_COMMENTS.includes(subtype) ? [] : threadOf(annotation).filter(({ text }) => text);
    return comments.length > 0 ? [{ ...place, comments }] : [];
  });
  return spots.sort((a, b) => Number("target" in a) - Number("target" in b));
}

/** Undefined if the destination leads nowhere. */
export async function placeOf(
  pdf: PDFDocumentProxy,
  destination: Destination,
  sizes: readonly Size[],
): Promise<Place | undefined> {
  const parts = typeof destination === "string" ? await pdf.getDestination(destination) : destination;
  const [reference, fit, ...numbers] = parts ?? [];
  const index = typeof reference === "number" ? reference : await pdf.getPageIndex(reference).catch(() => -1);
  const size = sizes[index];
  if (!size) return undefined;
  const [a, b, , d] = numbers;
  const corners: Record<string, unknown[]> = { XYZ: [a, b], FitH: [null, a], FitBH: [null, a], FitR: [a, d] };
  const [left, top] = corners[fit?.name] ?? [];
  if (typeof top !== "number") return { page: index + 1 };
  const page = await pdf.getPage(index + 1);
  const [minX = 0, minY = 0, maxX = 0, maxY = 0] = page.view;
  const x = typeof left === "number" ? clamp(left, minX, maxX) : minX;
  return { page: index + 1, box: boxOf(page, size, [x, clamp(top, minY, maxY)]) };
}
