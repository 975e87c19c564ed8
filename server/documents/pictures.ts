import type { z } from "zod";
import type { FormatChange } from "../../shared/format.ts";
import type { drawPagesInput, drawPagesOutput, PageSizes } from "../../shared/tools/view.ts";
import { asRendered, assertNotFinal, type Found, findRevision } from "./lookup.ts";
import { applyPatch, formatPatch } from "./patch.ts";
import { asRuns, printRecipe } from "./print-recipe.ts";
import type { Caller, Services } from "./services.ts";
import { Workbench } from "./workbench.ts";

interface Pages {
  pdf: Uint8Array;
  pageCount: number;
  pageSizes: PageSizes;
}

async function printDraft(services: Services, caller: Caller, found: Found, format: FormatChange): Promise<Pages> {
  assertNotFinal(found.revision);
  const { recipe } = asRendered(found.revision);
  const { printed } = await printRecipe(services, caller, {
    choices: applyPatch(recipe.choices, formatPatch(format, found.revision.format)),
    previous: recipe,
    author: "person",
    isDraft: true,
    bench: new Workbench(services.store.blobs, found.key),
  });
  return { pdf: printed.pdf, pageCount: printed.pageSizes.length, pageSizes: asRuns(printed.pageSizes) };
}

/** Pictures for the view: of a revision, or of a draft that gets no number and is not stored. */
export async function drawPages(
  services: Services,
  caller: Caller,
  input: z.infer<typeof drawPagesInput>,
): Promise<z.infer<typeof drawPagesOutput>> {
  const found = await findRevision(services, caller, input);
  const { key, revision } = found;
  const { pdf, pageCount, pageSizes } = input.draft
    ? await printDraft(services, caller, found, input.draft)
    : { ...revision, pdf: await services.store.blobs.read(key, revision.pdf) };
  const pages = [...new Set(input.pages.map((page) => Math.min(page, pageCount)))];
  const drawn = await services.workers.run("drawPages", { pdf, pages, width: input.width, encoding: "jpeg" });
  return {
    revision: revision.number,
    page_count: pageCount,
    page_sizes: pageSizes,
    pictures: drawn.map(({ page, base64 }) => ({ page, data_url: `data:image/jpeg;base64,${base64}` })),
  };
}
