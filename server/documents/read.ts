// What the model can see of a document: its text, matches, pictures, fields, annotations and source.
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { readPdfInput, readPdfOutput } from "../../shared/tools/reading.ts";
import type { Picture } from "../pdf/draw.ts";
import type { PdfAccess, PdfSource } from "../pdf/source.ts";
import type { PageText } from "../pdf/text.ts";
import { textWindow } from "../pdf/text-window.ts";
import { pagesOf } from "./bytes.ts";
import { asRendered, type Found, findRevision } from "./lookup.ts";
import { asRanges, morePages, selectPages } from "./page-selection.ts";
import { invoiceInBrief, readInvoice } from "./read-invoice.ts";
import { readAnnotations, readFields } from "./read-marks.ts";
import type { Caller, Services } from "./services.ts";

export type ReadInput = z.infer<typeof readPdfInput>;
export type Wanted = PdfAccess & { pages: number[] };
export type Reading = Partial<z.infer<typeof readPdfOutput>> & { pngs?: Picture[] };

/** Wide enough to read 9 pt text on A4. */
const IMAGE_WIDTH = 900;
/** Some hosts cut off a result of 150,000 characters, and a preview's findings need room too. */
const IMAGE_CHARACTERS = 130_000;
const SEARCH_MS = 20_000;

const LACKS: Record<NonNullable<PageText["lack"]>, string> = {
  no_text: 'No text, as in a scan (see it with as: "image")',
  undecodable: 'Text that its fonts do not decode (see it with as: "image")',
  damaged: "Damaged and unreadable",
};

function lackNotes(texts: Pick<PageText, "page" | "lack">[]): string[] {
  return Object.entries(LACKS).flatMap(([kind, words]) => {
    const pages = texts.filter(({ lack }) => lack === kind).map(({ page }) => page);
    return pages.length > 0 ? [`${words}: page${pages.length === 1 ? "" : "s"} ${asRanges(pages)}.`] : [];
  });
}

export async function pageImages(
  { workers }: Services,
  pdf: PdfSource,
  wanted: number[],
  password?: string,
): Promise<{ images: number[]; pngs: Picture[]; more?: string }> {
  const pages = wanted.slice(0, LIMITS.pageImages);
  const pngs = await workers.run("drawPages", {
    pdf,
    password,
    pages,
    width: IMAGE_WIDTH,
    characters: IMAGE_CHARACTERS,
  });
  return { images: pngs.map(({ page }) => page), pngs, ...morePages(wanted, pngs.length) };
}

/** Embedded images and fonts are most of a source's length and say nothing to a reader. */
function withoutLongData(source: string): string {
  return source.replace(
    /(?<=;base64,)[\w+/=]{2000,}/g,
    (data) => `${data.slice(0, 40)}[… ${data.length - 40} more characters]`,
  );
}

async function readSource({ store }: Services, { key, revision }: Found, offset = 0): Promise<Reading> {
  const { source, header_html: header, footer_html: footer } = asRendered(revision).recipe.choices;
  const read = async (part: { blob: string } | undefined): Promise<string | undefined> =>
    part && withoutLongData((await store.blobs.read(key, part.blob)).toString());
  const whole = (await read(source)) ?? "";
  const { part, next } = textWindow(whole, offset, LIMITS.readCharacters);
  const band = async (stored: typeof header): Promise<string | undefined> =>
    offset === 0 ? (await read(stored))?.slice(0, LIMITS.readCharacters).toWellFormed() : undefined;
  return {
    source: part,
    source_type: source?.type,
    header_html: await band(header),
    footer_html: await band(footer),
    ...(next && {
      more: `The source has ${whole.length} characters. For the rest, call again with offset: ${next}.`,
    }),
  };
}

async function search({ workers }: Services, wanted: Wanted, text: string): Promise<Reading> {
  const request = { ...wanted, search: text, limit: LIMITS.searchMatches, timeMs: SEARCH_MS };
  const { matches, total, searched, withoutText } = await workers.run("searchText", request);
  const unlisted = total > matches.length && { more: "For the rest, name later pages or search for more words." };
  const notes = [
    ...lackNotes(withoutText.map((page) => ({ page, lack: "no_text" }))),
    ...(searched < wanted.pages.length ? [`The search stopped after page ${wanted.pages[searched - 1]}.`] : []),
  ];
  return { matches, match_count: total, notes, ...unlisted, ...morePages(wanted.pages, searched) };
}

async function readText(services: Services, found: Found, wanted: Wanted, offset = 0): Promise<Reading> {
  const { workers } = services;
  const { pdf, password, pages } = wanted;
  const isStart = pages[0] === 1 && offset === 0;
  const about = isStart ? await workers.run("describePdf", { pdf, password }) : {};
  const budget = LIMITS.readCharacters - JSON.stringify(about).length;
  const { texts, cutAt } = await workers.run("readTexts", { ...wanted, offset, budget });
  const invoice = isStart && (await invoiceInBrief(services, found, wanted));
  return {
    ...about,
    ...(invoice && { received_invoice: invoice }),
    pages: texts.map(({ page, text }) => ({ page, text })),
    notes: lackNotes(texts),
    ...(cutAt
      ? {
          more: `Page ${pages[0]} goes on. For the rest, call again with pages: "${asRanges(pages)}" and offset: ${cutAt}.`,
        }
      : morePages(pages, texts.length)),
  };
}

async function readPages(services: Services, found: Found, wanted: Wanted, input: ReadInput): Promise<Reading> {
  if (input.as === "invoice") return readInvoice(services, wanted, input.offset);
  if (input.as === "fields") return readFields(services, wanted, input);
  if (input.as === "annotations") return readAnnotations(services, wanted, input);
  if (input.as === "text")
    return input.search ? search(services, wanted, input.search) : readText(services, found, wanted, input.offset);
  const drawn = await pageImages(services, wanted.pdf, wanted.pages, wanted.password);
  const damaged = drawn.pngs.filter((picture) => picture.damaged);
  return { ...drawn, notes: lackNotes(damaged.map(({ page }) => ({ page, lack: "damaged" }))) };
}

export async function readPdf(
  services: Services,
  caller: Caller,
  input: ReadInput,
): Promise<z.infer<typeof readPdfOutput> & Reading> {
  if (input.search && ["image", "source", "invoice"].includes(input.as)) {
    throw new GalleyError("invalid_input", `search: it looks in the printed text, so leave out as: "${input.as}".`);
  }
  const found = await findRevision(services, caller, input);
  const named = { document_id: found.key.id, revision: found.revision.number };
  if (input.as === "source") {
    return { ...(await readSource(services, found, input.offset)), ...named, page_count: found.revision.pageCount };
  }
  const { password } = input;
  const { pdf, pageCount } = await pagesOf(services, found, password);
  const { notes, ...reading } = await readPages(
    services,
    found,
    { pdf, password, pages: selectPages(input.pages, pageCount) },
    input,
  );
  return { ...reading, ...named, page_count: pageCount, ...(notes?.length && { notes }) };
}
