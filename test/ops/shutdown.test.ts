import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { createHttpServer } from "../../server/ops/http-server.ts";
import { download, startGalley } from "../support/galley.ts";
import { popplerText } from "../support/judges.ts";
import { browserOf, descendants, isAlive, renderersOf } from "../support/processes.ts";
import { dataFolder, serve, spawnGalley } from "./server.ts";

const ENDLESS = { html: "<script>for (;;);</script>" };
const PATIENT = { timeout: 20_000 };

function groupOf(pid: number) {
  return Number(execFileSync("ps", ["-o", "pgid=", "-p", `${pid}`]));
}

async function expectGone(processes) {
  expect(processes.length).toBeGreaterThan(0);
  await expect.poll(() => processes.filter(({ pid }) => isAlive(pid)), PATIENT).toEqual([]);
}

async function startEndless(variables = {}) {
  const server = await serve(variables);
  const { ok, call } = await server.connect();
  await ok("render_pdf", { markdown: "Warm" });
  await expect.poll(() => server.metric("galley_prints_running"), PATIENT).toBe(0);
  call("render_pdf", ENDLESS).catch(() => undefined);
  await expect.poll(() => server.metric("galley_prints_running"), PATIENT).toBe(1);
  return { ...server, processes: descendants(server.child.pid) };
}

test.each(["SIGTERM", "SIGINT"])("%s to the group refuses new work and delivers what is in flight", async (signal) => {
  const server = await serve();
  const { ok } = await server.connect();
  const { document_id } = await ok("render_pdf", { markdown: "First" });
  const watching = ok("watch_document", { document_id, after: 1 });
  await expect.poll(() => server.metric("galley_prints_running"), PATIENT).toBe(0);
  const [browser, processes] = [browserOf(server.child.pid), descendants(server.child.pid)];

  // A paused browser holds the render for as long as the test needs.
  process.kill(browser, "SIGSTOP");
  const rendering = ok("render_pdf", { markdown: "In flight", delivery: "base64" });
  await expect.poll(() => server.metric("galley_prints_running"), PATIENT).toBe(1);
  process.kill(-server.child.pid, signal);
  // As npm passes it on.
  server.child.kill(signal);

  expect(await watching).toEqual({ revision: 1 });
  await expect(server.get("/readyz")).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
  expect(groupOf(browser)).not.toBe(server.child.pid);
  process.kill(browser, "SIGCONT");
  expect(popplerText(Buffer.from((await rendering).pdf_base64, "base64"))).toContain("In flight");
  expect(await server.ended).toBe(0);
  await expectGone(processes);
});

test("during the delay, readiness fails and requests are still served", async () => {
  const server = await serve({ GALLEY_SHUTDOWN_DELAY: "30" });
  const { ok } = await server.connect();
  server.child.kill();
  await expect.poll(server.log, PATIENT).toContain("Shutting down");
  const [ready, alive] = [await server.get("/readyz"), await server.get("/healthz")];
  expect([ready.status, alive.status, alive.headers.get("connection")]).toEqual([503, 200, "close"]);
  expect(await ok("render_pdf", { markdown: "Late" })).toMatchObject({ page_count: 1 });
});

test("an answer that a slow reader has not taken yet arrives whole, and a late request gets 503", async () => {
  const body = Buffer.alloc(30_000_000);
  const { server, stopAccepting } = createHttpServer((_request, response) => response.end(body));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const open = async () => {
    const socket = connect(server.address().port, "127.0.0.1");
    await once(server, "connection");
    return socket;
  };
  const [slow, late] = [await open(), await open()];
  const request = "GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
  slow.write(request);
  await once(server, "request");
  stopAccepting();
  late.write(request);
  expect(String(await buffer(late))).toMatch(/^HTTP\/1.1 503.*retry-after: 1/s);
  expect((await buffer(slow)).length).toBeGreaterThan(body.length);
});

