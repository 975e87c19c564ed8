import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeError } from "../../server/log.ts";
import { TOOLS } from "../../server/mcp/catalog.ts";
import { CLI } from "../support/galley.ts";
import { qpdf } from "../support/judges.ts";
import { freePort } from "../support/signed-in.ts";
import { TOOL_CASES } from "../tenancy/tool-cases.ts";
import { furnish, SECRET, upload, viewCall } from "../tenancy/world.ts";
import { dataFolder, serve } from "./server.ts";

const linesOf = (log: string) =>
  log
    .trim()
    .split("\n")
    // On Node 20, oidc-provider prints this once as it loads.
    .filter((line) => !line.includes("Unsupported runtime"))
    .map((line) => JSON.parse(line));

test("every call is logged, with nothing of its content, names, passwords, keys or links", async () => {
  const dataDir = join(dataFolder(), SECRET);
  const publicUrl = `http://127.0.0.1:${await freePort()}`;
  const server = await serve({ GALLEY_DATA_DIR: dataDir, GALLEY_LOG: "trace" }, ["--public-url", publicUrl]);
  const create = [CLI, "keys", "create", SECRET, "--workspace", "acme"];
  const key = execFileSync(process.execPath, create, { env: server.env, encoding: "utf8", stdio: "pipe" }).trim();
  const owner = await server.connect(key);
  const world = await furnish(owner);
  const { document_id, url, view_url } = world.document;

  for (const { tool, input } of TOOL_CASES) await owner.call(tool, await input(world, document_id));
  for (const { name } of TOOLS) await owner.refused(name, { [SECRET]: SECRET, document_id: SECRET });
  await expect(owner.call(SECRET)).rejects.toThrow();
  await expect(owner.client.readResource({ uri: `galley://${SECRET}` })).rejects.toThrow();
  // What makes libraries speak up.
  for (const html of [
    `{{log "${SECRET}"}} {{name.constructor}}`,
    `{{#${SECRET}`,
    `<img src="https://example.com/${SECRET}"><script>console.error("${SECRET}"); ${SECRET}()</script>`,
  ]) {
    await owner.call("render_pdf", { html, data: { name: SECRET } });
  }
  const locked = qpdf(world.pdf, ["--encrypt", SECRET, SECRET, "256", "--", "-"]);
  const damaged = Buffer.concat([world.pdf, Buffer.from(`\n999 0 obj\n<< /${SECRET} ] >>\nendobj\n`)]);
  for (const pdf of [locked, damaged]) {
    const opened = await owner.ok("open_choice", { upload_id: await upload(owner, pdf), filename: SECRET });
    for (const password of [SECRET, `not ${SECRET}`]) {
      const operations = [{ type: "watermark", text: SECRET }];
      await owner.call("edit_pdf", { document_id: opened.document_id, password, operations });
    }
  }

  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json", "x-request-id": SECRET };
  const paths = ["/mcp", "/api/v1/render", `/api/v1/templates/${SECRET}`, `/pdf/${SECRET}`, `/${SECRET}`];
  const { token_endpoint, registration_endpoint, authorization_endpoint } = await (
    await server.get("/.well-known/oauth-authorization-server")
  ).json();
  for (const target of [...paths, token_endpoint, registration_endpoint, authorization_endpoint]) {
    const address = `${new URL(target, publicUrl)}?code=${SECRET}`;
    await fetch(address, { headers: { authorization: `Bearer ${SECRET}` } });
    for (const body of [`{${SECRET}`, JSON.stringify({ html: SECRET })]) {
      await (await fetch(address, { method: "POST", headers, body })).arrayBuffer();
    }
  }
  await (await fetch(url)).arrayBuffer();
  await viewCall(view_url, "read_data", { document_id });
  await viewCall(view_url, SECRET);

  // A fault that nobody foresaw, whose message holds a path.
  rmSync(join(dataDir, "blobs"), { recursive: true });
  writeFileSync(join(dataDir, "blobs"), "");
  expect(await owner.refused("render_pdf", { markdown: SECRET })).toContain("[internal]");
  server.child.kill();
  await server.ended;

  const tokens = [url, view_url].map((link) => new URL(link).pathname.split("/")[2].slice(-16));
  for (const secret of [SECRET, key.slice(-16), ...tokens]) expect(server.log()).not.toContain(secret);
  const lines = linesOf(server.log());
  const calls = lines.filter(({ msg }) => msg === "call");
  expect(new Set(calls.map(({ tool }) => tool))).toEqual(new Set(TOOLS.map(({ name }) => name)));
  const who = { workspace: "acme", key_id: expect.any(String), request_id: calls[0].request_id };
  expect(calls[0]).toMatchObject({ ...who, level: "info", outcome: "ok", duration_ms: expect.any(Number) });
  expect(lines).toContainEqual(expect.objectContaining({ ...who, msg: "request", route: "/mcp", status: 200 }));
  expect(lines.findLast(({ level }) => level === "error").err).toMatchObject({ code: "ENOTDIR" });
}, 180_000);

test("a server logs at info by default, but not its probes, and serves on when nobody reads its log", async () => {
  const server = await serve();
  await server.get("/healthz");
  const id = (await server.get("/missing")).headers.get("x-request-id");
  await expect.poll(server.log).toContain(id);
  expect(linesOf(server.log()).filter(({ route }) => route)).toMatchObject([{ route: "other", status: 404 }]);

  server.child.stderr.destroy();
  for (let run = 0; run < 3; run++) expect((await server.get("/missing")).status).toBe(404);
});

test("an error is described by its kind and place, whatever its message, fields and causes hold", () => {
  const cause = Object.assign(new Error(`postgres://galley:${SECRET}@db`), { code: "28P01", detail: SECRET });
  const error = new TypeError(`Bad:\n    at x (/dist/${SECRET}.js:1:1)`, { cause });
  const described = describeError(error);
  expect(described).toMatchObject({ type: "TypeError", cause: { code: "28P01" } });
  expect(described.at.join()).toMatch(/node_modules\/.*:\d+/);
  expect(JSON.stringify([described, describeError(SECRET)])).not.toContain(SECRET);
});
