import { z } from "zod";
import { describeApi } from "./openapi.ts";
import { BATCH_ROUTES } from "./resources/batches.ts";
import { COMPONENT_ROUTES } from "./resources/components.ts";
import { DOCUMENT_ROUTES } from "./resources/documents.ts";
import { FILE_ROUTES } from "./resources/files.ts";
import { RENDER_LINK_ROUTE, RENDER_ROUTE } from "./resources/render.ts";
import { TEMPLATE_ROUTES } from "./resources/templates.ts";
import { WORKSPACE_ROUTES } from "./resources/workspace.ts";
import type { OpenRoute, Route } from "./route.ts";

/** Every route that takes a key, each with its method, path and tool. */
export const ROUTES: readonly Route[] = [
  RENDER_ROUTE,
  ...TEMPLATE_ROUTES,
  ...COMPONENT_ROUTES,
  ...WORKSPACE_ROUTES,
  ...DOCUMENT_ROUTES,
  ...FILE_ROUTES,
  ...BATCH_ROUTES,
];

let description: object | undefined;

export const OPEN_ROUTES: readonly OpenRoute[] = [
  RENDER_LINK_ROUTE,
  {
    method: "GET",
    path: "/openapi.json",
    name: "getOpenApi",
    summary: "Get this description of the API",
    input: z.object({}),
    output: z.looseObject({}),
    async answer() {
      description ??= describeApi([...ROUTES, ...OPEN_ROUTES]);
      return description;
    },
  },
];