test("a batch stops early, and another server resumes it", async () => {
  const dataDir = dataFolder();
  const server = await serve({ GALLEY_DATA_DIR: dataDir });
  const { ok, client } = await server.connect();
  const { id } = await ok("create_template", { name: "Card", html: "<p>{{name}}</p>" });
  const rows = Array.from({ length: 60 }, (_, index) => ({ name: `Row ${index}` }));
  const { structuredContent: stopped } = await client.callTool(
    { name: "render_batch", arguments: { template_id: id, rows, batch_key: "run" } },
    { onprogress: ({ progress }) => progress > 0 && !server.child.killed && server.child.kill() },
  );
  expect(stopped).toMatchObject({ status: "running", failed: 0 });
  expect(stopped.remaining).toBeGreaterThan(0);
  expect(await server.ended).toBe(0);

  const next = await startGalley({ dataDir });
  onTestFinished(() => next.close());
  expect(await next.ok("render_batch", { batch_key: "run" })).toMatchObject({ status: "done", succeeded: 60 });
});

test("the deadline ends work that does not finish", async () => {
  const server = await startEndless({ GALLEY_SHUTDOWN_TIMEOUT: "0.5" });
  server.child.kill();
  expect(await server.ended).toBe(1);
  expect(server.log()).toContain("deadline");
  await expectGone(server.processes);
});

test("a second signal forces the end", async () => {
  const server = await startEndless();
  server.child.kill();
  await expect.poll(server.log, PATIENT).toContain("Shutting down");
  await delay(600);
  server.child.kill("SIGINT");
  expect(await server.ended).toBe(1);
  expect(server.log()).toContain("second signal");
  await expectGone(server.processes);
});

test("Ctrl-C ends a command at once, as interrupted", async () => {
  const source = join(dataFolder(), "endless.html");
  writeFileSync(source, ENDLESS.html);
  const { child, ended, log } = spawnGalley(["render", source]);
  await expect.poll(() => renderersOf(child.pid).length, PATIENT).toBeGreaterThan(0);
  const processes = descendants(child.pid);
  child.kill("SIGINT");
  expect(await ended).toBe(130);
  expect(log()).not.toContain("galley:");
  await expectGone(processes);
});

/** Speaks the protocol by hand, because the SDK's transport keeps the process's ending to itself. */
async function overStdio() {
  const galley = spawnGalley(["stdio"], { GALLEY_LOG: "info" });
  const waiting = [];
  createInterface(galley.child.stdout).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    waiting[id](result);
  });
  const send = (method: string, params = {}) =>
    new Promise((resolve) => {
      galley.child.stdin.write(
        `${JSON.stringify({ jsonrpc: "2.0", id: waiting.push(resolve) - 1, method, params })}\n`,
      );
    });
  const call = (name: string, input = {}) => send("tools/call", { name, arguments: input });
  await send("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "t", version: "1" },
  });
  await call("render_pdf", { markdown: "Warm" });
  return { ...galley, call, processes: descendants(galley.child.pid) };
}

test("over stdio, a signal lets the call in flight answer, and refuses the next", async () => {
  const { child, call, log, ended, processes } = await overStdio();
  const browser = browserOf(child.pid);
  process.kill(browser, "SIGSTOP");
  const rendering = call("render_pdf", { markdown: "In flight", delivery: "base64" });
  await call("list_documents");
  process.kill(-child.pid, "SIGTERM");
  await expect.poll(log, PATIENT).toContain("Shutting down");
  expect((await call("list_documents")).content[0].text).toContain("[busy]");
  process.kill(browser, "SIGCONT");
  expect(popplerText(await download((await rendering).structuredContent.url))).toContain("In flight");
  expect(await ended).toBe(0);
  await expectGone(processes);
});

test("over stdio, a client that leaves has its calls cancelled", async () => {
  const { child, call, log, ended, processes } = await overStdio();
  call("render_pdf", ENDLESS);
  await call("list_documents");
  child.stdin.end();
  expect(await ended).toBe(0);
  expect(log()).toContain('"outcome":"cancelled"');
  await expectGone(processes);
});
