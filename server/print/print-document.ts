// The one measure-and-print loop. Every further print is bounded: by the bisection, or by a count here.
import { isDeepStrictEqual } from "node:util";
import { GalleyError } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import { mergeDefects } from "../check/observations.ts";
import type { Demands } from "../standards/conform.ts";
import type { Workers } from "../workers/workers.ts";
import { hasBands, printOverlay } from "./bands.ts";
import { fitPages } from "./fit-pages.ts";
import type { PrintJob } from "./job.ts";
import type { DocumentFacts } from "./page-api.ts";
import { resolveLayout } from "./page-layout.ts";
import { type Pass, type Press, paginate, printPass, viewportOf } from "./paginate.ts";
import { withPrelude } from "./prelude.ts";
import type { Proof } from "./proof.ts";
import { runScripts, underScriptDeadline } from "./scripts.ts";
import type { Tab } from "./tab.ts";
import { Traffic } from "./tab-network.ts";

/** Filling in page numbers can move a heading, and so change a number. */
const MAX_NUMBERING_PRINTS = 3;

async function load(tab: Tab, job: PrintJob, traffic: Traffic, scriptErrors: Set<string>): Promise<DocumentFacts> {
  const html = withPrelude(job.html);
  const mayLinkStyles = /<link|@import/i.test(html);
  // The true size waits for the document's `@page`. A guess costs two layouts when it is wrong, so it is made only
  // for a document whose scripts or styles may ask for the size before then.
  if (tab.scripts || mayLinkStyles || /@media|@container|media=|srcset/i.test(html))
    await tab.setViewport(viewportOf(resolveLayout(job)));
  const loaded = tab.scripts ? runScripts(tab, html, traffic, job.clock, scriptErrors) : tab.load(html, traffic);
  // Preparing reads the stylesheets. If none can be on its way, it need not wait a round trip for the load.
  if (tab.scripts || mayLinkStyles) await loaded.then(() => tab.settle());
  const [facts] = await Promise.all([tab.call("prepare", job.dressing, traffic.stylesheets), loaded]);
  if (!facts.invalidField) return facts;
  const value = quote(`${job.dressing.style[facts.invalidField]}`);
  throw new GalleyError(
    "invalid_input",
    `format.${facts.invalidField}: ${value} is not valid CSS. Give one value, with its unit or quotes.`,
  );
}

async function fillInPageNumbers(press: Press, first: Pass): Promise<Pass> {
  const numbersIn = ({ survey }: Pass): Record<string, number | undefined> =>
    Object.fromEntries(press.facts.referencedAnchors.map((anchor) => [anchor, survey.anchors[anchor]?.page]));
  let [pass, printed] = [first, {}];
  for (let prints = 0; prints < MAX_NUMBERING_PRINTS && !isDeepStrictEqual(printed, numbersIn(pass)); prints++) {
    printed = numbersIn(pass);
    await press.tab.call("setPageNumbers", printed);
    pass = await printPass(press, pass);
  }
  return pass;
}

async function dropEmptyEnd(press: Press, pass: Pass): Promise<Pass> {
  await press.tab.call("setPageCount", pass.survey.end.page);
  await press.tab.settle();
  return printPass(press, pass, pass.survey.end.page);
}

export async function printDocument(tab: Tab, workers: Workers, job: PrintJob, signal: AbortSignal): Promise<Proof> {
  const traffic = new Traffic((url) => job.loadAsset(url, signal));
  const scriptErrors = new Set<string>();
  const loading = load(tab, job, traffic, scriptErrors);
  const facts = await (tab.scripts ? underScriptDeadline(traffic, loading) : loading);
  const press = { tab, workers, job, facts };

  const layout = resolveLayout(job, facts.page);
  const fitted = job.fitPages
    ? await fitPages(press, layout, job.fitPages)
    : { pass: await paginate(press, layout), notes: [] };
  const notes: string[] = fitted.notes;
  let pass = await fillInPageNumbers(press, fitted.pass);
  const emptyPages = pass.survey.pageSizes.length - pass.survey.end.page;
  if (emptyPages > 0) {
    pass = await dropEmptyEnd(press, pass);
    notes.push(
      emptyPages === 1 ? "An empty last page was left out." : `${emptyPages} empty pages at the end were left out.`,
    );
  }

  const demands: Demands | undefined = job.isDraft ? undefined : job.conformance && { ...job.conformance };
  if (demands?.accessible) {
    demands.tagging = await tab.call("readyForTags");
    // Tags make a print several times larger and slower, so only this last one has them.
    const lastPage = emptyPages > 0 ? pass.survey.pageSizes.length : undefined;
    if (demands.tagging.lacks.length === 0) pass = { ...pass, pdf: await tab.print(pass.layout.scale, lastPage, true) };
  }

  const { overlay, defects } = hasBands(job.dressing)
    ? await printOverlay(tab, job.dressing, pass.layout, pass.survey)
    : {};
  const { observed, overflow } = pass;
  const observations = {
    ...observed,
    ...(defects && mergeDefects([observed, defects])),
    overflow,
    failedRequests: [...traffic.failures.values()],
    scriptErrors: [...scriptErrors],
  };
  if (demands)
    demands.missingCharacters = observations.missingGlyphs.flatMap(({ character, isIconName }) =>
      isIconName ? [] : character,
    );
  return { pass, facts, overlay, observations, notes, demands };
}
