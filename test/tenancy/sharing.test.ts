import { setTimeout as delay } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { download, startGalley, textOf } from "../support/galley.ts";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { type Connection, type SignedIn, startSignedIn } from "../support/signed-in.ts";
import { A5, postFile, viewCall } from "./world.ts";

const DAY_MS = 86_400_000;

let server: SignedIn;
let replica: SignedIn;
let galley: Connection;

beforeAll(async () => {
  server = await startSignedIn();
  replica = await startSignedIn({ dataDir: server.dataDir });
  galley = await server.connect(await server.createKey());
  await galley.ok("update_settings", { seller: SELLER });
});

afterAll(async () => {
  await replica.close();
  await server.close();
});

const render = ({ ok } = galley) => ok("render_pdf", { markdown: "# Offer" });

/** Asks the process that did not make or revoke the link. */
async function statuses(...urls: string[]) {
  const responses = await Promise.all(urls.map((url) => fetch(url.replace(server.origin, replica.origin))));
  await Promise.all(responses.map((response) => response.arrayBuffer()));
  return responses.map(({ status }) => status);
}

async function pageAt(url: string) {
  const response = await fetch(url);
  expect(response.headers.get("content-type")).toContain("text/html");
  return /<h1>(.*?)<\/h1>/.exec(await response.text())?.[1];
}

test("a shared link gives one revision, for 30 days or as long as was asked", async () => {
  const { document_id, url } = await render();
  const shared = await galley.ok("share_document", { document_id });
  await galley.ok("render_pdf", { document_id, markdown: "# A better offer" });
  expect(await download(shared.url)).toEqual(await download(url));
  expect((Date.parse(shared.expires_at) - Date.now()) / DAY_MS).toBeCloseTo(30, 2);

  const long = await galley.ok("share_document", { document_id, revision: 1, days: 365 });
  expect((Date.parse(long.expires_at) - Date.now()) / DAY_MS).toBeCloseTo(365, 2);
  expect(await download(long.url)).toEqual(await download(url));
  expect(await galley.refused("share_document", { document_id, days: 366 })).toContain("365");
  expect(await galley.refused("share_document", { document_id, revoke: true, revision: 1 })).toContain("alone");
  expect(await statuses(shared.url.replace("/pdf/", "/view/"), shared.url.replace(".1.", ".2."))).toEqual([403, 403]);
});

test("a customer is told in a page why a link does not open", async () => {
  const { document_id } = await render();
  const brief = await galley.ok("share_document", { document_id, days: 1500 / DAY_MS });
  const { url } = await galley.ok("share_document", { document_id });
  await delay(Date.parse(brief.expires_at) - Date.now() + 20);
  expect(await pageAt(brief.url)).toBe("This link has expired");
  expect(await pageAt(url.slice(0, -3))).toBe("This link is not valid");
  await galley.ok("share_document", { document_id, revoke: true });
  expect(await pageAt(url)).toBe("This link has been withdrawn");
  const later = await galley.ok("share_document", { document_id });
  await galley.ok("delete_document", { document_id });
  expect(await pageAt(later.url)).toBe("This document has been deleted");
});

test("revoking ends every link to a final document on every replica, and no other's; new links work", async () => {
  const [{ document_id, url, view_url }, other] = [await galley.ok("render_pdf", invoiceCall()), await render()];
  expect((await galley.ok("share_document", { document_id })).notes.join()).toContain("draft");
  await galley.ok("finalize_document", { document_id, base_revision: 1 });
  const shared = await galley.ok("share_document", { document_id });
  expect(shared.notes.join()).not.toContain("draft");
  const derived = (await viewCall(view_url, "link_pdf", { document_id })).structuredContent.url;
  const links = [url, view_url, shared.url, derived];
  expect(await statuses(...links)).toEqual([200, 200, 200, 200]);

  await galley.ok("share_document", { document_id, revoke: true });
  expect(await statuses(...links)).toEqual([403, 403, 403, 403]);
  expect((await viewCall(view_url, "read_pdf_chunk", { document_id })).status).toBe(403);
  const again = await galley.ok("get_document", { document_id });
  expect(await statuses(again.url, again.view_url, other.url)).toEqual([200, 200, 200]);
  await galley.ok("share_document", { document_id, revoke: true });
  expect(await statuses(again.url)).toEqual([403]);
});

