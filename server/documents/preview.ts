import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { previewInput, previewOutput } from "../../shared/tools/reading.ts";
import type { Picture } from "../pdf/draw.ts";
import { sampleDataOf } from "../templates/resolve.ts";
import { selectPages } from "./page-selection.ts";
import { applyPatch } from "./patch.ts";
import { printRecipe } from "./print-recipe.ts";
import { pageImages } from "./read.ts";
import { assertCoherent, patchFor } from "./render-arguments.ts";
import type { Caller, Services } from "./services.ts";
import { Workbench } from "./workbench.ts";
import { newDocumentKey } from "./write.ts";

/** Prints and checks as a render does, and stores nothing. */
export async function preview(
  services: Services,
  caller: Caller,
  { pages, ...input }: z.infer<typeof previewInput>,
): Promise<z.infer<typeof previewOutput> & { pngs: Picture[] }> {
  const { html, markdown, template_id: templateId } = input;
  if (html === undefined && markdown === undefined && templateId === undefined) {
    throw new GalleyError("invalid_input", "There is nothing to preview. Give html, markdown or a template_id.");
  }
  assertCoherent(input);
  const data = input.data ?? (templateId === undefined ? undefined : await sampleDataOf(services, caller, templateId));
  const bench = new Workbench(services.store.blobs, newDocumentKey(caller));
  const choices = applyPatch({}, await patchFor(services, caller, { ...input, data }, { from: undefined, bench }));
  const { printed, recipe } = await printRecipe(services, caller, {
    choices,
    previous: undefined,
    author: "agent",
    bench,
  });
  const { pdf, pageSizes, format, findings, notes } = printed;
  const images = await pageImages(services, pdf, selectPages(pages, pageSizes.length));
  return { page_count: pageSizes.length, format, findings, notes, totals: recipe.composition.totals, ...images };
}
