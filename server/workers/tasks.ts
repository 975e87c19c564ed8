// What a worker thread can be asked to do.
import type { TemplateTexts, Variable } from "../templates/engine/variables.ts";
import type { Filled, FillRequest } from "../templates/template.ts";

export { drawPages } from "../pdf/draw.ts";
export { readTexts, searchText } from "../pdf/text.ts";
export { finishAndCheck, surveyPdf } from "./inspect.ts";

export async function markdownToHtml(markdown: string): Promise<string> {
  return (await import("../templates/markdown.ts")).markdownToHtml(markdown);
}

export async function readVariables(texts: TemplateTexts): Promise<Variable[]> {
  return (await import("../templates/engine/variables.ts")).readVariables(texts);
}

export async function fillTemplate(request: FillRequest): Promise<Filled> {
  return (await import("../templates/fill.ts")).fillTemplate(request);
}
