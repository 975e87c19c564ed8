// The tools for templates and components. Their names and records follow PDF4.dev's.
import { z } from "zod";
import { type DataSchema, dataSchema } from "../data.ts";
import { type FormatChange, formatChangeSchema } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { strictObject } from "../strict-object.ts";
import { renderInput } from "./documents.ts";

const idArgument = z.string().min(1).max(200);
const templateId = idArgument.describe("Its id or slug");
export const NAME_LENGTH = 120;
const name = z.string().trim().min(1).max(NAME_LENGTH);
const version = z.int().min(1);
const html = z.string().max(LIMITS.sourceCharacters);
const paging = { limit: z.int().min(1).max(100).default(50), cursor: z.string().max(400).optional() };
const page = { has_more: z.boolean(), next_cursor: z.string().optional() };
const stamps = { version: z.int(), created_at: z.string().nullable(), updated_at: z.string().nullable() };

const templateFields = {
  html: html.optional(),
  plain_text: html.nullish(),
  pdf_format: formatChangeSchema.nullish(),
  sample_data: dataSchema.nullish().describe("For previews only"),
  data_schema: dataSchema.nullish().describe("JSON Schema for the person's form. Default: inferred"),
  header_component_id: idArgument.nullish(),
  footer_component_id: idArgument.nullish(),
};

export const createTemplateInput = strictObject({
  name,
  from_template_id: idArgument.optional().describe("Start as a copy. A built-in's copy still works out its totals"),
  ...templateFields,
});

export const updateTemplateInput = strictObject({
  template_id: templateId,
  base_version: version.optional().describe("Refuse if there is a later one"),
  name: name.optional(),
  edits: renderInput.shape.edits,
  ...templateFields,
});

export const getTemplateInput = strictObject({
  template_id: templateId,
  version: version.optional(),
  with_html: z.boolean().optional().describe("false for the data's shape alone"),
});

export const deleteTemplateInput = strictObject({ template_id: templateId });
export const listTemplatesInput = strictObject(paging);

const listedTemplate = z.object({
  id: z.string(),
  name: z.string(),
  slug: z.string(),
  built_in: z.boolean(),
  description: z.string().optional(),
  kind: z.string().optional(),
  variables: z.array(z.string()),
  pdf_format: z.looseObject({}) as z.ZodType<FormatChange>,
  header_component_id: z.string().nullable(),
  footer_component_id: z.string().nullable(),
  ...stamps,
});

export type ListedTemplate = z.infer<typeof listedTemplate>;

export const templateOutput = listedTemplate.extend({
  html: z.string().optional(),
  plain_text: z.string().nullable().optional(),
  sample_data: dataSchema.optional(),
  data_schema: (z.looseObject({}) as z.ZodType<DataSchema>).optional(),
  notes: z.array(z.string()),
});

export type TemplateResult = z.infer<typeof templateOutput>;

export const listTemplatesOutput = z.object({ templates: z.array(listedTemplate), ...page });
export const deletedOutput = z.object({ id: z.string(), deleted: z.boolean(), notes: z.array(z.string()) });

export const COMPONENT_TYPES = ["header", "footer", "block"] as const;
const type = z.enum(COMPONENT_TYPES);
const componentFields = {
  html: z.string().max(LIMITS.headerCharacters).optional(),
  preview: z.string().max(2000).nullish(),
};

export const createComponentInput = strictObject({ name, type, ...componentFields });

export const updateComponentInput = strictObject({
  component_id: idArgument,
  name: name.optional(),
  type: type.optional(),
  ...componentFields,
});

export const getComponentInput = strictObject({ component_id: idArgument, version: version.optional() });
export const deleteComponentInput = strictObject({ component_id: idArgument });
export const listComponentsInput = strictObject({ type: type.optional(), ...paging });

const listedComponent = z.object({ id: z.string(), name: z.string(), type, ...stamps });

export const componentOutput = listedComponent.extend({
  html: z.string().optional(),
  preview: z.string().nullable(),
  used_by: z.array(z.string()),
});

export type ComponentResult = z.infer<typeof componentOutput>;

export const listComponentsOutput = z.object({ components: z.array(listedComponent), ...page });

const moment = z
  .string()
  .refine(
    (text) =>
      z.iso
        .date()
        .or(z.iso.datetime({ offset: true }))
        .safeParse(text).success,
    'Give a date or a timestamp, such as "2027-01-31" or "2027-01-31T12:00:00Z"',
  )
  .optional();

export const listLogsInput = strictObject({
  status: z.enum(["success", "error"]).optional(),
  template_id: idArgument.optional(),
  from: moment.describe("ISO date or time"),
  to: moment,
  ...paging,
});

export const listLogsOutput = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      created_at: z.string(),
      status: z.enum(["success", "error"]),
      template_id: z.string().nullable(),
      template_name: z.string().nullable(),
      document_id: z.string().nullable(),
      api_key_id: z.string().nullable(),
      duration_ms: z.int(),
      size_bytes: z.int().nullable(),
      error: z.string().nullable(),
    }),
  ),
  ...page,
});

export const GUIDE_NAMES = ["handlebars-helpers", "format", "writing-for-print"] as const;
export type GuideName = (typeof GUIDE_NAMES)[number];

export const infoInput = strictObject({ guide: z.enum(GUIDE_NAMES).optional() });

export const infoOutput = z.object({
  name: z.string(),
  version: z.string(),
  built_in_templates: z.array(z.string()),
  presets: z.array(z.string()),
  helpers: z.array(z.string()),
  limits: z.record(z.string(), z.number()),
  settings: z.record(z.string(), z.unknown()),
  guide: z.string().optional(),
});
