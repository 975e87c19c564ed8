import { toMm } from "../../shared/lengths.ts";
import { mapSides, PAPER_SIZES, type Size } from "../../shared/paper.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import { workspaceAssets } from "../files/workspace-assets.ts";
import type { Printed } from "../print/job.ts";
import type { Dressing } from "../print/page-api.ts";
import type { Clock } from "../templates/template.ts";
import { compose, templateIn } from "./compose.ts";
import { assertPagesAgree, conformanceOf } from "./conformance.ts";
import { pdfFilename } from "./filename.ts";
import { FrozenAssets } from "./frozen-assets.ts";
import { applyPatch, formatPatch, styleOf } from "./patch.ts";
import type { Author, Choices, Composition, Recipe } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { currentClock } from "./settings.ts";
import type { Workbench } from "./workbench.ts";

export interface PrintOrder {
  choices: Choices;
  /** The recipe that this one follows, if any. */
  previous: Recipe | undefined;
  author: Author;
  bench: Workbench;
  isDraft?: boolean;
  /** Set when finalizing, which dates the document anew and changes nothing else. */
  clock?: Clock | undefined;
}

function paperInMm(paper: Choices["paper"]): Size | undefined {
  if (typeof paper === "object") return { width: toMm(paper.width), height: toMm(paper.height) };
  return paper && PAPER_SIZES[paper];
}

async function dressingOf(choices: Choices, { header, footer }: Composition, bench: Workbench): Promise<Dressing> {
  const { title, language, watermark, toc, bookmarks } = choices;
  return {
    style: styleOf(choices),
    fallbackTitle: pdfFilename(choices.filename ?? "").replace(/\.pdf$/, ""),
    header: header && (await bench.readText(header)),
    footer: footer && (await bench.readText(footer)),
    title,
    language,
    watermark,
    toc,
    bookmarks,
  };
}

export function asRuns(sizes: Size[]): PageSizes {
  const runs: PageSizes = [];
  for (const size of sizes) {
    const [width, height] = [Number(size.width.toFixed(2)), Number(size.height.toFixed(2))];
    const last = runs.at(-1);
    if (last?.width === width && last.height === height) last.count++;
    else runs.push({ count: 1, width, height });
  }
  return runs;
}

export async function printRecipe(
  services: Services,
  caller: Caller,
  order: PrintOrder,
): Promise<{ recipe: Recipe; printed: Printed }> {
  const { previous, author, bench } = order;
  const continued = bench.isCopy ? undefined : previous;
  const clock = order.clock ?? continued?.clock ?? (await currentClock(services, caller));
  const composition = await compose(services, caller, { choices: order.choices, clock, previous, bench });
  // The template's saved format lies under what was chosen for this document.
  const template = await templateIn(bench, order.choices);
  const choices = applyPatch(applyPatch({}, formatPatch(template?.format ?? {})), order.choices);
  const assets = new FrozenAssets(
    previous?.assets ?? {},
    workspaceAssets(services, caller),
    bench,
    author === "agent" && !order.clock,
  );
  const printed = await services.printer.print(
    {
      html: await bench.readText(composition.html),
      allowsScripts: choices.source?.type === "html",
      dressing: await dressingOf(choices, composition, bench),
      isDraft: order.isDraft ?? false,
      conformance: await conformanceOf(choices, composition, bench),
      fitPages: choices.fit_pages,
      paperMm: paperInMm(choices.paper),
      margins: mapSides((side) => choices[`margins.${side}`]),
      scale: choices.scale,
      clock,
      loadAsset: assets.load,
    },
    caller.signal,
  );
  if (!order.isDraft) await assertPagesAgree(services, composition, printed.pdf);
  return {
    recipe: { choices: order.choices, composition, clock, assets: { ...continued?.assets, ...assets.used } },
    printed,
  };
}
