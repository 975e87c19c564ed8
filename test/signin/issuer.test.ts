import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, expect, test } from "vitest";
import { invoiceCall } from "../support/invoices.ts";
import { startMockWeb } from "../support/mock-web.ts";
import { type SignedIn, startSignedIn } from "../support/signed-in.ts";
import { viewCall } from "../tenancy/world.ts";
import { flowAt } from "./flow.ts";

const pair = await generateKeyPair("ES256");
const keys = [await exportJWK(pair.publicKey)];
let isUp = false;
const web = await startMockWeb(({ url }, response) => {
  const pages = {
    "/realm/.well-known/openid-configuration": { issuer, jwks_uri: `${issuer}/keys` },
    "/realm/keys": { keys },
  };
  response.writeHead(isUp ? 200 : 503).end(isUp ? JSON.stringify(pages[url]) : "");
});
const issuer = `${web.origin}/realm`;

let personal: SignedIn;
let shared: SignedIn;
beforeAll(async () => {
  const start = (...args: string[]) =>
    startSignedIn({ args: ["--issuer", issuer, ...args], env: { GALLEY_FETCH: "on" } });
  [personal, shared] = await Promise.all([start(), start("--workspace-claim", "org", "--audience", "galley")]);
  // An outage is no reason to throw a token away, and is not remembered.
  expect(await flowAt(personal).statusOf(await sign())).toBe(503);
  isUp = true;
});
afterAll(() => Promise.all([personal.close(), shared.close(), web.close()]));

const now = () => Math.floor(Date.now() / 1000);
const usual = () => ({ iss: issuer, aud: `${personal.origin}/mcp`, sub: "one", exp: now() + 600 });
const sign = (claims = {}, key = pair.privateKey, alg = "ES256") =>
  new SignJWT({ ...usual(), ...claims }).setProtectedHeader({ alg }).sign(key);
const countOf = async (connection) => (await connection.ok("list_documents")).documents.length;

test("clients are sent to the issuer, and Galley signs nobody in", async () => {
  const metadata = await (await fetch(`${personal.origin}/.well-known/oauth-protected-resource/mcp`)).json();
  expect(metadata.authorization_servers).toEqual([issuer]);
  expect((await flowAt(personal).register()).status).toBe(404);
});

test.each([
  ["another issuer", () => sign({ iss: web.origin })],
  ["another audience", () => sign({ aud: "https://other.test/mcp" })],
  ["no audience", () => sign({ aud: undefined })],
  ["a past expiry", () => sign({ exp: now() - 120 })],
  ["no expiry", () => sign({ exp: undefined })],
  ["no subject", () => sign({ sub: "" })],
  ["another key", async () => sign({}, (await generateKeyPair("ES256")).privateKey)],
  ["a shared secret", () => sign({}, Buffer.from(JSON.stringify(keys[0])), "HS256")],
  ["no signature", () => new UnsecuredJWT(usual()).encode()],
  ["no form", () => "nonsense"],
])("a token with %s is refused", async (_, make) => {
  expect(await flowAt(personal).statusOf(await make())).toBe(401);
});

test("each subject has a workspace of its own, which no key's name can match", async () => {
  const [one, keyHolder] = [await personal.connect(await sign()), await personal.connect(await personal.createKey())];
  for (const connection of [one, keyHolder]) await connection.ok("render_pdf", { html: "<p>Mine" });
  const counts = [];
  for (const sub of ["one", "ONE", "default", "../default", "auth0|".padEnd(200, "9")]) {
    counts.push(await countOf(await personal.connect(await sign({ sub }))));
  }
  expect(counts).toEqual([1, 0, 0, 0, 0]);
  const narrowed = await personal.connect(await sign({ scope: "openid galley:render" }));
  expect(await narrowed.refused("list_documents")).toContain("[forbidden]");
});

test("a claim gathers people in a workspace, where full access needs its scope", async () => {
  const as = async (claims) => shared.connect(await sign({ aud: "galley", scope: "galley:full", ...claims }));
  await (await as({ org: "north" })).ok("render_pdf", { html: "<p>Ours" });
  expect(await countOf(await as({ org: "north", sub: "two", scope: undefined, scp: ["galley:full"] }))).toBe(1);
  expect(await countOf(await as({ org: "south" }))).toBe(0);
  expect(await (await as({ org: "north", scope: "openid" })).refused("list_documents")).toContain("[forbidden]");
  for (const org of [undefined, "", ["north"]]) {
    expect(await flowAt(shared).statusOf(await sign({ aud: "galley", org }))).toBe(401);
  }
});

test("without the full scope, a member reaches only their own documents, through links too", async () => {
  const as = async (sub: string, scope = "openid") =>
    shared.connect(await sign({ aud: "galley", org: "west", sub, scope }));
  const [maker, colleague, owner] = [await as("one"), await as("two"), await as("three", "galley:full")];
  const { document_id, view_url } = await maker.ok("render_pdf", { html: "<p>Mine" });
  for (const allowed of [await as("one"), owner]) await allowed.ok("get_document", { document_id });
  expect(await colleague.refused("get_document", { document_id })).toContain("[forbidden]");
  expect(await maker.refused("share_document", { document_id })).toContain("[forbidden]");
  expect((await viewCall(view_url, "get_document", { document_id })).structuredContent.document_id).toBe(document_id);
  const finalized = await viewCall(view_url, "finalize_document", { document_id, base_revision: 1 });
  expect(JSON.stringify(finalized)).toContain("[forbidden]");

  const { file_id } = await maker.ok("add_file");
  expect(await colleague.refused("add_file", { file: file_id })).toContain("[forbidden]");
  await maker.ok("render_batch", { template_id: "invoice", rows: [invoiceCall().data], batch_key: "march" });
  await maker.ok("render_batch", { batch_key: "march" });
  await colleague.refused("render_batch", { batch_key: "march" });
});
