import type { z } from "zod";
import { invalid } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { drawPagesInput, drawPagesOutput, PageSizes } from "../../shared/tools/view.ts";
import { type Pages, pagesOf } from "./bytes.ts";
import { carryEdits } from "./editing/edit-list.ts";
import { asRendered, assertNotFinal, type Found, findRevision } from "./lookup.ts";
import { applyPatch, formatPatch } from "./patch.ts";
import { asRuns, printRecipe } from "./print-recipe.ts";
import type { Caller, Services } from "./services.ts";
import { Workbench } from "./workbench.ts";

/** Some hosts cut off a result of 150,000 characters. */
const RESULT_CHARACTERS = 138_000;
const MAX_SIZE_RUNS = 500;

/** Scans differ a little from page to page. Where the list would crowd out the pictures, near sizes count as one. */
function fewRuns(runs: PageSizes): PageSizes {
  let few = runs;
  for (let slack = 1; few.length > MAX_SIZE_RUNS; slack *= 2) {
    few = [];
    for (const run of runs) {
      const last = few.at(-1);
      if (last && Math.abs(last.width - run.width) + Math.abs(last.height - run.height) <= slack)
        last.count += run.count;
      else few.push({ ...run });
    }
  }
  return few;
}

async function printDraft(services: Services, caller: Caller, found: Found, format: FormatChange): Promise<Pages> {
  assertNotFinal(found.revision);
  const { recipe } = asRendered(found.revision);
  const bench = new Workbench(services.store.blobs, found.key);
  const { printed } = await printRecipe(services, caller, {
    choices: applyPatch(recipe.choices, formatPatch(format, found.revision.format)),
    previous: recipe,
    author: "person",
    isDraft: true,
    bench,
  });
  const edited = await carryEdits(services, caller, bench, found.revision, printed);
  if (edited) return { pdf: await bench.read(edited.pdf), pageCount: edited.pageCount, pageSizes: edited.pageSizes };
  return { pdf: printed.pdf, pageCount: printed.pageSizes.length, pageSizes: asRuns(printed.pageSizes) };
}

/** Pictures for the view: of a revision, or of a draft that gets no number and is not stored. */
export async function drawPages(
  services: Services,
  caller: Caller,
  input: z.infer<typeof drawPagesInput>,
): Promise<z.infer<typeof drawPagesOutput>> {
  const { password, width, region, only_heavy: onlyHeavy } = input;
  if (region && Math.min(region.width, region.height) < 1)
    throw invalid("region: it must be at least a point each way.");
  const found = await findRevision(services, caller, input);
  const { pdf, pageCount, pageSizes } = input.draft
    ? await printDraft(services, caller, found, input.draft)
    : await pagesOf(services, found, password);
  const pages = [...new Set(input.pages.map((page) => Math.min(page, pageCount)))];
  const facts = { revision: found.revision.number, page_count: pageCount, page_sizes: fewRuns(pageSizes) };
  const characters = RESULT_CHARACTERS - JSON.stringify(facts).length;
  const request = { pdf, password, pages, width, region, onlyHeavy, characters };
  return { ...facts, pictures: await services.workers.run("drawForView", request) };
}
