// Every tool, aimed at one workspace's things, once for each argument that can name one.
import { A5, ROWS, SECRET, type World } from "./world.ts";

export interface ToolCase {
  tool: string;
  /** `own` is a document of whoever calls. */
  input: (world: World, own: string) => object | Promise<object>;
  /** The code that another workspace gets. With none, the call works there, on that workspace's own things. */
  stranger?: "not_found" | "invalid_input" | "forbidden";
  /** What a render-only key of the same workspace gets, if not `forbidden`. */
  renderKey?: "works" | "not_found" | "invalid_input";
  /** What the owner's result shows, and so a stranger's must not. */
  shows?: string;
  /** For a call that not even the owner may make on a server. */
  owner?: "forbidden";
}

const onDocument = (tool: string, rest = {}): ToolCase => ({
  tool,
  input: ({ document }) => ({ document_id: document.document_id, ...rest }),
  stranger: "not_found",
});
const aimed = (tool: string, input: ToolCase["input"], rest: Partial<ToolCase> = {}): ToolCase => ({
  tool,
  input,
  stranger: "not_found",
  ...rest,
});
const separate = (tool: string, input: ToolCase["input"] = () => ({}), rest: Partial<ToolCase> = {}) => ({
  tool,
  input,
  ...rest,
});
const append = (file: (world: World) => string | Promise<string>) =>
  aimed("edit_pdf", async (world, own) => ({
    document_id: own,
    operations: [{ type: "append", file: await file(world) }],
  }));
const freshId = async ({ fresh }: World) => (await fresh.document()).document_id;
const WORKS = { renderKey: "works" } as const;
const WATERMARK = [{ type: "watermark", text: "Copy" }];

export const TOOL_CASES: ToolCase[] = [
  onDocument("render_pdf", { format: A5 }),
  aimed("render_pdf", ({ document }) => ({ from_document_id: document.document_id })),
  aimed("render_pdf", ({ template }) => ({ template_id: template.id, data: { name: "a" } }), WORKS),
  aimed("render_pdf", ({ template }) => ({ template_id: template.slug, data: { name: "a" } }), WORKS),
  onDocument("get_document", { include_data: true }),
  onDocument("read_pdf"),
  onDocument("read_pdf", { as: "source" }),
  onDocument("read_data"),
  onDocument("read_marks", { pages: [1] }),
  onDocument("read_history"),
  onDocument("read_invoice"),
  onDocument("read_page_text", { page: 1 }),
  onDocument("read_pdf_chunk"),
  onDocument("search_pdf", { search: "Ltd" }),
  onDocument("draw_pages", { pages: [1], width: 50 }),
  onDocument("draw_pages", { pages: [1], width: 50, draft: A5 }),
  onDocument("link_pdf"),
  onDocument("compare_revisions", { from: 1, to: 2 }),
  onDocument("watch_document", { after: 1, wait_ms: 0 }),
  onDocument("rerender_pdf", { format: { preset: "letter" } }),
  onDocument("save_format"),
  onDocument("display_pdf"),
  { ...onDocument("save_pdf"), owner: "forbidden" },
  onDocument("share_document"),
  aimed("share_document", async (world) => ({ document_id: await freshId(world), revoke: true })),
  aimed("share_document", ({ batch }) => ({ document_id: batch.batch_id, revoke: true })),
  onDocument("edit_pdf", { operations: WATERMARK }),
  onDocument("edit_pdf", { operations: WATERMARK, as_copy: true }),
  append(({ document }) => document.document_id),
  append(({ pdfFile }) => pdfFile),
  append(({ upload }) => upload()),
  aimed("finalize_document", async (world) => ({ document_id: await freshId(world), base_revision: 1 })),
  aimed("delete_document", async (world) => ({ document_id: await freshId(world) })),
  aimed("delete_document", async ({ fresh }) => ({ document_id: await fresh.table() })),
  aimed("delete_document", async ({ fresh }) => ({ document_id: (await fresh.batch()).batch_id })),
  separate("list_documents", undefined, { shows: SECRET }),
  separate("list_choices", undefined, { shows: SECRET }),
  separate("display_pdf", undefined, { shows: SECRET }),
  separate("list_logs", undefined, { shows: "Kept 1" }),

  aimed("add_file", ({ table }) => ({ file: table })),
  aimed("display_pdf", ({ pdfFile }) => ({ document_id: pdfFile })),
  aimed("open_choice", async ({ upload }) => ({ upload_id: await upload() })),
  aimed("upload_pdf_part", async ({ upload, pdf }) => ({
    upload_id: await upload(),
    offset: 0,
    total_bytes: pdf.length,
    bytes: "AAAA",
  })),
  separate("read_viewer_file", () => ({ kind: "cmap", name: "H.bcmap" }), WORKS),

  aimed("render_batch", ({ batch }) => ({ batch_key: batch.batch_key }), {
    stranger: "invalid_input",
    renderKey: "invalid_input",
  }),
  aimed("render_batch", ({ batch }) => ({ batch_key: batch.batch_key, cancel: true }), { renderKey: "not_found" }),
  aimed("render_batch", ({ template }) => ({ template_id: template.id, rows: ROWS, dry_run: true }), WORKS),
  aimed("render_batch", ({ template, table }) => ({ template_id: template.id, file: table, dry_run: true })),
  aimed("render_batch", ({ template }) => ({ template_id: template.id, rows: ROWS, batch_key: "a", finalize: true })),

  separate("list_templates", undefined, { shows: "Kept 1", ...WORKS }),
  aimed("get_template", ({ template }) => ({ template_id: template.id }), WORKS),
  aimed("get_template", ({ template }) => ({ template_id: template.slug }), WORKS),
  aimed("preview_template", ({ template }) => ({ template_id: template.id }), WORKS),
  separate("create_template", () => ({ name: "Same name", html: "<p>a</p>" })),
  aimed("create_template", ({ template }) => ({ name: "Copy", from_template_id: template.id })),
  aimed("create_template", ({ component }) => ({ name: "Uses", html: `<pdf4-block id="${component.id}">` }), {
    stranger: "invalid_input",
  }),
  aimed("update_template", ({ template }) => ({ template_id: template.id, pdf_format: A5 })),
  separate("update_template", () => ({ template_id: "quote", pdf_format: A5 })),
  aimed("delete_template", async ({ fresh }) => ({ template_id: (await fresh.template()).id })),
  separate("list_components", undefined, { shows: "part2", ...WORKS }),
  aimed("get_component", ({ component }) => ({ component_id: component.id }), WORKS),
  separate("create_component", () => ({ name: "same", type: "block", html: "a" })),
  aimed("update_component", ({ component }) => ({ component_id: component.id, preview: "a" })),
  aimed("delete_component", async ({ fresh }) => ({ component_id: (await fresh.component()).id })),

  separate("get_info", undefined, { shows: SECRET, ...WORKS }),
  separate("update_settings", () => ({ currency: "CHF" }), { shows: SECRET }),
  aimed("update_settings", ({ image }) => ({ logo: image })),
];
