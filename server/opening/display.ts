import type { z } from "zod";
import { invalid } from "../../shared/errors.ts";
import type { displayInput, displayOutput } from "../../shared/tools/opening.ts";
import { pagesOf } from "../documents/bytes.ts";
import { findRevision } from "../documents/lookup.ts";
import { selectPages } from "../documents/page-selection.ts";
import { invoiceInBrief } from "../documents/read-invoice.ts";
import type { Caller, Services } from "../documents/services.ts";
import { summarize } from "../documents/summary.ts";
import { offerUpload } from "../files/describe-file.ts";
import { isFileId, readReference } from "../files/files.ts";
import { listChoices } from "./choices.ts";
import { formatOfPage, importPdf, type Opened } from "./import.ts";
import { asPdf, isDocumentId } from "./references.ts";

type Input = z.infer<typeof displayInput>;
type Output = z.infer<typeof displayOutput>;

const SOURCES = ["url", "path", "document_id", "attachment"] as const;
/** The person is waiting for the view, which does its own search. */
const COUNT_MS = 1000;

async function offerPicker(services: Services, caller: Caller): Promise<Output> {
  const choices = await listChoices(services, caller, {});
  if (caller.showsViews) return { picker: choices };
  const { file_id, upload_url } = await offerUpload(services, caller);
  return { picker: { ...choices, file_id, upload_url } };
}

async function open(services: Services, caller: Caller, input: Input): Promise<Opened | undefined> {
  const [argument, ...others] = SOURCES.filter((name) => input[name] !== undefined);
  const reference = argument && input[argument];
  if (!argument || reference === undefined) return undefined;
  if (others.length > 0) throw invalid(`Name one PDF: give ${argument} or ${others.join(" or ")}, not both.`);
  if (typeof reference === "string" && (argument === "document_id" ? !isFileId(reference) : isDocumentId(reference))) {
    return { ...(await findRevision(services, caller, { document_id: reference })), notes: [] };
  }
  const file = await readReference(services, caller, reference, asPdf(argument));
  return importPdf(services, caller, { ...file, author: "agent", password: input.password });
}

/** With its password, a locked PDF can say more than its record does. */
async function unlocked(services: Services, opened: Opened, password: string | undefined): Promise<Opened> {
  if (!opened.revision.traits?.needsPassword || !password) return opened;
  const { pdf, pageSizes } = await pagesOf(services, opened, password);
  const { traits: stored, pageSizes: sizes } = await services.workers.run("examinePdf", { pdf, password });
  const traits = { ...stored, invoice: await invoiceInBrief(services, opened, { pdf, password }) };
  const format = opened.revision.recipe ? opened.revision.format : formatOfPage(sizes[0]);
  return { ...opened, revision: { ...opened.revision, traits, pageSizes, pageCount: sizes.length, format } };
}

async function countMatches(services: Services, opened: Opened, { search, password }: Input): Promise<Output> {
  if (!search || (opened.revision.traits?.needsPassword && !password)) return {};
  const { pdf, pageCount } = await pagesOf(services, opened, password);
  const request = { pdf, password, search, pages: selectPages(undefined, pageCount), limit: 0, timeMs: COUNT_MS };
  const { total, searched } = await services.workers.run("searchText", request);
  return { match_count: total, searched_to: searched < pageCount ? searched : undefined };
}

export async function displayPdf(services: Services, caller: Caller, input: Input): Promise<Output> {
  const named = await open(services, caller, input);
  if (!named) return offerPicker(services, caller);
  const opened = await unlocked(services, named, input.password);
  const [summary, matches] = await Promise.all([
    summarize(services, caller, opened),
    countMatches(services, opened, input),
  ]);
  const page = input.page && Math.min(input.page, summary.page_count || input.page);
  const pastEnd = page === input.page ? [] : [`There is no page ${input.page}, so it opens at the last.`];
  return { ...summary, ...matches, page, search: input.search, notes: [...summary.notes, ...opened.notes, ...pastEnd] };
}
