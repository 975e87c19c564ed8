// New documents from a template that the caller has already resolved, as a batch has.
import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import type { EInvoiceKind } from "../../shared/standards.ts";
import { logged } from "../templates/library/logs.ts";
import type { Filled, FrozenTemplate } from "../templates/template.ts";
import { assertDataWithinLimits, storeData } from "./data-revision.ts";
import { asFinal, inNumberingTurn } from "./finalize.ts";
import { formatPatch } from "./patch.ts";
import type { Patch } from "./revision.ts";
import type { Caller, Services } from "./services.ts";
import { currentClock, readSettings, withSettings } from "./settings.ts";
import { Workbench } from "./workbench.ts";
import { printAndStore, type Written } from "./write.ts";

export type Standards = Pick<Patch, "e_invoice" | "pdfa" | "accessible">;

export interface TemplateOrder {
  /** If this document exists, it is returned as it is, so the call is safe to repeat. */
  id: string;
  template: FrozenTemplate;
  data: Data;
  filename?: string | undefined;
  format?: FormatChange | undefined;
  finalize?: boolean | undefined;
  standards?: Standards;
}

export function templatePatch(bench: Workbench, { html, ...rest }: FrozenTemplate): Patch {
  return { source: { type: "html", blob: bench.add(html) }, template: { blob: bench.add(JSON.stringify(rest)) } };
}

export async function dataForNewDocument(
  services: Services,
  caller: Caller,
  template: Pick<FrozenTemplate, "schema"> | undefined,
  data: Data,
): Promise<Data> {
  assertDataWithinLimits(data);
  return template ? withSettings(await readSettings(services, caller), template.schema, data) : data;
}

/** Refuses what a render would refuse in the data, without printing. */
export async function checkData(
  services: Services,
  caller: Caller,
  template: FrozenTemplate,
  data: Data,
  eInvoice?: EInvoiceKind,
): Promise<Filled> {
  const { html: body, header, footer, components, kind } = template;
  return services.workers.run("fillTemplate", {
    ...{ body, bodyType: "html", header, footer, components, kind, eInvoice },
    data: await dataForNewDocument(services, caller, template, data),
    clock: await currentClock(services, caller),
  });
}

async function create(services: Services, caller: Caller, order: TemplateOrder): Promise<Written> {
  const { documents, blobs } = services.store;
  const key = { workspace: caller.workspace, id: order.id };
  for (;;) {
    const [existing] = await documents.revisions(key, { limit: 1 });
    if (existing) return { key, revision: existing, pdf: await blobs.read(key, existing.pdf) };
    const bench = new Workbench(blobs, key);
    const patch = {
      ...templatePatch(bench, order.template),
      data: storeData(bench, await dataForNewDocument(services, caller, order.template, order.data)),
      filename: order.filename,
      ...order.standards,
      ...formatPatch(order.format ?? {}),
    };
    const draft = { key, from: undefined, patch, author: "agent", bench } as const;
    const written = await printAndStore(
      services,
      caller,
      order.finalize ? await asFinal(services, caller, draft) : draft,
    );
    if (written) return written;
    if ((await documents.markedDeleted()).some(({ id }) => id === key.id)) {
      throw new GalleyError("conflict", "This document is being deleted. Try again.");
    }
  }
}

export function createFromTemplate(services: Services, caller: Caller, order: TemplateOrder): Promise<Written> {
  const run = (): Promise<Written> =>
    logged(services, caller, order.template.id, () => create(services, caller, order));
  return order.finalize ? inNumberingTurn(caller, run) : run();
}
