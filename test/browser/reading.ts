// PDFs to read, and ways to read them.
import { PDFDocument, PDFHexString, PDFName, type PDFPage, PDFString, StandardFonts } from "@cantoo/pdf-lib";
import type { Locator, Page } from "playwright-core";
import type { MountedView } from "./host/mounted-view.ts";

export const FULLSCREEN = { context: { displayMode: "fullscreen" } } as const;
export const PAPER = { width: 400, height: 500 };
/** Where `book` writes, in points from the top left. Courier's letters are 0.6 of their size wide. */
export const TEXT = { x: 40, firstBaseline: 60, leading: 30, size: 15, letterWidth: 9 };

type Extras = (pdf: PDFDocument, pages: PDFPage[]) => unknown;

export function linesOf(page: number): string[] {
  return [`Chapter ${page} opens`, "A heron waits by the weir", `Last line of sheet ${page}`];
}

export async function book(count: number, extras?: Extras, lines = linesOf): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Courier);
  const pages = Array.from({ length: count }, (_, index) => {
    const page = pdf.addPage([PAPER.width, PAPER.height]);
    const place = { x: TEXT.x, y: PAPER.height - TEXT.firstBaseline, lineHeight: TEXT.leading };
    page.drawText(lines(index + 1).join("\n"), { ...place, font, size: TEXT.size });
    return page;
  });
  await extras?.(pdf, pages);
  return pdf.save();
}

/** Adds an annotation whose top is this far down the page. */
export function annotate(page: PDFPage | undefined, top: number, entries: Record<string, unknown>) {
  if (!page) throw new Error("No such page");
  const { context } = page.doc;
  const Rect = [40, PAPER.height - top - 30, 200, PAPER.height - top];
  const ref = context.register(context.obj({ Type: "Annot", Rect, ...entries }));
  page.node.addAnnot(ref);
  return ref;
}

export const text = PDFHexString.fromText;

export function webLink(url: string) {
  return { Subtype: "Link", A: { S: "URI", URI: PDFString.of(url) } };
}

export function spotOn(page: PDFPage | undefined, top: number) {
  return [page?.ref, "XYZ", 0, PAPER.height - top, null];
}

/** Pages i to iii, then 1 onwards. */
export function labelPages(pdf: PDFDocument): void {
  pdf.catalog.set(PDFName.of("PageLabels"), pdf.context.obj({ Nums: [0, { S: "r" }, 3, { S: "D" }] }));
}

export interface Bookmark {
  title: string;
  to: Record<string, unknown>;
  items?: Bookmark[];
}

export function addOutline(pdf: PDFDocument, bookmarks: Bookmark[]): void {
  const { context } = pdf;
  const link = (items: Bookmark[], Parent: unknown) => {
    const refs = items.map(() => context.nextRef());
    refs.forEach((ref, index) => {
      const { title, to, items: children = [] } = items[index] as Bookmark;
      const entries = { Title: text(title), Parent, Prev: refs[index - 1], Next: refs[index + 1], ...to };
      context.assign(ref, context.obj({ ...entries, ...link(children, ref) } as never));
    });
    return { First: refs[0], Last: refs.at(-1) };
  };
  const root = context.nextRef();
  context.assign(root, context.obj(link(bookmarks, root)));
  pdf.catalog.set(PDFName.of("Outlines"), root);
}

export function heldFile(pdf: PDFDocument, name: string, content: string) {
  const F = pdf.context.register(pdf.context.flateStream(content, { Type: "EmbeddedFile" }));
  return { Subtype: "FileAttachment", FS: { Type: "Filespec", UF: text(name), EF: { F } } };
}

export const pages = (view: MountedView) => view.frame.getByRole("region", { name: "Document" });
export const pageField = (view: MountedView) => view.frame.getByRole("spinbutton", { name: "Page number" });

/** Waits for a page's text to be selectable. */
export async function readablePage(view: MountedView, page: number): Promise<Locator> {
  const locator = view.frame.locator(`.page[data-page="${page}"]`);
  await locator.locator(".text-layer").waitFor();
  return locator;
}

export async function boundsOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error("Not on screen");
  return box;
}

/** The spot on the screen before a letter of a line, both counted from 0, on a page that is not turned. */
export async function letterAt(view: MountedView, page: number, line: number, letter: number) {
  const { x, y, width } = await boundsOf(await readablePage(view, page));
  const scale = width / PAPER.width;
  return {
    x: x + (TEXT.x + letter * TEXT.letterWidth) * scale,
    y: y + (TEXT.firstBaseline + line * TEXT.leading - TEXT.size / 3) * scale,
  };
}

export async function drag(tab: Page, from: { x: number; y: number }, to: { x: number; y: number }): Promise<void> {
  await tab.mouse.move(from.x, from.y);
  await tab.mouse.down();
  await tab.mouse.move(to.x, to.y, { steps: 3 });
  await tab.mouse.up();
}

/** Presses Ctrl+C, and gives what the view put on the clipboard. */
export async function copy(tab: Page, view: MountedView): Promise<string | undefined> {
  const body = view.frame.locator("body");
  await body.evaluate(({ dataset }) =>
    addEventListener("copy", (event) => Object.assign(dataset, { copied: event.clipboardData?.getData("text/plain") })),
  );
  await tab.keyboard.press("Control+c");
  return body.evaluate(({ dataset }) => dataset.copied);
}
