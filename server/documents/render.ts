import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { renderInput, renderOutput } from "../../shared/tools/documents.ts";
import { fileSize } from "../../shared/wording.ts";
import { applyEdits } from "./edits.ts";
import { findRevision } from "./lookup.ts";
import { formatPatch } from "./patch.ts";
import type { Patch, Source } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { summarize } from "./summary.ts";
import type { Workbench } from "./workbench.ts";
import { createDocument, type PatchMaker, reviseDocument, type Written } from "./write.ts";

export type RenderInput = z.infer<typeof renderInput>;

function invalid(message: string): GalleyError {
  return new GalleyError("invalid_input", message);
}

function assertCoherent(input: RenderInput): void {
  const sources = (["html", "markdown", "edits"] as const).filter((name) => input[name] !== undefined);
  const hasDocument = input.document_id !== undefined || input.from_document_id !== undefined;
  if (sources.length > 1) throw invalid(`${sources.join(" and ")} were given together. Give only one of them.`);
  if (input.document_id !== undefined && input.from_document_id !== undefined) {
    throw invalid("Give document_id to revise a document or from_document_id to copy it, not both.");
  }
  if (input.edits && !hasDocument) throw invalid("edits: give the document_id of the document to edit.");
  if (sources.length === 0 && !hasDocument) {
    throw invalid("There is nothing to render. Give html or markdown, or a document_id to revise.");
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

async function sourceOf(
  input: RenderInput,
  current: Source | undefined,
  bench: Workbench,
): Promise<Source | undefined> {
  const store = (type: Source["type"], text: string, argument: string = type): Source => {
    if (text.trim() === "") throw invalid(`${argument}: the document is empty. Give it some content.`);
    return { type, blob: bench.add(text) };
  };
  if (input.html !== undefined) return store("html", input.html);
  if (input.markdown !== undefined) return store("markdown", input.markdown);
  if (!input.edits || !current) return undefined;
  return store(current.type, applyEdits(await bench.readText(current.blob), input.edits), "edits");
}

/** An empty text unsets a field, as null does. */
function emptyAsNull(empty: string | null | undefined): null | undefined {
  return empty === undefined ? undefined : null;
}

/** The changes that the agent's arguments ask for. */
export function patchMakerFor(input: RenderInput): PatchMaker {
  assertCoherent(input);
  const { filename, title, language, watermark, toc, bookmarks } = input;
  return async (current, bench) => {
    const band = (html: string | null | undefined): Patch["header_html"] =>
      html ? { blob: bench.add(html) } : emptyAsNull(html);
    return {
      source: await sourceOf(input, current?.recipe.choices.source, bench),
      header_html: band(input.header_html),
      footer_html: band(input.footer_html),
      watermark: watermark || emptyAsNull(watermark),
      filename,
      title,
      language,
      toc,
      bookmarks,
      ...formatPatch(formatOf(input), current?.format),
    };
  };
}

export async function writeDocument(services: Services, caller: Caller, input: RenderInput): Promise<Written> {
  const { document_id: documentId, from_document_id: originalId, base_revision: baseRevision } = input;
  const makePatch = patchMakerFor(input);
  if (documentId !== undefined) {
    return reviseDocument(services, caller, { documentId, baseRevision, author: "agent", makePatch });
  }
  const original =
    originalId === undefined
      ? undefined
      : await findRevision(services, caller, { document_id: originalId }, "from_document_id");
  return createDocument(services, caller, original, makePatch);
}

export async function render(
  services: Services,
  caller: Caller,
  input: RenderInput,
): Promise<z.infer<typeof renderOutput>> {
  const written = await writeDocument(services, caller, input);
  const summary = await summarize(services, caller, written, written.pdf);
  if (input.delivery !== "base64") return summary;
  if (written.pdf.length <= LIMITS.base64Bytes) {
    return { ...summary, pdf_base64: Buffer.from(written.pdf).toString("base64") };
  }
  const note = `There is no pdf_base64, because the PDF is larger than ${fileSize(LIMITS.base64Bytes)}. Use the url.`;
  return { ...summary, notes: [...summary.notes, note] };
}
