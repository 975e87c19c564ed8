import { unzipSync } from "fflate";
import { describe, expect, test, vi } from "vitest";
import { COMMON, invoiceRows, ORDERS } from "../batch/samples.ts";
import { encrypted, pdfOf } from "../opening/pdfs.ts";
import { photo } from "../support/assets.ts";
import { sampleForm } from "../support/forms.ts";
import { download } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { pdfText, readPdf } from "../support/pdf.ts";
import { formOf, sharedApi } from "./client.ts";

const api = sharedApi();

async function rendered(input, client = api) {
  return `/documents/${(await client.ok("POST", "/render", { ...input, delivery: "url" })).document_id}`;
}

describe("documents", () => {
  test("an invoice is revised, finalized, found and shared", async () => {
    const own = await api.as("billing");
    await own.ok("PATCH", "/settings", { seller: SELLER, numbering: { pattern: "B-{000}" } });
    expect((await own.ok("GET", "/settings")).settings).toMatchObject({ seller: SELLER });
    const path = await rendered(invoiceCall({ number: "auto" }), own);
    const revised = await own.ok("PATCH", path, { data_changes: { "lines.1.quantity": 2 } });
    expect(revised).toMatchObject({ revision: 2, totals: { gross: "169.40" } });
    expect((await own.refused("POST", `${path}/finalize`)).code).toBe("missing_parameter");
    expect((await own.refused("POST", `${path}/finalize`, { base_revision: 1 })).status).toBe(409);
    expect((await own.ok("POST", `${path}/finalize`, { base_revision: 2 })).number).toBe("B-001");
    expect(await own.refused("DELETE", path)).toMatchObject({ status: 409, code: "document_finalized" });
    expect((await own.ok("GET", "/documents?status=final&number=001&limit=5")).documents).toHaveLength(1);
    expect((await own.ok("GET", `${path}?include_data=true`)).data.lines).toHaveLength(2);

    const { url } = await own.ok("POST", `${path}/share`, { days: 2 });
    expect(pdfText(await download(url))).toContain("B-001");
    await own.ok("DELETE", `${path}/share`);
    expect((await fetch(url)).status).toBe(403);
  });

  test("revoking also ends the link that the render gave", async () => {
    const { url, document_id: id } = await api.ok("POST", "/render", { html: "Withdrawn", delivery: "url" });
    await api.ok("DELETE", `/documents/${id}/share`);
    expect((await api.refused("GET", url)).message).toContain("withdrawn");
  });

  test("each revision's bytes are served, whole or by range", async () => {
    const path = await rendered({ html: "First" });
    await api.ok("PATCH", path, { html: "Second" });
    const { bytes } = await api.send("GET", `${path}/pdf?revision=1`);
    expect([pdfText(bytes), pdfText((await api.send("GET", `${path}/pdf`)).bytes)]).toEqual(["First", "Second"]);
    const ranged = (range) => api.send("GET", `${path}/pdf?revision=1`, undefined, { range });
    expect(await ranged("bytes=10-99")).toMatchObject({ status: 206, bytes: bytes.subarray(10, 100) });
    expect((await ranged("bytes=9999999-")).status).toBe(416);
    expect((await api.send("HEAD", `${path}/pdf?revision=1`)).headers.get("content-length")).toBe(`${bytes.length}`);
    expect((await api.ok("GET", `${path}/source`)).source).toBe("Second");
    expect((await api.ok("DELETE", path)).deleted).toBe(true);
    expect((await api.refused("GET", `${path}/pdf`)).status).toBe(404);
  });

  test("a link to the view is made only when it is asked for", async () => {
    const path = await rendered({ html: "Viewed" });
    expect(await api.ok("GET", path)).not.toHaveProperty("view_url");
    expect((await fetch((await api.ok("GET", `${path}?view_link=true`)).view_url)).status).toBe(200);
  });

  test("an uploaded PDF keeps its bytes, raw or in a form, and is read by page", async () => {
    const pdf = Buffer.from(await pdfOf(["Page one", "Page 2027", "Page three"]));
    const raw = await api.send("POST", "/documents?filename=2027", pdf, { "content-type": "application/pdf" });
    expect(raw).toMatchObject({ status: 201, json: { filename: "2027.pdf", page_count: 3, imported: true } });
    const form = await api.ok("POST", "/documents", formOf("Verträge.pdf", pdf));
    expect(form.filename).toBe("Verträge.pdf");
    const path = `/documents/${form.document_id}`;
    expect((await api.send("GET", `${path}/pdf`)).bytes).toEqual(pdf);
    const pagesFor = async (pages) =>
      (await api.ok("GET", `${path}/text?pages=${pages}`)).pages.map(({ page }) => page);
    expect([await pagesFor("2"), await pagesFor("2-3"), await pagesFor("[1,3]")]).toEqual([[2], [2, 3], [1, 3]]);
    expect((await api.ok("GET", `${path}/text?search=2027`)).matches).toMatchObject([{ page: 2 }]);

    const edited = await api.ok("POST", `${path}/edit`, { operations: [{ type: "highlight", quote: "three" }] });
    expect(edited.revision).toBe(2);
    expect((await api.ok("GET", `${path}/annotations`)).annotations).toMatchObject([{ type: "highlight", page: 3 }]);
  });

  test("a stored file opens as a document, whose fields are listed", async () => {
    const { file_id: file } = await api.ok("POST", "/files", formOf("form.pdf", await sampleForm()));
    const { document_id: id, field_count: count } = await api.ok("POST", "/documents", { file });
    expect((await api.ok("GET", `/documents/${id}/fields`)).fields.length).toBeGreaterThanOrEqual(count);
  });

  test("a password goes in a header, and never in the address", async () => {
    const { document_id: id } = await api.ok("POST", "/documents", encrypted(await pdfOf(["Secret"]), "pä ss"));
    const path = `/documents/${id}/text`;
    expect((await api.refused("GET", path)).code).toBe("password_required");
    expect((await api.refused("GET", `${path}?password=x`)).message).toContain("Galley-Password");
    const { pages } = await api.ok("GET", path, undefined, { "galley-password": encodeURIComponent("pä ss") });
    expect(pages[0].text).toBe("Secret");
  });

  test("what is no PDF, and a path on the server, are refused", async () => {
    expect((await api.refused("POST", "/documents", "Plain words")).status).toBe(400);
    expect((await api.refused("POST", "/documents")).code).toBe("missing_parameter");
    for (const path of ["/documents", "/files"]) await api.refused("POST", path, { file: "package.json" });
  });
});

