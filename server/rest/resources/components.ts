import { DomUtils, parseDocument } from "htmlparser2";
import { z } from "zod";
import {
  type ComponentResult,
  componentOutput,
  createComponentInput,
  listComponentsInput,
  updateComponentInput,
} from "../../../shared/tools/templates.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { getComponent, listComponents } from "../../templates/library/components.ts";
import { readAll } from "../all-pages.ts";
import { withoutReadOnly } from "../peer-input.ts";
import { type Call, type Route, route } from "../route.ts";

const PREVIEW_LENGTH = 200;
const PREVIEW_SOURCE_LENGTH = 20_000;

const componentSchema = componentOutput.extend({ preview: z.string() }).meta({ title: "Component" });
const listInput = listComponentsInput.pick({ type: true });

/** As in PDF4.dev, a component that was given no preview shows the start of its text. */
function withPreview(component: ComponentResult): ComponentResult {
  const html = (component.html ?? "").slice(0, PREVIEW_SOURCE_LENGTH).replaceAll("><", "> <");
  const text = DomUtils.innerText(parseDocument(html).children).replace(/\s+/g, " ").trim();
  return { ...component, preview: component.preview ?? [...text].slice(0, PREVIEW_LENGTH).join("") };
}

async function answer({ invoke, input }: Call): Promise<ComponentResult> {
  return withPreview(await invoke(input));
}

function list(services: Services, caller: Caller, filter: z.infer<typeof listInput>): Promise<ComponentResult[]> {
  return readAll(
    async (paging) => {
      const { components, ...page } = await listComponents(services, caller, { ...filter, ...paging });
      return { ...page, ids: components.map(({ id }) => id) };
    },
    async (id) => withPreview(await getComponent(services, caller, { component_id: id })),
  );
}

export const COMPONENT_ROUTES: Route[] = [
  route("list_components", {
    method: "GET",
    path: "/components",
    name: "listComponents",
    summary: "List the headers, footers and blocks",
    input: listInput,
    output: z.array(componentSchema),
    answer: ({ admitted }) => admitted(listInput, list),
  }),
  route("create_component", {
    method: "POST",
    path: "/components",
    name: "createComponent",
    summary: "Save a header, footer or block",
    status: 201,
    output: componentSchema,
    adapt: (input) => withoutReadOnly(input, componentSchema, createComponentInput),
    answer,
  }),
  route("get_component", {
    method: "GET",
    path: "/components/:component_id",
    name: "getComponent",
    summary: "Get a component",
    output: componentSchema,
    answer,
  }),
  route("update_component", {
    method: "PUT",
    path: "/components/:component_id",
    name: "updateComponent",
    summary: "Change the fields that are given, as a new version",
    output: componentSchema,
    adapt: (input) => withoutReadOnly(input, componentSchema, updateComponentInput),
    answer,
  }),
  route("delete_component", {
    method: "DELETE",
    path: "/components/:component_id",
    name: "deleteComponent",
    summary: "Delete a component. A header or footer is taken off its templates",
  }),
];
