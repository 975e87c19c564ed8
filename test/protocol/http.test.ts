import { request } from "undici";
import { expect, test } from "vitest";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley({ transport: "http" });

const render = (input = {}) => galley.ok("render_pdf", { html: "<p>x</p>", ...input });

async function viewCall(viewUrl: string, tool: string, input) {
  const response = await fetch(`${viewUrl}/tools/${tool}`, { method: "POST", body: JSON.stringify(input) });
  return { status: response.status, ...(await response.json()) };
}

test.each([
  ["another Host", { host: "rebound.example" }],
  ["another Origin", { origin: "https://elsewhere.example" }],
  ["a null Origin", { origin: "null" }],
  ["a proxy's header", { "x-forwarded-for": "203.0.113.9" }],
  ["the standard proxy header", { forwarded: "for=203.0.113.9" }],
])("a request with %s is refused on every route", async (_name, headers) => {
  const { url, view_url } = await render();
  for (const address of [url, view_url, `${galley.origin}/healthz`, `${galley.origin}/mcp`]) {
    expect((await request(address, { headers, reset: true })).statusCode).toBe(403);
  }
  expect((await fetch(`${galley.origin}/healthz`)).status).toBe(200);
});

test("a link names its file, lasts 24 hours and dies with the document", async () => {
  const { url, expires_at, document_id } = await render({ filename: "請求書 7" });
  const { headers } = await fetch(url);
  expect(headers.get("content-type")).toBe("application/pdf");
  expect(headers.get("content-disposition")).toContain(`UTF-8''${encodeURIComponent("請求書 7.pdf")}`);
  expect((Date.parse(expires_at) - Date.now()) / 3_600_000).toBeCloseTo(24, 1);
  await galley.ok("delete_document", { document_id });
  expect((await fetch(url)).status).toBe(404);
});

test("a link cannot be altered, nor a PDF link turned into a view link", async () => {
  const [{ url, document_id }, other] = [await render(), await render()];
  const forged = [
    url.replace(document_id, other.document_id),
    url.replace(".1.", ".2."),
    url.replace("/pdf/", "/view/"),
    `${url}é`,
  ];
  for (const address of forged) expect((await fetch(address)).status).toBe(403);
});

test("a view link adjusts its own document and reaches nothing else", async () => {
  const [{ view_url, document_id }, other] = [await render(), await render()];
  const adjusted = await viewCall(view_url, "rerender_pdf", { document_id, format: { preset: "a5" } });
  expect(adjusted.structuredContent.revision).toBe(2);
  expect(adjusted.structuredContent).not.toHaveProperty("view_url");

  for (const tool of ["get_document", "read_pdf_chunk", "rerender_pdf", "link_pdf"]) {
    const { content } = await viewCall(view_url, tool, { document_id: other.document_id });
    expect(content[0].text).toContain("[not_found]");
  }
  for (const [tool, input] of [
    ["finalize_document", { base_revision: 2 }],
    ["save_format", {}],
  ]) {
    expect((await viewCall(view_url, tool, { document_id, ...input })).content[0].text).toContain(
      "only read and adjust",
    );
  }
  for (const tool of ["delete_document", "list_documents", "render_pdf"]) {
    expect((await viewCall(view_url, tool, { document_id })).status).toBe(403);
  }
});
