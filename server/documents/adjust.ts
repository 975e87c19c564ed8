import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { rerenderInput, rerenderOutput } from "../../shared/tools/view.ts";
import { asChunk } from "./bytes.ts";
import { onlyFields } from "./changes.ts";
import { findRevision } from "./lookup.ts";
import { fieldsOf, formatPatch, revertingPatch } from "./patch.ts";
import type { Patch, Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { summarize } from "./summary.ts";
import { reviseDocument } from "./write.ts";

type AdjustInput = z.infer<typeof rerenderInput>;

async function undoPatch(services: Services, caller: Caller, input: AdjustInput, latest: Revision): Promise<Patch> {
  const { key, revision } = await findRevision(services, caller, { ...input, revision: input.undo });
  if (revision.author !== "person") {
    throw new GalleyError("invalid_input", `undo: revision ${revision.number} is the agent's, not the person's.`);
  }
  // What the agent has set since is no longer the person's to take back.
  const later = await services.store.documents.revisions(key, { after: revision.number, upTo: latest.number });
  const agents = later.flatMap(({ author, changes }) => (author === "agent" ? fieldsOf(changes) : []));
  const stillTheirs = fieldsOf(revision.changes).filter((field) => !agents.includes(field));
  return revertingPatch(onlyFields(revision.changes, stillTheirs));
}

/** The person's change, made in the view. */
export async function adjust(
  services: Services,
  caller: Caller,
  input: AdjustInput,
): Promise<z.infer<typeof rerenderOutput>> {
  if ([input.format, input.undo, input.reset].filter(Boolean).length > 1) {
    throw new GalleyError("invalid_input", "Give only one of format, undo and reset.");
  }
  const { pdf, ...found } = await reviseDocument(services, caller, {
    documentId: input.document_id,
    baseRevision: input.base_revision,
    author: "person",
    makePatch: async (latest) => {
      if (input.reset) return revertingPatch(latest.adjusted);
      return input.undo ? undoPatch(services, caller, input, latest) : formatPatch(input.format ?? {}, latest.format);
    },
  });
  return {
    ...(await summarize(services, caller, found, pdf)),
    ...asChunk(pdf.subarray(0, LIMITS.chunkBytes), 0, pdf.length),
    page_sizes: found.revision.pageSizes,
  };
}
