// What the model can see of a document: its text, matches, pictures and source.
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { readPdfInput, readPdfOutput } from "../../shared/tools/reading.ts";
import type { Picture } from "../pdf/draw.ts";
import type { PdfSource } from "../pdf/source.ts";
import { asRendered, type Found, findRevision } from "./lookup.ts";
import { morePages, selectPages } from "./page-selection.ts";
import type { Caller, Services } from "./services.ts";

type ReadInput = z.infer<typeof readPdfInput>;
type Reading = Partial<z.infer<typeof readPdfOutput>> & { pngs?: Picture[] };

/** Wide enough to read 9 pt text on A4. */
const IMAGE_WIDTH = 900;

export async function pageImages(
  { workers }: Services,
  pdf: PdfSource,
  wanted: number[],
  password?: string,
): Promise<{ images: number[]; pngs: Picture[]; more?: string }> {
  const images = wanted.slice(0, LIMITS.pageImages);
  const pngs = await workers.run("drawPages", { pdf, password, pages: images, width: IMAGE_WIDTH });
  return { images, pngs, ...morePages(wanted, images.length) };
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
  let end = offset + LIMITS.readCharacters;
  if (!whole.slice(offset, end).isWellFormed()) end++;
  const band = async (part: typeof header): Promise<string | undefined> =>
    offset === 0 ? (await read(part))?.slice(0, LIMITS.readCharacters).toWellFormed() : undefined;
  return {
    source: whole.slice(offset, end).toWellFormed(),
    source_type: source?.type,
    header_html: await band(header),
    footer_html: await band(footer),
    ...(end < whole.length && {
      more: `The source has ${whole.length} characters. For the rest, call again with offset: ${end}.`,
    }),
  };
}

async function readPages(services: Services, { key, revision }: Found, input: ReadInput): Promise<Reading> {
  const pages = selectPages(input.pages, revision.pageCount);
  const pdf = await services.store.blobs.read(key, revision.pdf);
  if (input.as === "image") return pageImages(services, pdf, pages);
  if (input.search) {
    const { matches, total } = await services.workers.run("searchText", {
      pdf,
      pages,
      search: input.search,
      limit: LIMITS.searchMatches,
      timeMs: 20_000,
    });
    return {
      matches,
      match_count: total,
      ...(total > matches.length && { more: "For the rest, name later pages or search for more words." }),
    };
  }
  const texts = await services.workers.run("readTexts", { pdf, pages, budget: LIMITS.readCharacters });
  return { pages: texts, ...morePages(pages, texts.length) };
}

export async function readPdf(
  services: Services,
  caller: Caller,
  input: ReadInput,
): Promise<z.infer<typeof readPdfOutput> & Reading> {
  if (input.search && input.as !== "text") {
    throw new GalleyError("invalid_input", `search: it looks in the printed text, so leave out as: "${input.as}".`);
  }
  const found = await findRevision(services, caller, input);
  const reading = await (input.as === "source"
    ? readSource(services, found, input.offset)
    : readPages(services, found, input));
  return {
    ...reading,
    document_id: found.key.id,
    revision: found.revision.number,
    page_count: found.revision.pageCount,
  };
}
