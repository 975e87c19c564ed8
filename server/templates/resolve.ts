import type { Data } from "../../shared/data.ts";
import { GalleyError } from "../../shared/errors.ts";
import type { FormatChange } from "../../shared/format.ts";
import { quote } from "../../shared/wording.ts";
import type { Caller, Services } from "../documents/services.ts";
import type { BuiltIn, FrozenTemplate } from "./template.ts";

async function findBuiltIn(idOrSlug: string): Promise<BuiltIn> {
  const builtIn = (await import("./built-in/index.ts")).BUILT_INS.find(({ id }) => id === idOrSlug);
  if (!builtIn) throw new GalleyError("not_found", `template_id: there is no template ${quote(idOrSlug)}.`);
  return builtIn;
}

export async function resolveTemplate(_services: Services, _caller: Caller, idOrSlug: string): Promise<FrozenTemplate> {
  const { id, name, html, components, schema } = await findBuiltIn(idOrSlug);
  return { id, name, version: 1, html, components, format: {}, schema, kind: id };
}

/** The blocks that these texts refer to, directly or not. */
export async function resolveComponents(
  _services: Services,
  _caller: Caller,
  _texts: string[],
): Promise<Record<string, string>> {
  return {};
}

export async function sampleDataOf(_services: Services, _caller: Caller, idOrSlug: string): Promise<Data> {
  return (await findBuiltIn(idOrSlug)).sampleData;
}

export async function saveTemplateFormat(
  _services: Services,
  _caller: Caller,
  id: string,
  _format: FormatChange,
): Promise<{ id: string; name: string }> {
  throw new GalleyError("not_found", `There is no stored template ${quote(id)} to save the format to.`);
}
