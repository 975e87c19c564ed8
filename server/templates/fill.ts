import { BUILT_INS } from "./built-in/index.ts";
import { Run } from "./engine/run.ts";
import type { Filled, FillRequest } from "./template.ts";

export async function fillTemplate(request: FillRequest): Promise<Filled> {
  const { bodyType, components, kind, data, clock } = request;
  const builtIn = BUILT_INS.find(({ id }) => id === kind);
  if (kind !== undefined && !builtIn) throw new Error(`There is no built-in template ${kind}`);
  const { context, ...worked } = builtIn?.prepare(data, clock) ?? { context: data, facts: {} };

  const run = new Run(context, clock, components);
  const body = run.expand(request.body, "body");
  const header = request.header && run.expand(request.header, "header");
  const footer = request.footer && run.expand(request.footer, "footer");
  run.assertComplete();

  const html = bodyType === "markdown" ? (await import("./markdown.ts")).markdownToHtml(body) : body;
  return {
    ...worked,
    body: run.putValues(html, "body"),
    header: header && run.putValues(header, "header"),
    footer: footer && run.putValues(footer, "footer"),
  };
}
