// Reads PDF.js's text layers: what a range covers, and which letter is nearest to a pointer.
import { bottomOf, gapBetween, intersection, rightOf, roundBox, union } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import { scaleBox, turnBox } from "../state/page-layout.ts";
import type { Point, Viewport } from "../state/viewport.ts";

export interface Caret {
  node: Node;
  offset: number;
}

/** A pointer beside a line means that line, though the end of a longer one is closer. */
const ACROSS_LINES_WEIGHT = 8;
/** As a share of the letters' height. Letter-spaced words stay below it. */
const WORD_GAP = 0.6;

export function textLayers(): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(".page .text-layer")];
}

export function textLayerOf(page: number): HTMLElement | undefined {
  return textLayers().find((layer) => pageOf(layer) === page);
}

export function pageOf(node: Node | null): number | undefined {
  const page = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>("[data-page]");
  return page ? Number(page.dataset.page) : undefined;
}

export function pageElement(page: number): HTMLElement | null {
  return document.querySelector(`.page[data-page="${page}"]`);
}

/** A rectangle of the screen as a box on a page, in points, whichever way the viewer has turned it. */
export function boxOnPage({ x, y, width, height }: Box, page: number, viewport: Viewport): Box {
  const frame = pageElement(page)?.getBoundingClientRect() ?? new DOMRect();
  const turned = turnBox({ x: x - frame.x, y: y - frame.y, width, height }, frame, 4 - viewport.turns.value);
  return scaleBox(turned, 1 / (viewport.boxes.value[page - 1]?.scale ?? 1));
}

function thicknessOf({ width, height }: Box): number {
  return width > height ? height : Math.min(height, 2 * width);
}

function isSameLine(a: Box, b: Box): boolean {
  const sharedHeight = Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y);
  const sharedWidth = Math.min(rightOf(a), rightOf(b)) - Math.max(a.x, b.x);
  const runsDown = a.height >= a.width && sharedWidth > Math.max(a.width, b.width) / 2 && gapBetween(a, b) < a.width;
  return runsDown || sharedHeight > Math.min(a.height, b.height) / 3;
}

/** The lines of a layer that a range covers, with their rectangles on the screen passed through `place`. */
export function linesIn(layer: Element, range: Range, place: (rect: Box) => Box): { text: string; box: Box }[] {
  const lines: { text: string; box: Box }[] = [];
  const piece = new Range();
  let open: (typeof lines)[number] | undefined;
  let previous: Box | undefined;
  for (const element of layer.querySelectorAll("span, br")) {
    const node = element.firstChild;
    if (element.tagName === "BR") open = undefined;
    if (!(node instanceof Text) || !range.intersectsNode(node)) continue;
    piece.setStart(node, node === range.startContainer ? range.startOffset : 0);
    piece.setEnd(node, node === range.endContainer ? range.endOffset : node.length);
    const text = piece.toString();
    if (!text.trim()) {
      if (open) open.text += text;
      continue;
    }
    // A range is as tall as the stand-in font, and would reach into the next line.
    const box = place(intersection(piece.getBoundingClientRect(), element.getBoundingClientRect()));
    if (open && previous && isSameLine(open.box, box)) {
      // A table's cells may be written in any order, with nothing between them.
      const isApart = gapBetween(previous, box) > WORD_GAP * Math.max(thicknessOf(previous), thicknessOf(box));
      open.text += isApart && !/\s/.test(`${open.text.at(-1)}${text[0]}`) ? ` ${text}` : text;
      open.box = union(open.box, box);
    } else {
      open = { text, box };
      lines.push(open);
    }
    previous = box;
  }
  return lines.map(({ text, box }) => ({ text: text.replaceAll("\0", "").trimEnd(), box: roundBox(box) }));
}

function nearest<Item>(
  items: Iterable<Item>,
  rectOf: (item: Item) => DOMRect | undefined,
  to: Point,
): Item | undefined {
  let [best, least]: [Item | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const rect = rectOf(item);
    if (!rect) continue;
    const dx = Math.max(rect.left - to.x, 0, to.x - rect.right);
    const dy = Math.max(rect.top - to.y, 0, to.y - rect.bottom);
    const runsDown = rect.height > 3 * rect.width;
    const distance = runsDown ? dx * ACROSS_LINES_WEIGHT + dy : dx + dy * ACROSS_LINES_WEIGHT;
    if (distance < least) [best, least] = [item, distance];
  }
  return best;
}

/** The place between two letters that is nearest to a point of the screen, which may be in a margin or a gap. */
export function caretNear(point: Point): Caret | undefined {
  const rectOf = (element: Element): DOMRect => element.getBoundingClientRect();
  const layer = nearest(
    textLayers().filter((candidate) => candidate.querySelector("span")),
    rectOf,
    point,
  );
  const runs = [...(layer?.querySelectorAll("span") ?? [])].filter((span) => span.textContent.trim());
  const node = nearest(runs, rectOf, point)?.firstChild;
  if (!(node instanceof Text)) return undefined;
  const caret = new Range();
  const caretRect = (offset: number): DOMRect | undefined => {
    caret.setStart(node, offset);
    caret.collapse(true);
    return caret.getClientRects()[0];
  };
  const offsets = [...[...new Intl.Segmenter().segment(node.data)].map(({ index }) => index), node.length];
  return { node, offset: nearest(offsets, caretRect, point) ?? 0 };
}

export function focusPages(): void {
  document.querySelector<HTMLElement>(".pages")?.focus({ preventScroll: true });
}
