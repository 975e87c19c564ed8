// What the use cases for documents need from the library.
import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import { quote } from "../../shared/wording.ts";
import type { Caller, Services } from "../documents/services.ts";
import { schemaOf, textsOf } from "./library/assemble.ts";
import { findBlocks, findTemplate } from "./library/lookup.ts";
import { libraryOf } from "./library/records.ts";
import { updateTemplate } from "./library/write-template.ts";
import type { FrozenTemplate } from "./template.ts";

export async function resolveTemplate(services: Services, caller: Caller, idOrSlug: string): Promise<FrozenTemplate> {
  const library = libraryOf(services, caller);
  const template = await findTemplate(library, idOrSlug);
  const { id, name, version, html, kind, pdf_format: format } = template;
  if (html.trim() === "") {
    throw new GalleyError(
      "invalid_input",
      `template_id: ${quote(name)} has no html yet. Give it some with update_template.`,
    );
  }
  const texts = await textsOf(library, template);
  const { header, footer } = texts.parts;
  const schema = await schemaOf(services, template, texts);
  return { id, name, version, html, header, footer, components: texts.components, format, schema, kind };
}

/** The blocks that these texts refer to, directly or not. */
export function resolveComponents(
  services: Services,
  caller: Caller,
  texts: string[],
): Promise<Record<string, string>> {
  return findBlocks(libraryOf(services, caller), texts);
}

export async function sampleDataOf(services: Services, caller: Caller, idOrSlug: string): Promise<Data> {
  return (await findTemplate(libraryOf(services, caller), idOrSlug)).sample_data;
}

/** Merges into the saved format, as a new version. */
export async function saveTemplateFormat(
  services: Services,
  caller: Caller,
  id: string,
  format: FormatChange,
): Promise<{ id: string; name: string }> {
  const template = await updateTemplate(services, caller, { template_id: id, pdf_format: format });
  return { id: template.id, name: template.name };
}
