import {
  createTemplateInput,
  deletedOutput,
  deleteTemplateInput,
  getTemplateInput,
  type ListedTemplate,
  listTemplatesInput,
  listTemplatesOutput,
  templateOutput,
  updateTemplateInput,
} from "../../../shared/tools/templates.ts";
import { quote } from "../../../shared/wording.ts";
import { describeTemplate, getTemplate, listTemplates } from "../../templates/library/read-template.ts";
import { createTemplate, deleteTemplate, updateTemplate } from "../../templates/library/write-template.ts";
import { countLine, deletedText, templateText } from "../library-text.ts";
import { DELETES, defineTool, READS, SAVES, type Tool } from "../tool.ts";

function listedLine({ id, slug, name, version, description, variables }: ListedTemplate): string {
  if (description) return `${id} (built in): ${description}`;
  return `${id} ${quote(name, 120)}, slug ${slug}, version ${version}; variables ${JSON.stringify(variables)}`;
}

export const TEMPLATE_TOOLS: Tool[] = [
  defineTool({
    name: "list_templates",
    title: "List templates",
    description: "Lists the built-in and saved templates, with their variables.",
    seenBy: ["model"],
    annotations: READS,
    input: listTemplatesInput,
    output: listTemplatesOutput,
    run: listTemplates,
    text: ({ templates, next_cursor: cursor }) =>
      [
        countLine(templates.length, "template", cursor),
        ...templates.map(listedLine),
        "get_template with with_html: false gives a template's data schema and a sample.",
      ].join("\n"),
  }),
  defineTool({
    name: "get_template",
    title: "Get a template",
    description: "Gives a template's data schema, sample data, format and HTML. Read it before filling one.",
    seenBy: ["model"],
    annotations: READS,
    input: getTemplateInput,
    output: templateOutput,
    run: getTemplate,
    text: templateText,
  }),
  defineTool({
    name: "create_template",
    title: "Create a template",
    description: "Saves HTML with Handlebars as a template for render_pdf. get_info has the helpers.",
    seenBy: ["model"],
    annotations: SAVES,
    input: createTemplateInput,
    output: templateOutput,
    run: async (services, caller, input) =>
      describeTemplate(services, caller, await createTemplate(services, caller, input)),
    text: templateText,
  }),
  defineTool({
    name: "update_template",
    title: "Update a template",
    description:
      "Saves a new version. What is omitted is kept, and null unsets. No existing document changes. " +
      "A built-in takes only pdf_format.",
    seenBy: ["model"],
    annotations: SAVES,
    input: updateTemplateInput,
    output: templateOutput,
    run: async (services, caller, input) =>
      describeTemplate(services, caller, await updateTemplate(services, caller, input)),
    text: templateText,
  }),
  defineTool({
    name: "delete_template",
    title: "Delete a template",
    description: "Deletes a saved template and all its versions. Its documents stay.",
    seenBy: ["model"],
    annotations: DELETES,
    input: deleteTemplateInput,
    output: deletedOutput,
    run: async (services, caller, { template_id: idOrSlug }) => ({
      id: await deleteTemplate(services, caller, idOrSlug),
      deleted: true,
      notes: [],
    }),
    text: deletedText,
  }),
];
