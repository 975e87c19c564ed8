import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { DataSchema } from "../../../shared/data.ts";
import { GalleyError } from "../../../shared/errors.ts";
import type { Library } from "../../../storage/library.ts";
import type { Services } from "../../documents/services.ts";
import type { TemplateTexts, Variable } from "../engine/variables.ts";
import { inferSchema } from "../infer-schema.ts";
import { builtInOf, findBlocks, findComponent, isBuiltIn } from "./lookup.ts";
import type { TemplateRecord } from "./records.ts";

export const BANDS = ["header", "footer"] as const;

async function bandOf(
  library: Library,
  template: TemplateRecord,
  band: (typeof BANDS)[number],
): Promise<string | undefined> {
  const argument = `${band}_component_id` as const;
  const id = template[argument];
  if (id === null) return undefined;
  const { type, html } = await findComponent(library, id, { argument });
  if (type === band) return html;
  throw new GalleyError("invalid_input", `${argument}: that component is a ${type}. Give one of type ${band}.`);
}

/** A template's own HTML, with that of every component that it reaches. */
export async function textsOf(library: Library, template: TemplateRecord): Promise<TemplateTexts> {
  const builtIn = isBuiltIn(template) ? await builtInOf(template.id) : undefined;
  if (builtIn) return { parts: { body: builtIn.html }, components: builtIn.components };
  const parts = {
    body: template.html,
    header: await bandOf(library, template, "header"),
    footer: await bandOf(library, template, "footer"),
  };
  return { parts, components: await findBlocks(library, Object.values(parts)) };
}

const checked = new LRUCache<string, Variable[]>({ max: 500 });

/** Throws for bad syntax, and for a helper or a block that does not exist. */
export async function variablesOf({ workers }: Services, texts: TemplateTexts): Promise<Variable[]> {
  const key = createHash("sha256").update(JSON.stringify(texts)).digest("base64");
  const variables = checked.get(key) ?? (await workers.run("readVariables", texts));
  checked.set(key, variables);
  return variables;
}

export async function schemaOf(
  services: Services,
  template: TemplateRecord,
  texts: TemplateTexts,
): Promise<DataSchema> {
  const stated = template.data_schema ?? (await builtInOf(template.kind))?.schema;
  return stated ?? inferSchema(template.sample_data, await variablesOf(services, texts));
}

/** One text that needs no other: a built-in's blocks are defined at its end, where a copy can edit them. */
export async function ownHtmlOf(template: TemplateRecord): Promise<string> {
  const blocks = Object.entries((isBuiltIn(template) && (await builtInOf(template.id))?.components) || {});
  return template.html + blocks.map(([name, html]) => `\n{{~#*inline "${name}"}}${html}{{/inline}}`).join("");
}
