import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { GalleyError } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { createTemplateInput, updateTemplateInput } from "../../../shared/tools/templates.ts";
import { quote } from "../../../shared/wording.ts";
import type { Library } from "../../../storage/library.ts";
import { applyEdits } from "../../documents/edits.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { blockNamesIn } from "../engine/block-tags.ts";
import type { TemplateTexts } from "../engine/variables.ts";
import { ownHtmlOf, textsOf, variablesOf } from "./assemble.ts";
import { builtInOf, findTemplate, isBuiltIn, type SavedFormat } from "./lookup.ts";
import { firstVersion, given, libraryOf, nextVersion, type TemplateRecord } from "./records.ts";
import { mergeFormat } from "./saved-format.ts";
import { parseDataSchema } from "./stated-schema.ts";

type CreateInput = z.infer<typeof createTemplateInput>;
type UpdateInput = z.infer<typeof updateTemplateInput>;

const BLANK = {
  html: "",
  plain_text: null,
  pdf_format: {},
  sample_data: {},
  data_schema: null,
  header_component_id: null,
  footer_component_id: null,
};

function withFields(
  template: TemplateRecord,
  fields: Omit<UpdateInput, "template_id" | "base_version">,
): TemplateRecord {
  const { edits, pdf_format: format, sample_data: sample, data_schema: schema, ...plain } = fields;
  if (edits && plain.html !== undefined) throw new GalleyError("invalid_input", "Give html or edits, not both.");
  for (const [argument, value] of Object.entries({ sample_data: sample, data_schema: schema })) {
    if (JSON.stringify(value ?? null).length <= LIMITS.sampleCharacters) continue;
    throw new GalleyError("too_large", `${argument}: the limit is ${LIMITS.sampleCharacters} characters. Shorten it.`);
  }
  return {
    ...template,
    ...given({
      ...plain,
      html: edits ? applyEdits(template.html, edits) : plain.html,
      sample_data: sample === null ? {} : sample,
      data_schema: schema && parseDataSchema(schema),
    }),
    pdf_format: mergeFormat(template.pdf_format, format),
  };
}

async function freeSlug(library: Library, name: string): Promise<string> {
  const words = name
    .normalize("NFKD")
    .replace(/(?<=[a-z])\p{M}+/giu, "")
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  const stem = words?.join("-") ?? "template";
  for (let count = 1; ; count++) {
    const slug = count === 1 ? stem : `${stem}-${count}`;
    if (!(await builtInOf(slug)) && !(await library.find(["template"], slug))) return slug;
  }
}

/** Call it inside `library.change`. */
export function storeTemplate(library: Library, template: TemplateRecord): Promise<void> {
  const { id, slug: handle, name, version, updated_at, pdf_format } = template;
  if (isBuiltIn(template)) {
    const saved: SavedFormat = { version, updated_at, pdf_format };
    return library.write({ id, shelf: "format", handle, name, version }, saved, []);
  }
  const bands = [template.header_component_id, template.footer_component_id].filter((band) => band !== null);
  return library.write({ id, shelf: "template", handle, name, version }, template, [
    ...bands,
    ...blockNamesIn(template.html),
  ]);
}

async function checkedTexts(services: Services, library: Library, template: TemplateRecord): Promise<TemplateTexts> {
  const texts = await textsOf(library, template);
  if (!isBuiltIn(template)) await variablesOf(services, texts);
  return texts;
}

/** The check runs in a worker and must not hold the store, so a write first sees that what was checked still stands. */
async function stillStands(library: Library, template: TemplateRecord, checked: TemplateTexts): Promise<boolean> {
  return isDeepStrictEqual(await textsOf(library, template), checked);
}

export async function createTemplate(services: Services, caller: Caller, input: CreateInput): Promise<TemplateRecord> {
  const { from_template_id: originalId, ...fields } = input;
  const library = libraryOf(services, caller);
  const original = originalId ? await findTemplate(library, originalId, { argument: "from_template_id" }) : undefined;
  const start = original ? { ...original, html: await ownHtmlOf(original) } : BLANK;
  const draft = withFields({ ...start, ...firstVersion("tmpl"), name: input.name, slug: "" }, fields);
  for (;;) {
    const checked = await checkedTexts(services, library, draft);
    const stored = await library.change(async (locked) => {
      if (!(await stillStands(locked, draft, checked))) return undefined;
      const template = { ...draft, slug: await freeSlug(locked, draft.name) };
      await storeTemplate(locked, template);
      return template;
    });
    if (stored) return stored;
  }
}

function builtInIsFixed({ id }: TemplateRecord, rule: string): GalleyError {
  const message = `${quote(id)} is built in: ${rule}. create_template with from_template_id makes a copy of your own.`;
  return new GalleyError("forbidden", message);
}

export async function updateTemplate(services: Services, caller: Caller, input: UpdateInput): Promise<TemplateRecord> {
  const { template_id: idOrSlug, base_version: baseVersion, ...fields } = input;
  const library = libraryOf(services, caller);
  // Another writer's version is built on, so changes to different fields both hold.
  for (;;) {
    const current = await findTemplate(library, idOrSlug);
    if (baseVersion !== undefined && baseVersion !== current.version) {
      const message = `base_version: the latest version is ${current.version}. Read it with get_template, then try again.`;
      throw new GalleyError("conflict", message);
    }
    if (isBuiltIn(current) && Object.keys(given(fields)).some((field) => field !== "pdf_format")) {
      throw builtInIsFixed(current, "only its pdf_format can be changed");
    }
    const changed = withFields(current, fields);
    if (isDeepStrictEqual(changed, current)) return current;
    const next = nextVersion(current, changed);
    const checked = await checkedTexts(services, library, next);
    const isStored = await library.change(async (locked) => {
      if ((await findTemplate(locked, current.id)).version !== current.version) return false;
      if (!(await stillStands(locked, next, checked))) return false;
      await storeTemplate(locked, next);
      return true;
    });
    if (isStored) return next;
  }
}

/** Gives its id. */
export function deleteTemplate(services: Services, caller: Caller, idOrSlug: string): Promise<string> {
  return libraryOf(services, caller).change(async (library) => {
    const template = await findTemplate(library, idOrSlug);
    if (isBuiltIn(template)) throw builtInIsFixed(template, "it cannot be deleted");
    await library.remove(template.id);
    return template.id;
  });
}
