// What the agent's arguments ask for, as changes to a document's choices.

import type { z } from "zod";
import type { Data } from "../../shared/data.ts";
import { invalid } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { renderInput } from "../../shared/tools/documents.ts";
import { resolveTemplate } from "../templates/resolve.ts";
import { templateIn } from "./compose.ts";
import { bills } from "./conformance.ts";
import { dataForCopy } from "./copy.ts";
import { isSameValue, mergeData, withChanges, withRemovalsLast } from "./data-paths.ts";
import { assertDataWithinLimits, dataIn, reviseData, storeData } from "./data-revision.ts";
import { applyEdits } from "./edits.ts";
import { dataForNewDocument, templatePatch } from "./from-template.ts";
import { namesOther, withoutOtherParties, withoutOtherPayee } from "./parties.ts";
import { applyPatch, formatPatch } from "./patch.ts";
import type { Patch, Rendered, Source, Stored } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { readSettings, withoutSavedSeller } from "./settings.ts";
import type { Workbench } from "./workbench.ts";

export type RenderInput = z.infer<typeof renderInput>;

/** `from` is the document's latest revision, or the original of a copy. */
interface Target {
  from: Rendered | undefined;
  base?: Rendered | undefined;
  bench: Workbench;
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

/** A draft that names another account, or another seller than the saved one, loses the details of the first. */
async function withoutReplaced(services: Services, caller: Caller, known: Data, wanted: Data): Promise<Data> {
  const kept = withoutOtherPayee(known, wanted);
  if (!namesOther("seller", known, wanted)) return kept;
  const settings = await readSettings(services, caller);
  return namesOther("seller", { seller: settings.seller }, wanted) ? withoutSavedSeller(settings, kept) : kept;
}

async function dataOf(
  services: Services,
  caller: Caller,
  input: RenderInput,
  target: Target,
  patch: Patch,
): Promise<Stored | undefined> {
  const { from, base, bench } = target;
  const byPath = input.data_changes && withRemovalsLast(input.data_changes);
  const isGiven = Boolean(input.data || input.data_changes || input.template_id);
  if (from?.data && !bench.isCopy) {
    const narrow = (known: Data, wanted: Data): Promise<Data> => withoutReplaced(services, caller, known, wanted);
    const change = { merge: input.data, byPath, narrow };
    return isGiven ? reviseData(bench, { latest: from, base, author: "agent" }, change) : undefined;
  }
  if (!isGiven && !from?.data) return undefined;

  assertDataWithinLimits(input.data ?? {});
  const { choices = {} } = from?.recipe ?? {};
  const template = await templateIn(bench, applyPatch(choices, patch));
  if (!from?.data) {
    const data = await dataForNewDocument(services, caller, template, input.data ?? {});
    return storeData(bench, withChanges(data, byPath ?? {}));
  }
  const earlier = await templateIn(bench, choices);
  const original = await dataIn(bench, choices.data);
  const settings = await readSettings(services, caller);
  const copyOf = (data: Data): Data => dataForCopy(from, data, earlier, template, settings);
  const over = (data: Data): Data => withChanges(mergeData(data, input.data ?? {}), byPath ?? {});
  const asked = over(copyOf(original));
  if (!template?.kind) return storeData(bench, asked);
  const data = over(copyOf(withoutOtherParties(original, asked)));
  const left = Object.keys(asked).filter((field) => !isSameValue(asked[field], data[field]));
  if (left.length > 0)
    bench.notes.push(
      `The copy names another party or account, so the earlier one's details were left out of ${left.join(", ")}.`,
    );
  // An invoice made from a credit note needs the bank account that the original had no field for.
  const saved = Object.entries(await dataForNewDocument(services, caller, template, data));
  const added = saved.filter(([field]) => earlier?.kind && !earlier.schema.properties?.[field]);
  return storeData(bench, { ...data, ...Object.fromEntries(added) });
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
    e_invoice: input.e_invoice,
    pdfa: input.pdfa,
    accessible: input.accessible,
    ...formatPatch(formatOf(input), from?.format),
  };
  // A receipt or a quote that is made from an e-invoice is none itself.
  if (bench.isCopy && patch.template && !bills(await templateIn(bench, { template: patch.template })))
    patch.e_invoice ??= null;
  return { ...patch, data: await dataOf(services, caller, input, target, patch) };
}
