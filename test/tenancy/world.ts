// One of everything that a workspace can hold, each bearing a word that no other workspace should ever see.

import { GERMAN } from "../e-invoice/support.ts";
import { download } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import type { Connection } from "../support/signed-in.ts";

export const SECRET = "zebrafish";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

export const ROWS = [{ name: SECRET }];
export const A5 = { preset: "a5" };

export function postFile(url: string, name: string, bytes) {
  const body = new FormData();
  body.set("file", new File([bytes], name));
  return fetch(url, { method: "POST", body, redirect: "manual" });
}

export async function addFile({ ok }: Connection, name: string, bytes) {
  const { file_id, upload_url } = await ok("add_file");
  await postFile(upload_url, name, bytes);
  return file_id as string;
}

export async function upload({ ok }: Connection, pdf: Buffer) {
  return (await ok("upload_pdf_part", { offset: 0, total_bytes: pdf.length, bytes: pdf.toString("base64") })).upload_id;
}

/** A view link's way to a tool. */
export async function viewCall(viewUrl: string, tool: string, input = {}) {
  const response = await fetch(`${viewUrl}/tools/${tool}`, { method: "POST", body: JSON.stringify(input) });
  return { status: response.status, ...(await response.json()) };
}

/** Names and batch keys are numbered from `made`. */
export async function furnish(owner: Connection, made = 0) {
  const { ok } = owner;
  await ok("update_settings", { seller: { ...SELLER, name: `${SECRET} Ltd` } });
  const fresh = {
    document: () => ok("render_pdf", { ...invoiceCall(), filename: SECRET }),
    eInvoice: () => ok("render_pdf", { template_id: "invoice", data: GERMAN, e_invoice: "xrechnung" }),
    template: () =>
      ok("create_template", { name: `Kept ${++made}`, html: `<p>${SECRET} {{name}}</p>`, sample_data: ROWS[0] }),
    component: () => ok("create_component", { name: `part${++made}`, type: "block", html: SECRET }),
    table: () => addFile(owner, `${SECRET}.csv`, `name\n${SECRET}\n`),
    batch: () => ok("render_batch", { template_id: template.id, rows: ROWS, batch_key: `run-${++made}`, merged: true }),
  };
  const [document, template] = [await fresh.document(), await fresh.template()];
  await ok("render_pdf", { document_id: document.document_id, watermark: "Second" });
  const pdf = await download(document.url);
  return {
    fresh,
    pdf,
    document,
    template,
    component: await fresh.component(),
    batch: await fresh.batch(),
    table: await fresh.table(),
    image: await addFile(owner, "logo.png", Buffer.from(PIXEL, "base64")),
    pdfFile: await addFile(owner, `${SECRET}.pdf`, pdf),
    uploadUrl: async () => (await ok("add_file")).upload_url,
    upload: () => upload(owner, pdf),
  };
}

export type World = Awaited<ReturnType<typeof furnish>>;

/** All that the owner can see of their workspace. */
export async function survey({ ok }: Connection, world: World) {
  const { succeeded, documents } = await ok("render_batch", { batch_key: world.batch.batch_key });
  return {
    documents: await ok("list_documents", { limit: 100 }),
    templates: await ok("list_templates", { limit: 100 }),
    components: await ok("list_components", { limit: 100 }),
    settings: (await ok("get_info")).settings,
    logs: await ok("list_logs", { limit: 100 }),
    table: await ok("add_file", { file: world.table }),
    batch: { succeeded, documents },
    link: (await fetch(world.document.url, { method: "HEAD" })).status,
  };
}
