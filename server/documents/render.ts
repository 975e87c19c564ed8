import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { renderOutput } from "../../shared/tools/documents.ts";
import { fileSize } from "../../shared/wording.ts";
import { logged } from "../templates/library/logs.ts";
import { findRendered } from "./lookup.ts";
import { assertCoherent, patchFor, type RenderInput } from "./render-arguments.ts";
import { reviseDocument } from "./revise.ts";
import type { Caller, Services } from "./services.ts";
import { summarize } from "./summary.ts";
import { Workbench } from "./workbench.ts";
import { newDocumentKey, printAndStore, type Written } from "./write.ts";

async function createDocument(services: Services, caller: Caller, input: RenderInput): Promise<Written> {
  const { from_document_id: originalId } = input;
  const original =
    originalId === undefined
      ? undefined
      : await findRendered(services, caller, { document_id: originalId }, "from_document_id");
  const key = caller.newDocumentId ? { workspace: caller.workspace, id: caller.newDocumentId } : newDocumentKey(caller);
  const bench = new Workbench(services.store.blobs, original?.key ?? key, original !== undefined);
  const from = original?.revision;
  const patch = await patchFor(services, caller, input, { from, bench });
  const written = await printAndStore(services, caller, { key, from, patch, author: "agent", bench });
  if (!written) throw new GalleyError("conflict", "Another request has just made this document. Repeat this one.");
  return written;
}

function createOrRevise(services: Services, caller: Caller, input: RenderInput): Promise<Written> {
  assertCoherent(input);
  if (input.document_id === undefined) return createDocument(services, caller, input);
  return reviseDocument(services, caller, {
    documentId: input.document_id,
    baseRevision: input.base_revision,
    author: "agent",
    makePatch: (from, base, bench) => patchFor(services, caller, input, { from, base, bench }),
  });
}

export function writeDocument(services: Services, caller: Caller, input: RenderInput): Promise<Written> {
  return logged(services, caller, input.template_id, () => createOrRevise(services, caller, input));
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
