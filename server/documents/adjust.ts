import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { rerenderInput, rerenderOutput } from "../../shared/tools/view.ts";
import { asChunk } from "./bytes.ts";
import { onlyFields } from "./changes.ts";
import { dataIn, reviseData } from "./data-revision.ts";
import { assertNotFinal, findRendered } from "./lookup.ts";
import { fieldsOf, formatPatch, revertingPatch } from "./patch.ts";
import { reviseDocument } from "./revise.ts";
import type { Patch, Rendered } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { summarize } from "./summary.ts";
import type { Workbench } from "./workbench.ts";

type AdjustInput = z.infer<typeof rerenderInput>;

async function undoPatch(
  services: Services,
  caller: Caller,
  input: AdjustInput,
  latest: Rendered,
  bench: Workbench,
): Promise<Patch> {
  const { key, revision } = await findRendered(services, caller, { ...input, revision: input.undo });
  if (revision.author !== "person") {
    throw new GalleyError("invalid_input", `undo: revision ${revision.number} is the agent's, not the person's.`);
  }
  // What the agent has set since is no longer the person's to take back.
  const later = await services.store.documents.revisions(key, { after: revision.number, upTo: latest.number });
  const agents = later.flatMap(({ author, changes }) => (author === "agent" ? fieldsOf(changes) : []));
  const stillTheirs = fieldsOf(revision.changes).filter((field) => !agents.includes(field));
  const patch = revertingPatch(onlyFields(revision.changes, stillTheirs));
  if (!revision.data?.changes.length) return patch;
  const before = await findRendered(services, caller, { ...input, revision: revision.number - 1 });
  const whole = await dataIn(bench, before.revision.recipe.choices.data);
  return { ...patch, data: await reviseData(bench, { latest, base: revision, author: "person" }, { whole }) };
}

async function changePatch(
  { format = {}, data }: AdjustInput,
  latest: Rendered,
  base: Rendered | undefined,
  bench: Workbench,
): Promise<Patch> {
  if (data && !latest.data) throw new GalleyError("invalid_input", "data: this document was not made from data.");
  return {
    ...formatPatch(format, latest.format),
    data: data && (await reviseData(bench, { latest, base, author: "person" }, { byPath: data })),
  };
}

/** The person's change, made in the view. */
export async function adjust(
  services: Services,
  caller: Caller,
  input: AdjustInput,
): Promise<z.infer<typeof rerenderOutput>> {
  if ([input.format ?? input.data, input.undo, input.reset].filter(Boolean).length > 1) {
    throw new GalleyError("invalid_input", "Give only one of a change (format, data), undo and reset.");
  }
  const { pdf, ...found } = await reviseDocument(services, caller, {
    documentId: input.document_id,
    baseRevision: input.base_revision,
    author: "person",
    makePatch: async (latest, base, bench) => {
      assertNotFinal(latest);
      if (input.reset)
        return {
          ...revertingPatch(latest.adjusted),
          data: latest.data?.adjustments.length ? latest.data.agents : undefined,
        };
      return input.undo ? undoPatch(services, caller, input, latest, bench) : changePatch(input, latest, base, bench);
    },
  });
  return {
    ...(await summarize(services, caller, found, pdf)),
    ...asChunk(pdf.subarray(0, LIMITS.chunkBytes), 0, pdf.length),
    page_sizes: found.revision.pageSizes,
  };
}
