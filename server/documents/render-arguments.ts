// What the agent's arguments ask for, as changes to a document's choices.
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { renderInput } from "../../shared/tools/documents.ts";
import { resolveTemplate } from "../templates/resolve.ts";
import { templateIn } from "./compose.ts";
import { dataForCopy } from "./copy.ts";
import { mergeData, withChanges } from "./data-paths.ts";
import { assertDataWithinLimits, dataIn, reviseData, storeData } from "./data-revision.ts";
import { applyEdits } from "./edits.ts";
import { dataForNewDocument, templatePatch } from "./from-template.ts";
import { applyPatch, formatPatch } from "./patch.ts";
import type { Patch, Revision, Source, Stored } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import type { Workbench } from "./workbench.ts";

export type RenderInput = z.infer<typeof renderInput>;

/** `from` is the document's latest revision, or the original of a copy. */
interface Target {
  from: Revision | undefined;
  base?: Revision | undefined;
  bench: Workbench;
}

function invalid(message: string): GalleyError {
  return new GalleyError("invalid_input", message);
}

export function assertCoherent(input: RenderInput): void {
  const sources = (["html", "markdown", "template_id", "edits"] as const).filter((name) => input[name] !== undefined);
  const hasDocument = input.document_id !== undefined || input.from_document_id !== undefined;
  if (sources.length > 1) throw invalid(`${sources.join(" and ")} were given together. Give only one of them.`);
  if (input.document_id !== undefined && input.from_document_id !== undefined) {
    throw invalid("Give document_id to revise a document or from_document_id to copy it, not both.");
  }
  for (const name of ["edits", "data_changes"] as const) {
    if (input[name] && !hasDocument) throw invalid(`${name}: give the document_id of the document to change.`);
  }
  if (sources.length === 0 && !hasDocument) {
    throw invalid("There is nothing to render. Give html or markdown, a template_id, or a document_id to revise.");
  }
  if (input.base_revision !== undefined && input.document_id === undefined) {
    throw invalid("base_revision: give the document_id that it belongs to.");
  }
}

function formatOf({ format, format_preset: preset }: RenderInput): FormatChange {
  if (preset && format?.preset && preset !== format.preset) {
    throw invalid(`format_preset (${preset}) and format.preset (${format.preset}) disagree. Give only one of them.`);
  }
  return { ...format, preset: preset ?? format?.preset };
}

async function sourceOf(input: RenderInput, { from, bench }: Target): Promise<Source | undefined> {
  const store = (type: Source["type"], text: string, argument: string = type): Source => {
    if (text.trim() === "") throw invalid(`${argument}: the document is empty. Give it some content.`);
    return { type, blob: bench.add(text) };
  };
  if (input.html !== undefined) return store("html", input.html);
  if (input.markdown !== undefined) return store("markdown", input.markdown);
  const current = from?.recipe.choices.source;
  if (!input.edits || !current) return undefined;
  return store(current.type, applyEdits(await bench.readText(current.blob), input.edits), "edits");
}

async function dataOf(
  services: Services,
  caller: Caller,
  input: RenderInput,
  target: Target,
  patch: Patch,
): Promise<Stored | undefined> {
  const { from, base, bench } = target;
  const change = { merge: input.data, byPath: input.data_changes };
  const isGiven = Boolean(input.data || input.data_changes || input.template_id);
  if (from?.data && !bench.isCopy)
    return isGiven ? reviseData(bench, { latest: from, base, author: "agent" }, change) : undefined;
  if (!isGiven && !from?.data) return undefined;

  assertDataWithinLimits(input.data ?? {});
  const template = await templateIn(bench, applyPatch(from?.recipe.choices ?? {}, patch));
  const { choices = {} } = from?.recipe ?? {};
  const inherited =
    from?.data && dataForCopy(from, await dataIn(bench, choices.data), await templateIn(bench, choices), template);
  const data = inherited
    ? mergeData(inherited, input.data ?? {})
    : await dataForNewDocument(services, caller, template, input.data ?? {});
  return storeData(bench, withChanges(data, input.data_changes ?? {}));
}

/** An empty text unsets a field, as null does. */
function emptyAsNull(empty: string | null | undefined): null | undefined {
  return empty === undefined ? undefined : null;
}

export async function patchFor(services: Services, caller: Caller, input: RenderInput, target: Target): Promise<Patch> {
  const { from, bench } = target;
  const { filename, title, language, watermark, toc, bookmarks, template_id: templateId } = input;
  const band = (html: string | null | undefined): Patch["header_html"] =>
    html ? { blob: bench.add(html) } : emptyAsNull(html);
  // A name or a title that was given to a numbered document is unlikely to suit its copy.
  const ofOriginal = bench.isCopy && from?.documentNumber ? null : undefined;
  const patch: Patch = {
    source: await sourceOf(input, target),
    ...(templateId !== undefined && templatePatch(bench, await resolveTemplate(services, caller, templateId))),
    header_html: band(input.header_html),
    footer_html: band(input.footer_html),
    watermark: watermark || emptyAsNull(watermark),
    filename: filename ?? ofOriginal,
    title: title === undefined ? ofOriginal : title,
    language,
    toc,
    bookmarks,
    ...formatPatch(formatOf(input), from?.format),
  };
  return { ...patch, data: await dataOf(services, caller, input, target, patch) };
}
