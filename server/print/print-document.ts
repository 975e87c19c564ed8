import { GalleyError } from "../../shared/errors.ts";
import { mmToPx } from "../../shared/lengths.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Workers } from "../workers/workers.ts";
import type { Printed, PrintJob } from "./job.ts";
import { appliedFormat, assertRoomForContent, contentArea, pageRules, resolveLayout } from "./page-layout.ts";
import { withPrelude } from "./prelude.ts";
import { prepareForScripts, runScriptsToEnd, underScriptDeadline } from "./scripts.ts";
import type { Tab } from "./tab.ts";
import { Traffic } from "./tab-network.ts";

function assertPageLimit(pages: number): void {
  if (pages <= LIMITS.pages) return;
  throw new GalleyError("too_large", `The document has more than ${LIMITS.pages} pages. Split it into parts.`);
}

async function settle(tab: Tab): Promise<number> {
  for (;;) {
    const height = await tab.call("layOut");
    if (tab.network.isIdle) {
      await tab.call("decode");
      return height;
    }
    await tab.network.idle();
  }
}

export async function printDocument(tab: Tab, workers: Workers, job: PrintJob, signal: AbortSignal): Promise<Printed> {
  const traffic = new Traffic((url) => job.loadAsset(url, signal));
  const first = resolveLayout(job);
  await tab.setViewport(contentArea(first), first.scale);
  if (tab.scripts) {
    await prepareForScripts(tab, job.clock);
    await underScriptDeadline(
      traffic,
      tab.load(withPrelude(job.html), traffic).then(() => runScriptsToEnd(tab)),
    );
  } else await tab.load(withPrelude(job.html), traffic);
  await settle(tab);
  const facts = await tab.call("prepare", { fallbackTitle: job.fallbackTitle, stylesheets: traffic.stylesheets });
  const layout = resolveLayout(job, facts.page);
  assertRoomForContent(layout);
  await tab.setViewport(contentArea(layout), layout.scale);
  await tab.call("setPageRules", pageRules(job, layout));
  assertPageLimit(((await settle(tab)) * layout.scale) / mmToPx(contentArea(layout).height));
  const pdf = await tab.print(layout.scale);
  const pageSizes = await workers.run("measurePages", pdf);
  assertPageLimit(pageSizes.length);
  return { pdf, pageSizes, format: appliedFormat(job, layout, pageSizes), title: facts.title };
}
