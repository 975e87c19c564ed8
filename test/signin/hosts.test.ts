// The official SDK, signing in as each host is documented to, through two replicas that take alternate requests.
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as V1Http } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { decide, launchOffline } from "./browser.ts";
import { type Replicas, startReplicas } from "./flow.ts";

const CLAUDE = "https://claude.ai/api/mcp/auth_callback";
const CHATGPT = "https://chatgpt.com/connector_platform_oauth_redirect";
const CHATGPT_BY_ID = "https://chatgpt.com/connector/oauth/a1B2c3";
const LOOPBACK = "http://localhost:51234/callback";
const GRANTS = ["authorization_code", "refresh_token"];

const CLAUDE_DOCUMENT = {
  token_endpoint_auth_method: "none",
  grant_types: [...GRANTS, "urn:ietf:params:oauth:grant-type:jwt-bearer"],
};
const CHATGPT_DOCUMENT = {
  token_endpoint_auth_method: "private_key_jwt",
  token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
  token_endpoint_auth_signing_alg: "RS256",
  jwks_uri: "https://host.test/jwks.json",
};
const ANY_PORT = { redirect_uris: ["http://localhost/callback", "http://127.0.0.1/callback"] };

const WAYS = [
  { name: "Claude, registering", callback: CLAUDE },
  { name: "Claude, registering with a secret", callback: CLAUDE, method: "client_secret_post" },
  { name: "Claude, with a document", callback: CLAUDE, document: CLAUDE_DOCUMENT },
  { name: "Claude Code, registering", callback: LOOPBACK, isV1: true },
  { name: "Claude Code, with a document", callback: LOOPBACK, document: ANY_PORT },
  { name: "ChatGPT, registering", callback: CHATGPT },
  { name: "ChatGPT, registering its own callback", callback: CHATGPT_BY_ID, method: "client_secret_basic" },
  { name: "ChatGPT, with a document", callback: CHATGPT, document: CHATGPT_DOCUMENT },
  {
    name: "ChatGPT, with a document and its own callback",
    callback: CHATGPT_BY_ID,
    document: { ...CHATGPT_DOCUMENT, token_endpoint_auth_method: undefined },
  },
].map((way, index) => ({ ...way, path: `/${index}/client.json` }));

let galley: Replicas;
let browser: Browser;
let key: string;
beforeAll(async () => {
  const documents = WAYS.map(({ name, callback, document, path }) => [
    path,
    { client_id: `https://host.test${path}`, client_name: name, redirect_uris: [callback], ...document },
  ]);
  [galley, browser] = await Promise.all([startReplicas(Object.fromEntries(documents)), launchOffline()]);
  key = await galley.createKey();
});
afterAll(() => Promise.all([galley.close(), browser.close()]));

test.each(WAYS)("$name", async ({ name, callback, method = "none", document, path, isV1 }) => {
  const kept = {};
  const keep = (field: string) => (value) => {
    kept[field] = value;
  };
  const authProvider = {
    redirectUrl: callback,
    clientMetadataUrl: document && `https://host.test${path}`,
    clientMetadata: {
      client_name: name,
      redirect_uris: [callback],
      grant_types: GRANTS,
      response_types: ["code"],
      token_endpoint_auth_method: method,
    },
    state: () => "the state",
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("url"),
  };
  const info = { name: "test", version: "1" };
  const newClient = () => (isV1 ? new V1Client(info) : new Client(info, { versionNegotiation: { mode: "auto" } }));
  const newWire = () =>
    new (isV1 ? V1Http : StreamableHTTPClientTransport)(new URL("/mcp", galley.origin), { authProvider });

  const wire = newWire();
  await expect(newClient().connect(wire)).rejects.toThrow(isV1 ? "Unauthorized" : UnauthorizedError);
  expect(kept.client.client_id.startsWith("https://")).toBe(document !== undefined);

  const page = await browser.newPage();
  await page.goto(kept.url.href);
  expect(await page.locator("dl").innerText()).toContain(name);
  expect(await page.locator("dl").innerText()).toContain(callback);
  const answer = await decide(page, callback, key);
  await page.close();
  expect([answer.get("state"), answer.get("iss")]).toEqual(["the state", galley.origin]);
  await wire.finishAuth(isV1 ? answer.get("code") : answer);

  const client = newClient();
  await client.connect(newWire());
  const { structuredContent: made } = await client.callTool({ name: "render_pdf", arguments: { html: `<p>${name}` } });
  expect((await download(made.url)).subarray(0, 4).toString()).toBe("%PDF");

  // A 401 makes the SDK refresh.
  const first = kept.tokens;
  kept.tokens = { ...first, access_token: "expired" };
  const read = await client.callTool({ name: "get_document", arguments: { document_id: made.document_id } });
  expect(read.structuredContent.document_id).toBe(made.document_id);
  expect(kept.tokens.refresh_token).toMatch(/^.{40,}$/);
  expect(kept.tokens.refresh_token).not.toBe(first.refresh_token);
  expect(Math.min(...galley.served)).toBeGreaterThan(5);
  await client.close();
});