test("a batch's links end with those of a document in it, or by the batch's id", async () => {
  const { template_id, data } = invoiceCall();
  const linksOf = (batch) => [batch.zip_url, batch.totals_url, batch.merged_url];
  const batch = await galley.ok("render_batch", { template_id, rows: [data], batch_key: "march", merged: true });
  expect(await statuses(...linksOf(batch))).toEqual([200, 200, 200]);
  expect((await fetch(batch.merged_url, { method: "HEAD" })).headers.get("content-type")).toBe("application/pdf");
  await galley.ok("share_document", { document_id: batch.documents[0].document_id, revoke: true });
  expect(await statuses(...linksOf(batch))).toEqual([403, 403, 403]);

  const again = await galley.ok("render_batch", { batch_key: "march" });
  expect(await statuses(...linksOf(again))).toEqual([200, 200, 200]);
  await galley.ok("share_document", { document_id: batch.batch_id, revoke: true });
  expect(await statuses(...linksOf(again))).toEqual([403, 403, 403]);
});

test("a deleted batch's link does not open the next batch with its key", async () => {
  const { template_id, data } = invoiceCall();
  const run = () => galley.ok("render_batch", { template_id, rows: [data], batch_key: "monthly" });
  const first = await run();
  await galley.ok("delete_document", { document_id: first.batch_id });
  expect(await statuses((await run()).zip_url, first.zip_url)).toEqual([200, 403]);
});

test("a view link's holder gets no link that outlasts it", async () => {
  const { document_id, view_url, expires_at } = await render();
  await delay(1100);
  const adjusted = (await viewCall(view_url, "rerender_pdf", { document_id, format: A5 })).structuredContent;
  const read = (await viewCall(view_url, "get_document", { document_id })).structuredContent;
  const linked = (await viewCall(view_url, "link_pdf", { document_id })).structuredContent;
  expect([adjusted.expires_at, read.expires_at]).toEqual([expires_at, expires_at]);
  expect([read.url, linked.url]).toEqual([adjusted.url, adjusted.url]);
  expect(read).not.toHaveProperty("view_url");
  expect((await viewCall(view_url, "share_document", { document_id })).status).toBe(403);
});

test("revoking a key ends its private links, and leaves those that a customer may have", async () => {
  const leaver = await server.connect(await server.createKey("default", "full", "leaver"));
  const { document_id, url, view_url } = await render(leaver);
  const shared = await leaver.ok("share_document", { document_id });
  const derived = (await viewCall(view_url, "link_pdf", { document_id })).structuredContent.url;
  const { upload_url } = await leaver.ok("add_file");
  const { template_id, data } = invoiceCall();
  const { zip_url } = await leaver.ok("render_batch", { template_id, rows: [data] });

  await server.cli("keys", "revoke", "leaver");
  expect(await statuses(view_url, derived, upload_url, zip_url)).toEqual([403, 403, 403, 403]);
  expect((await viewCall(view_url, "get_document", { document_id })).status).toBe(403);
  expect((await postFile(upload_url, "a.csv", "a\n1\n")).status).toBe(403);
  expect(await statuses(url, shared.url)).toEqual([200, 200]);
});

test("over stdio the result says that the link is of no use to a customer", async () => {
  const local = await startGalley();
  try {
    const { document_id, url } = await render(local);
    const result = await local.call("share_document", { document_id });
    expect(textOf(result)).toContain("only on this machine, and only until this Galley stops");
    expect(await download(result.structuredContent.url)).toEqual(await download(url));
    const listed = (await local.client.listTools()).tools.find(({ name }) => name === "share_document");
    expect(JSON.stringify(listed).length).toBeLessThan(700);
  } finally {
    await local.close();
  }
});
