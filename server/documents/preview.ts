import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { previewInput, previewOutput } from "../../shared/tools/reading.ts";
import type { Picture } from "../pdf/draw.ts";
import { selectPages } from "./page-selection.ts";
import { applyPatch } from "./patch.ts";
import { printRecipe } from "./print-recipe.ts";
import { pageImages } from "./read.ts";
import { patchMakerFor } from "./render.ts";
import type { Caller, Services } from "./services.ts";
import { Workbench } from "./workbench.ts";

/** Prints and checks as a render does, and stores nothing. */
export async function preview(
  services: Services,
  caller: Caller,
  { pages, ...input }: z.infer<typeof previewInput>,
): Promise<z.infer<typeof previewOutput> & { pngs: Picture[] }> {
  if (input.html === undefined && input.markdown === undefined) {
    throw new GalleyError("invalid_input", "There is nothing to preview. Give html or markdown.");
  }
  const bench = new Workbench(services.store.blobs, { workspace: caller.workspace, id: "preview" });
  const choices = applyPatch({}, await patchMakerFor(input)(undefined, bench));
  const { printed } = await printRecipe(services, caller, { choices, previous: undefined, author: "agent", bench });
  const { pdf, pageSizes, format, findings, notes } = printed;
  const images = await pageImages(services, pdf, selectPages(pages, pageSizes.length));
  return { page_count: pageSizes.length, format, findings, notes, ...images };
}
