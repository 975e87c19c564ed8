// Reads finished PDFs, by other means than the checks do.

import { PDFDocument, PDFName } from "@cantoo/pdf-lib";
import { charactersOf } from "../../server/pdf/characters.ts";
import { pixelsOf } from "../../server/pdf/draw.ts";
import { heap, pageSizesOf, pdfium, scratch, withDocument, withPage } from "../../server/pdf/pdfium.ts";

export interface Word {
  text: string;
  /** Points from the page's top left corner. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}

function readPage(page: number, height: number) {
  const textPage = pdfium.FPDFText_LoadPage(page);
  const words: Word[] = [];
  let text = "";
  let word: Word | undefined;
  for (const [index, character] of charactersOf(textPage).entries()) {
    if (character === "") continue;
    text += character;
    if (/\s/.test(character)) {
      word = undefined;
      continue;
    }
    pdfium.FPDFText_GetCharBox(textPage, index, scratch, scratch + 8, scratch + 16, scratch + 24);
    const [left, right, bottom, top] = heap.HEAPF64.slice(scratch / 8, scratch / 8 + 4);
    if (!word) {
      word = { text: "", left, right, top: height - top, bottom: height - bottom };
      words.push(word);
    }
    word.text += character;
    word.left = Math.min(word.left, left);
    word.right = Math.max(word.right, right);
    word.top = Math.min(word.top, height - top);
    word.bottom = Math.max(word.bottom, height - bottom);
  }
  pdfium.FPDFText_ClosePage(textPage);
  return { text: text.replace(/\s+/g, " ").trim(), words };
}

/** Each page's size in points, its text on one line, and its words with their boxes. */
export function readPdf(pdf: Uint8Array) {
  return withDocument(pdf, (document) =>
    pageSizesOf(document).map((size, index) => {
      const { text, words } = withPage(document, index + 1, (page) => readPage(page, size.height));
      const word = (wanted: string) => {
        const found = words.find((candidate) => candidate.text.includes(wanted));
        if (!found) throw new Error(`"${wanted}" is not on page ${index + 1}: ${text.slice(0, 300)}`);
        return found;
      };
      return { ...size, text, words, word };
    }),
  );
}

export function pdfText(pdf: Uint8Array) {
  return readPdf(pdf)
    .map(({ text }) => text)
    .join(" ");
}

/** The page drawn at one pixel to the point. */
export function drawPage(pdf: Uint8Array, pageNumber = 1) {
  const { rgba, width, height } = withDocument(pdf, (document) =>
    withPage(document, pageNumber, (page) => pixelsOf(page, pdfium.FPDF_GetPageWidthF(page))),
  );
  const colourAt = (x: number, y: number) => {
    const offset = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...rgba.subarray(offset, offset + 3)];
  };
  /** The number of pixels whose colour passes the test. */
  const count = (matches: (red: number, green: number, blue: number) => boolean) => {
    let total = 0;
    for (let offset = 0; offset < rgba.length; offset += 4) {
      if (matches(rgba[offset], rgba[offset + 1], rgba[offset + 2])) total++;
    }
    return total;
  };
  return { width, height, colourAt, count };
}

/** The parts of a PDF that are not on its pages. */
export async function readStructure(pdf: Uint8Array) {
  const document = await PDFDocument.load(pdf, { updateMetadata: false });
  const get = (dict, key: string) => dict?.lookup(PDFName.of(key));
  const pageOf = (destination) => document.getPages().findIndex(({ ref }) => ref === destination.get(0)) + 1;
  const bookmarksUnder = (parent) => {
    const items = [];
    for (let item = get(parent, "First"); item; item = get(item, "Next")) {
      items.push({
        title: get(item, "Title").decodeText(),
        page: pageOf(get(item, "Dest")),
        children: bookmarksUnder(item),
      });
    }
    return items;
  };
  const targetOf = (link) =>
    get(get(link, "A"), "URI")?.decodeText() ?? pageOf(get(document.catalog, "Dests").lookup(get(link, "Dest")));
  return {
    title: document.getTitle(),
    language: get(document.catalog, "Lang")?.decodeText(),
    bookmarks: bookmarksUnder(get(document.catalog, "Outlines")),
    /** For each page, where its links lead: a URL or a page number. */
    links: document
      .getPages()
      .map(({ node }) => (node.Annots()?.asArray() ?? []).map((link) => targetOf(document.context.lookup(link)))),
  };
}
