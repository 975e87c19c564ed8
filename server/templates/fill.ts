import { BUILT_INS } from "./built-in/index.ts";
import { Run } from "./engine/run.ts";
import type { Filled, FillRequest, PreparedData } from "./template.ts";

export async function fillTemplate(request: FillRequest): Promise<Filled> {
  const { bodyType, components, kind, data, clock, eInvoice } = request;
  const builtIn = BUILT_INS.find(({ id }) => id === kind);
  if (kind !== undefined && !builtIn) throw new Error(`There is no built-in template ${kind}`);
  const prepared: PreparedData = builtIn?.prepare(data, clock, eInvoice) ?? { context: data, facts: {} };
  const { context, invoice, ...worked } = prepared;

  const run = new Run(context, clock, components);
  const body = run.expand(request.body, "body");
  const header = request.header && run.expand(request.header, "header");
  const footer = request.footer && run.expand(request.footer, "footer");
  run.assertComplete();

  const html = bodyType === "markdown" ? (await import("./markdown.ts")).markdownToHtml(body) : body;
  return {
    ...worked,
    ...(invoice && { eInvoice: (await import("../e-invoice/write.ts")).writeInvoice(invoice) }),
    body: run.putValues(html, "body"),
    header: header && run.putValues(header, "header"),
    footer: footer && run.putValues(footer, "footer"),
  };
}
