// Every HTTP route, by its method and path.
import { A5, ROWS, SECRET, type World } from "./world.ts";

export interface RestCase {
  /** Below /api/v1. Its ids are those of things made for the case, so that it may change or delete them. */
  route: string;
  body?: (world: World) => object;
  /** Another workspace's status. Default: 404. */
  stranger?: number;
  /** The status for a render-only key of the same workspace. Default: 403. */
  renderKey?: number;
  /** What the owner's answer shows, and so a stranger's must not. */
  shows?: string;
}

const plain = (...routes: string[]): RestCase[] => routes.map((route) => ({ route }));

export const REST_CASES: RestCase[] = [
  { route: "POST /render", body: ({ template }) => ({ template_id: template.id, data: ROWS[0] }), renderKey: 200 },
  { route: "POST /render", body: ({ document }) => ({ from_document_id: document.document_id }) },
  { route: "POST /render", body: ({ document }) => ({ document_id: document.document_id, format: A5 }) },

  { route: "GET /templates", stranger: 200, renderKey: 200, shows: SECRET },
  { route: "POST /templates", body: ({ template }) => ({ name: "Copy", from_template_id: template.id }) },
  { route: "GET /templates/:template_id", renderKey: 200 },
  { route: "PUT /templates/:template_id", body: () => ({ html: "<p>Changed</p>" }) },
  ...plain("DELETE /templates/:template_id", "POST /templates/:template_id/duplicate"),
  { route: "GET /components", stranger: 200, renderKey: 200, shows: "part2" },
  { route: "POST /components", body: () => ({ name: "same", type: "block", html: "a" }), stranger: 201 },
  { route: "GET /components/:component_id", renderKey: 200 },
  { route: "PUT /components/:component_id", body: () => ({ html: "Changed" }) },
  ...plain("DELETE /components/:component_id"),

  { route: "GET /logs", stranger: 200, shows: "Kept 1" },
  { route: "GET /stats", stranger: 200 },
  { route: "GET /settings", stranger: 200, renderKey: 200, shows: SECRET },
  { route: "PATCH /settings", body: () => ({ currency: "CHF" }), stranger: 200, shows: SECRET },

  { route: "GET /documents", stranger: 200, shows: SECRET },
  { route: "POST /documents", body: ({ pdfFile }) => ({ file: pdfFile }) },
  { route: "POST /documents", body: ({ document }) => ({ file: document.document_id }) },
  ...plain(
    ...["", "/pdf", "/text", "/fields", "/annotations", "/source"].map((part) => `GET /documents/:document_id${part}`),
  ),
  { route: "PATCH /documents/:document_id", body: () => ({ format: A5 }) },
  { route: "POST /documents/:document_id/edit", body: () => ({ operations: [{ type: "watermark", text: "Copy" }] }) },
  { route: "POST /documents/:document_id/finalize", body: () => ({ base_revision: 1 }) },
  ...plain("POST /documents/:document_id/share", "DELETE /documents/:document_id/share"),
  ...plain("DELETE /documents/:document_id"),

  { route: "POST /files", body: ({ table }) => ({ file: table }) },
  ...plain("GET /files/:file_id", "DELETE /files/:file_id"),

  { route: "POST /batches", body: ({ template, table }) => ({ template_id: template.id, file: table }) },
  ...plain(...["", "/zip", "/totals", "/merged"].map((part) => `GET /batches/:batch_id${part}`)),
  ...plain("POST /batches/:batch_id/resume", "POST /batches/:batch_id/cancel", "DELETE /batches/:batch_id"),
];

/** Each gives a link of its kind from the things of one workspace. */
export const LINK_CASES: Record<string, (world: World) => string | Promise<string>> = {
  "GET /pdf/:token": ({ document }) => document.url,
  "GET /xml/:token": async ({ fresh }) => (await fresh.eInvoice()).xml_url,
  "GET /view/:token": ({ document }) => document.view_url,
  "POST /view/:token/tools/:name": ({ document }) => `${document.view_url}/tools/get_document`,
  "GET /upload/:token": ({ uploadUrl }) => uploadUrl(),
  "POST /upload/:token": ({ uploadUrl }) => uploadUrl(),
  "GET /zip/:token": ({ batch }) => batch.zip_url,
  "GET /totals/:token": ({ batch }) => batch.totals_url,
  "GET /merged/:token": ({ batch }) => batch.merged_url,
  "GET /api/v1/renders/:id": ({ document: { url, document_id: id } }) =>
    url.replace("/pdf/", `/api/v1/renders/${id}?token=`),
};

/** These reach no workspace's things, or are the doors to the tools and the routes above. */
export const OTHER_PATHS = [
  /^(\/view|\/oauth|\/api\/v1)?\/\*$/,
  /^\/mcp$/,
  /^\/(healthz|readyz|metrics)$/,
  /^\/(\.well-known|oauth)\//,
  /^\/api\/v1\/openapi\.json$/,
];
