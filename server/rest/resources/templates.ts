import { z } from "zod";
import {
  createTemplateInput,
  deleteTemplateInput,
  NAME_LENGTH,
  type TemplateResult,
  templateOutput,
  updateTemplateInput,
} from "../../../shared/tools/templates.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { findTemplate } from "../../templates/library/lookup.ts";
import { getTemplate, listTemplates } from "../../templates/library/read-template.ts";
import { libraryOf } from "../../templates/library/records.ts";
import { createTemplate } from "../../templates/library/write-template.ts";
import { readAll } from "../all-pages.ts";
import { withoutReadOnly, withPeerFormat } from "../peer-input.ts";
import { type Arguments, argumentsOf, type Call, type Route, route } from "../route.ts";

const COPY = " (copy)";

const templateSchema = templateOutput
  .omit({ data_schema: true })
  .extend({
    html: z.string(),
    plain_text: z.string(),
    schema: templateOutput.shape.data_schema.describe("The data that it takes: its data_schema, or an inferred one"),
  })
  .meta({ title: "Template" });

type Template = z.infer<typeof templateSchema>;

const listInput = z.object({ built_in: z.boolean().optional().describe("List the built-in templates too") });

/** The schema may be an inferred one. Under its own name, a record that is sent back would fix it for good. */
function asRecord({ data_schema: schema, plain_text: text, ...template }: TemplateResult): Template {
  return { ...template, html: template.html ?? "", plain_text: text ?? "", schema };
}

/** A tool's answer to a write leaves out what the model has just sent, and PDF4.dev's does not. */
async function whole(services: Services, caller: Caller, id: string, version?: number): Promise<Template> {
  return asRecord(await getTemplate(services, caller, { template_id: id, version, with_html: true }));
}

async function write(call: Call): Promise<Template> {
  const { id, version } = await call.invoke<TemplateResult>(call.input);
  return whole(call.services, call.caller, id, version);
}

function adaptTo(writable: z.ZodObject): (input: Arguments) => Arguments {
  return (input) => withPeerFormat(withoutReadOnly(input, templateSchema, writable), "pdf_format");
}

function list(services: Services, caller: Caller, input: z.infer<typeof listInput>): Promise<Template[]> {
  return readAll(
    async (paging) => {
      const { templates, ...page } = await listTemplates(services, caller, paging);
      return { ...page, ids: templates.filter(({ built_in }) => input.built_in || !built_in).map(({ id }) => id) };
    },
    (id) => whole(services, caller, id),
  );
}

async function duplicate(services: Services, caller: Caller, input: { template_id: string }): Promise<Template> {
  const original = await findTemplate(libraryOf(services, caller), input.template_id);
  const name = original.name.slice(0, NAME_LENGTH - COPY.length).replace(/\p{Surrogate}$/u, "") + COPY;
  return whole(services, caller, (await createTemplate(services, caller, { name, from_template_id: original.id })).id);
}

export const TEMPLATE_ROUTES: Route[] = [
  route("list_templates", {
    method: "GET",
    path: "/templates",
    name: "listTemplates",
    summary: "List the saved templates",
    input: listInput,
    output: z.array(templateSchema),
    answer: ({ admitted }) => admitted(listInput, list),
  }),
  route("create_template", {
    method: "POST",
    path: "/templates",
    name: "createTemplate",
    summary: "Save a template",
    status: 201,
    output: templateSchema,
    adapt: adaptTo(createTemplateInput),
    answer: write,
  }),
  route("get_template", {
    method: "GET",
    path: "/templates/:template_id",
    name: "getTemplate",
    summary: "Get a saved or built-in template, by id or slug",
    input: argumentsOf("get_template", "with_html"),
    output: templateSchema,
    answer: async ({ invoke, input }) => asRecord(await invoke({ ...input, with_html: true })),
  }),
  route("update_template", {
    method: "PUT",
    path: "/templates/:template_id",
    name: "updateTemplate",
    summary: "Change the fields that are given, as a new version",
    output: templateSchema,
    adapt: adaptTo(updateTemplateInput),
    answer: write,
  }),
  route("delete_template", {
    method: "DELETE",
    path: "/templates/:template_id",
    name: "deleteTemplate",
    summary: "Delete a template. Its documents stay",
  }),
  route("create_template", {
    method: "POST",
    path: "/templates/:template_id/duplicate",
    name: "duplicateTemplate",
    summary: "Copy a saved or built-in template",
    status: 201,
    input: deleteTemplateInput,
    output: templateSchema,
    answer: ({ admitted }) => admitted(deleteTemplateInput, duplicate),
  }),
];
