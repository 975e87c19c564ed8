// Requests as programs really send them, and as they should not.
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../shared/limits.ts";
import { pdfOf } from "../opening/pdfs.ts";
import { photo } from "../support/assets.ts";
import { pdfText } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";
import { formOf, restClient, sharedApi } from "./client.ts";

const JSON_TYPE = { "content-type": "application/json" };

describe("with sign-in", () => {
  const api = sharedApi();
  const body = JSON.stringify({ html: "Grüße, 5 €" });

  test.each([
    ["a UTF-8 mark", Buffer.from(`\uFEFF${body}`), "application/json"],
    ["UTF-16", Buffer.from(`\uFEFF${body}`, "utf16le"), "application/json"],
    ["a named charset", Buffer.from(body.replace("€", "\x80"), "latin1"), "Application/JSON; charset=windows-1252"],
    ["no length", new Response(body).body, "application/json"],
  ])("JSON with %s prints the same", async (_, bytes, type) => {
    expect(pdfText((await api.send("POST", "/render/", bytes, { "content-type": type })).bytes)).toBe("Grüße, 5 €");
  });

  test.each([
    ["broken JSON", "POST /render", '{"html": ', JSON_TYPE, 400, "invalid_json", "not JSON"],
    ["a list", "POST /render", "[]", JSON_TYPE, 400, "invalid_json", "object"],
    ["unnamed Latin-1", "POST /render", Buffer.from(body, "latin1"), JSON_TYPE, 400, "invalid_json", "UTF-8"],
    ["JSON sent as text", "POST /render", body, {}, 415, "unsupported_media_type", "text/plain"],
    ["no body", "POST /render", undefined, {}, 400, "missing_parameter", "html"],
    ["a misspelt name", "POST /render", { htlm: "x" }, {}, 400, "invalid_parameter", '"htlm". Valid names: html'],
    ["a wrong value", "POST /render", { html: "x", delivery: "fax" }, {}, 400, "invalid_parameter", "delivery"],
    ["too high a number", "GET /logs?limit=101", undefined, {}, 400, "invalid_parameter", "100"],
    ["a word for a number", "GET /logs?limit=ten", undefined, {}, 400, "invalid_parameter", "limit"],
    ["two values", "GET /logs?limit=1&limit=2", undefined, {}, 400, "invalid_parameter", "once"],
    ["another id in the body", "PUT /templates/a", { template_id: "b" }, {}, 400, "invalid_parameter", "once"],
    ["a broken form", "POST /files", "x", { "content-type": "multipart/form-data" }, 400, "invalid_parameter", "form"],
    ["a badly encoded id", "GET /templates/%E0%00", undefined, {}, 404, "resource_not_found", "no template"],
    ["an unknown route", "GET /account", undefined, {}, 404, "route_not_found", "openapi.json"],
    ["an unknown method", "PATCH /templates/a", {}, {}, 405, "method_not_allowed", "GET, PUT, DELETE"],
  ])("%s is refused, with the cause", async (_, line, content, headers, status, code, words) => {
    const [method, path] = line.split(" ");
    const message = expect.stringContaining(words);
    expect(await api.refused(method, path, content, headers)).toMatchObject({ status, code, message });
  });

  test("an oversized body is refused, whether or not it says its length", async () => {
    const large = Buffer.alloc(LIMITS.messageBytes + 1, " ");
    for (const content of [large, new Response(large).body]) {
      expect(await api.refused("POST", "/render", content, JSON_TYPE)).toMatchObject({
        status: 413,
        code: "too_large",
      });
    }
  });

  test("an oversized upload is refused before it is sent", async () => {
    const headers = { authorization: `Bearer ${api.key}`, "content-length": 2 * LIMITS.openedBytes };
    const upload = request(`${api.server.origin}/api/v1/documents`, { method: "POST", headers });
    const answer = new Promise((resolve) => upload.once("response", (response) => resolve(json(response))));
    upload.flushHeaders();
    expect(await answer).toMatchObject({ error: { code: "too_large" } });
    upload.destroy();
  });

  test.each([
    [undefined, 'Bearer realm="Galley"'],
    ["p4_live_0000", 'Bearer realm="Galley", error="invalid_token"'],
  ])("the key %s gets a challenge", async (key, challenge) => {
    const { status, headers, json } = await (await restClient(api.server.origin, key)).send("GET", "/templates");
    expect([status, headers.get("www-authenticate")]).toEqual([401, challenge]);
    expect(json.error).toMatchObject({ type: "authentication_error", code: "unauthorized" });
  });
});

describe("at a limit", () => {
  const api = sharedApi({ env: { GALLEY_CALLS_PER_MINUTE: "3", GALLEY_STORAGE_MIB: "1" } });

  test("a busy workspace is told when to come back", async () => {
    for (const path of ["/templates", "/stats", "/logs"]) await api.ok("GET", path);
    const { status, headers, json } = await api.send("GET", "/components");
    expect([status, json.error.code]).toEqual([429, "rate_limited"]);
    expect(Number(headers.get("retry-after"))).toBeGreaterThan(10);
  });

  test("a full workspace takes no upload", async () => {
    const own = await api.as("full");
    await own.ok("POST", "/files", await photo(700, 700).png({ compressionLevel: 0 }).toBuffer());
    const form = formOf("rows.csv", "a\n1", { template_id: "invoice" });
    expect((await own.refused("POST", "/documents", await pdfOf(["More"]))).message).toContain("full");
    expect((await own.refused("POST", "/batches", form)).message).toContain("full");
  });
});

describe("without sign-in", () => {
  const galley = sharedGalley({ transport: "http" });

  test("a script needs no key, and sees what the MCP client made", async () => {
    const { document_id } = await galley.ok("render_pdf", { html: "Local" });
    const api = await restClient(galley.origin);
    expect((await api.ok("GET", "/documents")).documents).toMatchObject([{ document_id }]);
    expect((await api.ok("GET", "/logs")).data).toMatchObject([{ api_key_id: null }]);
  });

  test.each([
    [{ origin: "https://other.example" }],
    [{ origin: "null" }],
    [{ origin: "http://localhost:3000" }],
    [{ "sec-fetch-site": "cross-site" }],
  ])("a page's request with %o does nothing", async (headers) => {
    const url = `${galley.origin}/api/v1/templates`;
    expect((await fetch(`${url}/invoice/duplicate`, { method: "POST", headers })).status).toBe(403);
    const read = await fetch(url, { headers });
    expect([read.status, (await read.json()).error.code]).toEqual([403, "insufficient_permissions"]);
    const preflight = await fetch(url, { method: "OPTIONS", headers });
    expect(preflight.headers.get("access-control-allow-origin")).toBeNull();
    expect(await (await fetch(url)).json()).toEqual([]);
  });
});
