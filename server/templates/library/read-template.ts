import type { z } from "zod";
import { GalleyError } from "../../../shared/errors.ts";
import type {
  getTemplateInput,
  ListedTemplate,
  listTemplatesInput,
  listTemplatesOutput,
  TemplateResult,
} from "../../../shared/tools/templates.ts";
import type { Library } from "../../../storage/library.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { ownHtmlOf, schemaOf, textsOf, variablesOf } from "./assemble.ts";
import { builtInOf, builtIns, findTemplate, isBuiltIn } from "./lookup.ts";
import { given, handleOf, libraryOf, pageOf, type TemplateRecord } from "./records.ts";

const VARIABLES_LISTED = 30;
const VARIABLES_SHOWN = 300;
const HTML_SHOWN = 60_000;

/** A built-in prints what it worked out, so its schema says better what to give it. */
async function variableNames(services: Services, library: Library, template: TemplateRecord): Promise<string[]> {
  const builtIn = await builtInOf(template.kind);
  if (builtIn) return Object.keys(builtIn.schema.properties ?? {});
  const variables = await variablesOf(services, await textsOf(library, template));
  return [...new Set(variables.map(({ keys }) => keys.join(".")))];
}

async function listed(template: TemplateRecord, variables: string[], most: number): Promise<ListedTemplate> {
  const { html: _html, plain_text: _text, sample_data: _sample, data_schema: _schema, ...fields } = template;
  const description = isBuiltIn(template) ? (await builtInOf(template.id))?.description : undefined;
  return {
    ...fields,
    ...given({ description }),
    built_in: isBuiltIn(template),
    variables: variables.length > most ? [...variables.slice(0, most), "…"] : variables,
  };
}

/** The built-ins open the first page. */
export async function listTemplates(
  services: Services,
  caller: Caller,
  { limit, cursor }: z.infer<typeof listTemplatesInput>,
): Promise<z.infer<typeof listTemplatesOutput>> {
  const library = libraryOf(services, caller);
  const fixed = (await builtIns()).map(({ id }) => ({ id, handle: `:${id}` }));
  const place = cursor ? fixed.findIndex(({ handle }) => handle === cursor) : -1;
  const isPastFixed = cursor && place < 0;
  const stored = await library.list(["template"], isPastFixed ? cursor : "", limit + 1);
  const { shown, ...page } = pageOf([...(isPastFixed ? [] : fixed.slice(place + 1)), ...stored], limit, handleOf);
  const templates: ListedTemplate[] = [];
  for (const { id } of shown) {
    try {
      const template = await findTemplate(library, id);
      templates.push(await listed(template, await variableNames(services, library, template), VARIABLES_LISTED));
    } catch (error) {
      // It was deleted while the list was being made.
      if (await library.find(["template", "format"], id)) throw error;
    }
  }
  return { templates, ...page };
}

/** What a write answers: the record, less what the caller has just sent or can ask for. */
export async function describeTemplate(
  services: Services,
  caller: Caller,
  template: TemplateRecord,
): Promise<TemplateResult> {
  const variables = await variableNames(services, libraryOf(services, caller), template);
  return { ...(await listed(template, variables, VARIABLES_SHOWN)), notes: [] };
}

export async function getTemplate(
  services: Services,
  caller: Caller,
  { template_id: idOrSlug, version, with_html: withHtml }: z.infer<typeof getTemplateInput>,
): Promise<TemplateResult> {
  const library = libraryOf(services, caller);
  const template = await findTemplate(library, idOrSlug, { version });
  let result: TemplateResult;
  try {
    const schema = await schemaOf(services, template, await textsOf(library, template));
    result = { ...(await describeTemplate(services, caller, template)), data_schema: schema };
  } catch (error) {
    // An earlier version may refer to a component that has gone since.
    if (version === undefined || !(error instanceof GalleyError)) throw error;
    const notes = [`This version can no longer be filled. ${error.message}`];
    result = {
      ...(await listed(template, [], 0)),
      ...given({ data_schema: template.data_schema ?? undefined }),
      notes,
    };
  }
  const html = await ownHtmlOf(template);
  const size = html.length + (template.plain_text?.length ?? 0);
  if (withHtml ?? size <= HTML_SHOWN) Object.assign(result, { html, plain_text: template.plain_text });
  else if (withHtml === undefined) result.notes.push(`The html has ${size} characters. with_html: true gives it.`);
  return { ...result, sample_data: template.sample_data };
}
