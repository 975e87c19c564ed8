// From a revision's choices to the HTML that is printed.
import { isDeepStrictEqual } from "node:util";
import { resolveComponents } from "../templates/resolve.ts";
import type { Clock, FrozenTemplate } from "../templates/template.ts";
import { assertBills } from "./conformance.ts";
import { dataIn } from "./data-revision.ts";
import type { Choices, Composition, Recipe, Stored } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import type { Workbench } from "./workbench.ts";

const FILLING_FIELDS = ["source", "header_html", "footer_html", "template", "data", "e_invoice"] as const;

/** The template's own HTML is the document's source, so that it can be read and edited like any other. */
export type StoredTemplate = Omit<FrozenTemplate, "html">;

export async function templateIn(bench: Workbench, { template }: Choices): Promise<StoredTemplate | undefined> {
  return template && bench.readJson<StoredTemplate>(template.blob);
}

interface ComposeOrder {
  choices: Choices;
  clock: Clock;
  previous: Recipe | undefined;
  bench: Workbench;
}

/** Blocks stay as they were when the document first used them. */
async function componentsFor(
  services: Services,
  caller: Caller,
  order: ComposeOrder,
  texts: string[],
): Promise<Record<string, string>> {
  const { choices, previous, bench } = order;
  const hasSameTemplate = isDeepStrictEqual(previous?.choices.template, choices.template);
  const earlier = hasSameTemplate ? previous?.composition.components : undefined;
  const frozen = {
    ...(await templateIn(bench, choices))?.components,
    ...(earlier && (await bench.readJson<Record<string, string>>(earlier))),
  };
  // Only text that the caller has just written can name a block that is not frozen yet.
  const isNew = (field: keyof Choices): boolean =>
    choices[field] !== undefined && !isDeepStrictEqual(previous?.choices[field], choices[field]);
  const hasOwnText =
    (isNew("source") && !isNew("template")) ||
    isNew("header_html") ||
    isNew("footer_html") ||
    (!previous?.choices.data && !choices.template);
  return { ...(hasOwnText && (await resolveComponents(services, caller, texts))), ...frozen };
}

async function fill(
  services: Services,
  caller: Caller,
  order: ComposeOrder,
  body: string,
  bodyType: "html" | "markdown",
): Promise<Composition> {
  const { choices, clock, bench } = order;
  const template = await templateIn(bench, choices);
  const text = (part: Stored | undefined): Promise<string> | undefined => part && bench.readText(part.blob);
  const header = (await text(choices.header_html)) ?? template?.header;
  const footer = (await text(choices.footer_html)) ?? template?.footer;
  const components = await componentsFor(services, caller, order, [body, header ?? "", footer ?? ""]);
  const data = await dataIn(bench, choices.data);
  const filled = await services.workers.run("fillTemplate", {
    body,
    bodyType,
    header,
    footer,
    components,
    kind: template?.kind,
    data,
    clock,
    eInvoice: choices.e_invoice,
  });
  const { eInvoice } = filled;
  const extra = Object.entries(components).filter(([name]) => !template?.components[name]);
  return {
    html: bench.add(filled.body),
    header: filled.header && bench.add(filled.header),
    footer: filled.footer && bench.add(filled.footer),
    components: extra.length > 0 ? bench.add(JSON.stringify(Object.fromEntries(extra))) : undefined,
    totals: filled.totals,
    facts: filled.facts,
    eInvoice: eInvoice && {
      ...eInvoice,
      embedded: eInvoice.embedded && bench.add(eInvoice.embedded),
      file: eInvoice.file && bench.add(eInvoice.file),
    },
  };
}

export async function compose(services: Services, caller: Caller, order: ComposeOrder): Promise<Composition> {
  const { choices, clock, previous, bench } = order;
  const { source } = choices;
  if (!source) throw new Error("A recipe has no source");
  // A change of format prints the very same HTML and totals, whatever has changed in Galley since.
  const isSame = (field: keyof Choices): boolean => isDeepStrictEqual(previous?.choices[field], choices[field]);
  if (previous && previous.clock === clock && FILLING_FIELDS.every(isSame)) return previous.composition;

  if (choices.e_invoice) assertBills(await templateIn(bench, choices));
  const text = await bench.readText(source.blob);
  if (choices.data) return fill(services, caller, order, text, source.type);
  return {
    html: source.type === "html" ? source.blob : bench.add(await services.workers.run("markdownToHtml", text)),
    header: choices.header_html?.blob,
    footer: choices.footer_html?.blob,
  };
}
