import { expect, onTestFinished, test } from "vitest";
import { invoiceCall, SELLER } from "../support/invoices.ts";
import { startSignedIn } from "../support/signed-in.ts";
import { restClient, sharedApi } from "./client.ts";

const api = sharedApi();
const invoice = invoiceCall({ seller: SELLER });
const render = (client, key: string, body = invoice) =>
  client.send("POST", "/render", body, { "idempotency-key": key });
const idOf = ({ headers }) => headers.get("galley-document-id");

test("a repeat gives the same bytes, also after the document has changed, and makes no second one", async () => {
  const own = await api.as("repeat");
  const first = await render(own, "order 1");
  await own.ok("POST", `/documents/${idOf(first)}/finalize`, { base_revision: 1 });
  const again = await render(own, "order 1", { data: invoice.data, template_id: "invoice" });
  expect(again.bytes).toEqual(first.bytes);
  expect([first, again].map(({ headers }) => headers.get("idempotent-replayed"))).toEqual([null, "true"]);
  expect((await render(own, "order 1", { ...invoice, delivery: "url" })).json.document_id).toBe(idOf(first));
  expect((await own.ok("GET", "/documents")).documents).toHaveLength(1);
  expect(idOf(await render(own, "order 2"))).not.toBe(idOf(first));
});

test("a key that made a document is refused with another request, and one that failed is free", async () => {
  expect((await render(api, "reused", invoiceCall({ lines: "none" }))).status).toBe(400);
  const first = await render(api, "reused");
  expect(await render(api, "reused", invoiceCall({ seller: SELLER, currency: "USD" }))).toMatchObject({
    status: 422,
    json: { error: { code: "idempotency_key_reused", message: expect.stringContaining(idOf(first)) } },
  });
});

test("each workspace, and each render-only key, has keys of its own", async () => {
  const clients = [api, await api.as("other"), await api.as("default", "render"), await api.as("default", "render")];
  const ids = new Set();
  for (const client of [...clients, ...clients]) {
    const response = await render(client, "shared");
    expect(response.status).toBe(200);
    ids.add(idOf(response));
  }
  expect(ids.size).toBe(clients.length);
});

test("the same request at once, on two replicas, makes one document", async () => {
  const { origin, dataDir } = api.server;
  const replica = await startSignedIn({ publicUrl: origin, dataDir });
  onTestFinished(() => replica.close());
  const key = await api.server.createKey("race");
  const clients = [await restClient(origin, key), await restClient(replica.address, key)];
  // Both browsers are started first, so that the renders overlap.
  await Promise.all(clients.map((client) => render(client, "warm")));
  const responses = await Promise.all([...clients, ...clients].map((client) => render(client, "race")));
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(new Set(responses.map(({ bytes }) => bytes.toString("base64"))).size).toBe(1);
  expect((await clients[0].ok("GET", "/documents")).documents).toHaveLength(2);
});
