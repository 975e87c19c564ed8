import { isDeepStrictEqual } from "node:util";
import { STYLE_FIELDS } from "../../shared/format.ts";
import { toMm } from "../../shared/lengths.ts";
import { mapSides, PAPER_SIZES, type Size } from "../../shared/paper.ts";
import type { PageSizes } from "../../shared/tools/view.ts";
import type { Printed } from "../print/job.ts";
import type { Dressing } from "../print/page-api.ts";
import { pdfFilename } from "./filename.ts";
import { FrozenAssets } from "./frozen-assets.ts";
import type { Author, Choices, Recipe } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import type { Workbench } from "./workbench.ts";

const MACHINE_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export interface PrintOrder {
  choices: Choices;
  /** The recipe that this one follows, if any. */
  previous: Recipe | undefined;
  author: Author;
  bench: Workbench;
  isDraft?: boolean;
}

function paperInMm(paper: Choices["paper"]): Size | undefined {
  if (typeof paper === "object") return { width: toMm(paper.width), height: toMm(paper.height) };
  return paper && PAPER_SIZES[paper];
}

async function htmlBlobOf({ workers }: Services, { choices, previous, bench }: PrintOrder): Promise<string> {
  const { source } = choices;
  if (!source) throw new Error("A recipe has no source");
  if (source.type === "html") return source.blob;
  // Reading also hands the source to a copy.
  const markdown = await bench.readText(source.blob);
  if (previous && isDeepStrictEqual(source, previous.choices.source)) return previous.html;
  return bench.add(await workers.run("markdownToHtml", markdown));
}

async function dressingOf({ choices, bench }: PrintOrder): Promise<Dressing> {
  const { title, language, watermark, toc, bookmarks, header_html: header, footer_html: footer } = choices;
  return {
    style: Object.fromEntries(STYLE_FIELDS.flatMap((field) => (field in choices ? [[field, choices[field]]] : []))),
    fallbackTitle: pdfFilename(choices.filename ?? "").replace(/\.pdf$/, ""),
    header: header && (await bench.readText(header.blob)),
    footer: footer && (await bench.readText(footer.blob)),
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
  const { choices, previous, author, bench } = order;
  const continued = bench.isCopy ? undefined : previous;
  const html = await htmlBlobOf(services, order);
  const assets = new FrozenAssets(previous?.assets ?? {}, services.assets, bench, author === "agent");
  const clock = continued?.clock ?? {
    time: new Date().toISOString(),
    timeZone: MACHINE_TIME_ZONE,
  };
  const printed = await services.printer.print(
    {
      html: await bench.readText(html),
      allowsScripts: choices.source?.type === "html",
      dressing: await dressingOf(order),
      isDraft: order.isDraft ?? false,
      fitPages: choices.fit_pages,
      paperMm: paperInMm(choices.paper),
      margins: mapSides((side) => choices[`margins.${side}`]),
      scale: choices.scale,
      clock,
      loadAsset: assets.load,
    },
    caller.signal,
  );
  return { recipe: { choices, html, clock, assets: { ...continued?.assets, ...assets.used } }, printed };
}