test("an uploaded image prints by its id, until it is deleted", async () => {
  const file = await api.ok("POST", "/files?filename=logo.png", await photo(300, 300).png().toBuffer());
  expect(file).toMatchObject({ name: "logo.png", kind: "image" });
  expect(await api.ok("GET", `/files/${file.file_id}`)).toEqual(file);
  const print = () => api.ok("POST", "/render", { html: `Logo <img width=99 src=${file.file_id}>`, delivery: "url" });
  const { findings, document_id: id } = await print();
  expect(findings).toEqual([]);
  expect((await api.refused("DELETE", `/files/${id}`)).status).toBe(404);
  expect(await api.ok("DELETE", `/files/${file.file_id}`)).toEqual({ file_id: file.file_id, deleted: true });
  expect((await print()).findings).toHaveLength(1);
});

describe("batches", () => {
  const fields = { template_id: "invoice", group_by: "Customer", data: JSON.stringify(COMMON), batch_key: "2027/03" };

  test("an uploaded table is checked, printed and exported", async () => {
    const checked = await api.ok("POST", "/batches", formOf("orders.csv", ORDERS, { ...fields, dry_run: "true" }));
    expect(checked).toMatchObject({ status: "checked", succeeded: 3 });
    const batch = await api.ok("POST", `/batches?${new URLSearchParams(fields)}`, ORDERS, {
      "content-type": "text/csv",
    });
    expect(batch).toMatchObject({ status: "done", succeeded: 3, totals: [{ gross: "1770.97" }] });

    const path = `/batches/${batch.batch_id}`;
    expect(batch).toMatchObject(await api.ok("GET", path));
    expect(Object.keys(unzipSync((await api.send("GET", `${path}/zip`)).bytes))).toHaveLength(3);
    expect(`${(await api.send("GET", `${path}/totals`)).bytes}`).toContain(batch.documents[2].document_id);
    expect(readPdf((await api.send("GET", `${path}/merged`)).bytes)).toHaveLength(3);
    await api.ok("DELETE", path);
    expect((await api.refused("GET", path)).status).toBe(404);
  });

  test("a running batch is watched, cancelled and resumed", async () => {
    const input = { template_id: "invoice", data: COMMON, batch_key: "long" };
    const { batch_id: id } = await api.ok("POST", "/batches", { ...input, rows: invoiceRows(1) });
    const running = api.ok("POST", "/batches", { ...input, rows: invoiceRows(120) });
    const isUnderWay = async () => expect((await api.ok("GET", `/batches/${id}`)).succeeded).toBeGreaterThan(1);
    await vi.waitFor(isUnderWay, { timeout: 20_000, interval: 20 });
    const cancelled = await api.ok("POST", `/batches/${id}/cancel`);
    expect([cancelled.status, (await running).status]).toEqual(["cancelled", "cancelled"]);
    expect((await api.ok("GET", `/batches/${id}`)).remaining).toBe(cancelled.remaining);
    expect(await api.ok("POST", `/batches/${id}/resume`)).toMatchObject({ status: "done", succeeded: 120 });
  });
});

test("a render-only key renders, and reaches nothing that it did not make", async () => {
  const limited = await api.as("default", "render");
  const rows = { template_id: "invoice", data: COMMON, batch_key: "scoped", rows: invoiceRows(1) };
  const [theirs, ours] = [await api.ok("POST", "/batches", rows), await limited.ok("POST", "/batches", rows)];
  expect((await limited.send("GET", `/batches/${ours.batch_id}/zip`)).status).toBe(200);
  expect((await limited.send("GET", `${await rendered({ html: "Own" }, limited)}/pdf`)).status).toBe(200);
  for (const [method, path, body] of [
    ["GET", `/batches/${theirs.batch_id}`],
    ["GET", `/batches/${theirs.batch_id}/zip`],
    ["POST", `/batches/${theirs.batch_id}/resume`],
    ["GET", `/documents/${theirs.documents[0].document_id}/pdf`],
    ["POST", "/batches", formOf("orders.csv", ORDERS, { template_id: "invoice", batch_key: "f", finalize: "true" })],
    ["POST", "/documents", await pdfOf(["Uploaded"])],
    ["POST", "/templates/invoice/duplicate"],
    ["GET", "/stats"],
  ]) {
    const refusal = { status: 403, type: "authentication_error", code: "insufficient_permissions" };
    expect(await limited.refused(method, path, body), path).toMatchObject(refusal);
  }
});
