import {
  componentOutput,
  createComponentInput,
  deleteComponentInput,
  deletedOutput,
  getComponentInput,
  listComponentsInput,
  listComponentsOutput,
  updateComponentInput,
} from "../../../shared/tools/templates.ts";
import {
  createComponent,
  deleteComponent,
  getComponent,
  listComponents,
  updateComponent,
} from "../../templates/library/components.ts";
import { componentLine, componentText, countLine, deletedText } from "../library-text.ts";
import { DELETES, defineTool, READS, SAVES, type Tool } from "../tool.ts";

export const COMPONENT_TOOLS: Tool[] = [
  defineTool({
    name: "list_components",
    title: "List components",
    description: "Lists the saved headers, footers and blocks.",
    seenBy: ["model"],
    annotations: READS,
    input: listComponentsInput,
    output: listComponentsOutput,
    run: listComponents,
    text: ({ components, next_cursor: cursor }) =>
      [countLine(components.length, "component", cursor), ...components.map(componentLine)].join("\n"),
  }),
  defineTool({
    name: "get_component",
    title: "Get a component",
    description: "Gives a component's HTML and what uses it.",
    seenBy: ["model"],
    annotations: READS,
    input: getComponentInput,
    output: componentOutput,
    run: getComponent,
    text: componentText,
  }),
  defineTool({
    name: "create_component",
    title: "Create a component",
    description:
      "Saves HTML with Handlebars for reuse. A template attaches a header or footer by id, " +
      'and includes a block with {{> name}} or <pdf4-block id="…">.',
    seenBy: ["model"],
    annotations: SAVES,
    input: createComponentInput,
    output: componentOutput,
    run: createComponent,
    text: componentText,
  }),
  defineTool({
    name: "update_component",
    title: "Update a component",
    description: "Saves a new version, which its templates use from now on. No existing document changes.",
    seenBy: ["model"],
    annotations: SAVES,
    input: updateComponentInput,
    output: componentOutput,
    run: updateComponent,
    text: componentText,
  }),
  defineTool({
    name: "delete_component",
    title: "Delete a component",
    description: "Deletes a component. A header or footer is taken off its templates; a block in use is refused.",
    seenBy: ["model"],
    annotations: DELETES,
    input: deleteComponentInput,
    output: deletedOutput,
    run: (services, caller, { component_id: id }) => deleteComponent(services, caller, id),
    text: deletedText,
  }),
];
