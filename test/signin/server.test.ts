// A server as a proxy that ends TLS sees it. Nothing is sent to its public URL.
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { LIMITS } from "../../shared/limits.ts";
import { connectWithToken, type SignedIn, startSignedIn } from "../support/signed-in.ts";
import { flowAt } from "./flow.ts";

const PUBLIC = "https://pdf.example.test";
const METADATA = `resource_metadata="${PUBLIC}/.well-known/oauth-protected-resource/mcp"`;

let galley: SignedIn;
let key: string;
let made: { url: string; view_url: string };
let uploadUrl: string;
beforeAll(async () => {
  galley = await startSignedIn({ publicUrl: `${PUBLIC}/mcp` });
  key = await galley.createKey();
  const connection = await connectWithToken(galley.address, key);
  made = await connection.ok("render_pdf", { html: "<p>Hello" });
  uploadUrl = (await connection.ok("add_file")).upload_url;
  await connection.client.close();
});
afterAll(() => galley.close());

/** With a body it is sent in chunks. With only a length, none of it is ever sent. */
async function send(method: string, url: string, headers = {}, body?: string | Buffer) {
  const sent = request(galley.address + url.replace(PUBLIC, ""), { method, headers, agent: false });
  sent.on("error", () => undefined).flushHeaders();
  if (!("content-length" in headers)) sent.end(body);
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const answer = { status: response.statusCode, headers: response.headers, body: await text(response) };
  sent.destroy();
  return answer;
}

test("links start with the public URL", async () => {
  for (const url of [made.url, made.view_url, uploadUrl]) expect(new URL(url).origin).toBe(PUBLIC);
  expect((await send("GET", made.url)).body).toMatch(/^%PDF/);
});

test("the endpoint says where to sign in", async () => {
  expect(await send("POST", "/mcp")).toMatchObject({
    status: 401,
    headers: { "www-authenticate": `Bearer ${METADATA}` },
  });
  for (const token of ["galley_wrong", "wrong"]) {
    const { headers } = await send("POST", "/mcp", { authorization: `Bearer ${token}` });
    expect(headers["www-authenticate"]).toBe(`Bearer error="invalid_token", ${METADATA}`);
  }
  expect((await send("POST", `/mcp?access_token=${key}`)).status).toBe(401);
});

test.each(["", "/mcp"])("the resource's metadata is at the well-known path with %j", async (suffix) => {
  const { body } = await send("GET", `/.well-known/oauth-protected-resource${suffix}`);
  expect(JSON.parse(body)).toMatchObject({ resource: `${PUBLIC}/mcp`, authorization_servers: [PUBLIC] });
});

test("Host and forwarding headers change no address", async () => {
  const forged = { host: "galley:7455", "x-forwarded-host": "other.test", "x-forwarded-proto": "http" };
  const metadata = JSON.parse((await send("GET", "/.well-known/oauth-authorization-server", forged)).body);
  const urls = Object.values(metadata).filter((value) => /^http/.test(`${value}`));
  expect(urls.map((url: string) => new URL(url).origin)).toEqual(Array(6).fill(PUBLIC));
  expect(metadata.client_id_metadata_document_supported, "fetching is off").toBeUndefined();
});

test("signing in works behind the proxy, with secure cookies, and its token opens REST too", async () => {
  const flow = flowAt(galley);
  const { cookies } = await flow.begin({ client_id: (await flow.register()).client_id });
  expect(cookies.map((cookie) => /samesite=lax; secure; httponly/.test(cookie))).toEqual([true, true, true, true]);
  const { access_token } = await flow.signIn(key, { resource: `${PUBLIC}/mcp` });
  expect(await flow.statusOf(access_token)).toBe(200);
  expect((await send("GET", "/api/v1/templates", { authorization: `Bearer ${access_token}` })).status).toBe(200);
});

test("another name is refused, except by the probes", async () => {
  const statusOf = async (path: string, host: string) => (await send("GET", path, { host })).status;
  expect(await statusOf(made.url, "rebound.test")).toBe(403);
  for (const host of ["pdf.example.test", "10.0.0.7:7455", "[::1]:7455"])
    expect(await statusOf(made.url, host)).toBe(200);
  expect(await statusOf("/healthz", "galley.default.svc")).toBe(200);
});

test("the guards refuse a REST client in the API's own shape", async () => {
  for (const headers of [{ host: "rebound.test" }, { origin: "https://other.test" }]) {
    const { status, body } = await send("POST", "/api/v1/render", { ...headers, authorization: `Bearer ${key}` });
    expect([status, JSON.parse(body).error.code]).toEqual([403, "insufficient_permissions"]);
  }
});

test.each(["/", "/mcp/", "/sse"])("%s says what the connector's address is", async (path) => {
  expect(await send("GET", path)).toMatchObject({ status: 404, body: expect.stringContaining(`${PUBLIC}/mcp`) });
});

test("an upload that is too large gets a 413", async () => {
  expect((await send("POST", uploadUrl, { "content-length": 2 * LIMITS.openedBytes })).status).toBe(413);
});

test("any page may call what takes a token, and only Galley's own may post to a link", async () => {
  const origin = "https://inspector.test";
  const preflight = {
    origin,
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization",
  };
  const documents = ["oauth-protected-resource/mcp", "oauth-authorization-server"].map(
    (name) => `/.well-known/${name}`,
  );
  for (const path of ["/mcp", "/oauth/token", "/oauth/register", "/oauth/revoke", ...documents]) {
    expect(await send("OPTIONS", path, preflight)).toMatchObject({
      status: 204,
      headers: { "access-control-allow-origin": "*", "access-control-allow-headers": "authorization" },
    });
    const { headers } = await send(documents.includes(path) ? "GET" : "POST", path, { origin });
    expect(headers["access-control-allow-origin"], path).toBe("*");
    expect(headers["access-control-expose-headers"], path).toContain("www-authenticate");
  }
  for (const url of [uploadUrl, `${made.view_url}/tools/get_document`]) {
    expect((await send("POST", url, { origin })).body).toContain("Only pages of");
  }
});

test.each(["/mcp", "/api/v1/render"])("%s refuses a stranger without waiting for the body", async (path) => {
  expect((await send("POST", path, { "content-length": 1000 })).status).toBe(401);
});

test("a body over its limit is refused, whether or not its length is declared", async () => {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json", connection: "keep-alive" };
  for (const [url, limit] of [
    ["/mcp", LIMITS.messageBytes],
    [`${made.view_url}/tools/get_document`, LIMITS.messageBytes],
    ["/oauth/token", 16 * 1024],
  ] as const) {
    expect((await send("POST", url, { ...headers, "content-length": limit + 1 })).status, url).toBe(413);
    expect((await send("POST", url, headers, Buffer.alloc(limit + 1, " "))).status, url).toBe(413);
  }
});

test("a body in chunks, as some proxies send it, is read whole", async () => {
  const json = { "content-type": "application/json" };
  const client = JSON.stringify({ redirect_uris: ["https://app.test/callback"] });
  expect((await send("POST", "/oauth/register", json, client)).status).toBe(201);
  expect((await send("POST", `${made.view_url}/tools/get_document`, json, "{}")).status).toBe(200);
  const form = new FormData();
  form.set("file", new File(["a,b\n1,2"], "a.csv"));
  const encoded = new Response(form);
  expect((await send("POST", uploadUrl, Object.fromEntries(encoded.headers), await encoded.text())).status).toBe(303);
});
