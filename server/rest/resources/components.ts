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
import { findComponent } from "../../templates/library/lookup.ts";
import { libraryOf } from "../../templates/library/records.ts";
import { readAll } from "../all-pages.ts";
import { withoutReadOnly } from "../peer-input.ts";
import { type Call, type Route, route } from "../route.ts";

const PREVIEW_LENGTH = 200;
const PREVIEW_SOURCE_LENGTH = 20_000;

const componentSchema = componentOutput.extend({ preview: z.string() }).meta({ title: "Component" });
const listInput = listComponentsInput.pick({ type: true });

function startOfText(html = ""): string {
  const { children } = parseDocument(html.slice(0, PREVIEW_SOURCE_LENGTH).replaceAll("><", "> <"));
  return [...DomUtils.innerText(children).replace(/\s+/g, " ").trim()].slice(0, PREVIEW_LENGTH).join("");
}

/** As in PDF4.dev, a component that was given no preview shows the start of its text. */
function withPreview(component: ComponentResult): ComponentResult {
  return { ...component, preview: component.preview ?? startOfText(component.html) };
}

/** A record that is sent back bears the preview that was made for it, which must go on following the HTML. */
async function update({ services, caller, input, invoke }: Call): Promise<ComponentResult> {
  const current = input.preview ? await findComponent(libraryOf(services, caller), `${input.component_id}`) : undefined;
  const isMade = current?.preview === null && input.preview === startOfText(current.html);
  return withPreview(await invoke(isMade ? { ...input, preview: undefined } : input));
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
    answer: update,
  }),
  route("delete_component", {
    method: "DELETE",
    path: "/components/:component_id",
    name: "deleteComponent",
    summary: "Delete a component. A header or footer is taken off its templates",
  }),
];
