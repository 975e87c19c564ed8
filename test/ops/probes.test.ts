import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findBrowser } from "../../server/print/find-browser.ts";
import { browserOf } from "../support/processes.ts";
import { dataFolder, serve, spawnGalley } from "./server.ts";

const PUBLIC = ["--port", "0", "--public-url", "https://pdf.example.com"];
const PATIENT = { timeout: 20_000 };

const statusOf = (server, path: string, headers = {}) => server.get(path, headers).then(({ status }) => status);

test("a server with no browser is alive but not ready, and becomes so once one is installed", async () => {
  const browser = join(dataFolder(), "chromium");
  const server = await serve({ GALLEY_BROWSER: browser }, PUBLIC);
  expect(await statusOf(server, "/healthz")).toBe(200);
  const unready = await server.get("/readyz");
  expect([unready.status, await unready.json()]).toEqual([503, { status: "unavailable" }]);

  writeFileSync(browser, `#!/bin/sh\nexec "${await findBrowser()}" "$@"\n`);
  chmodSync(browser, 0o755);
  await expect.poll(() => statusOf(server, "/readyz"), PATIENT).toBe(200);
});

test("a server whose store is gone is not ready", async () => {
  const server = await serve();
  await expect.poll(() => statusOf(server, "/readyz"), PATIENT).toBe(200);
  rmSync(server.env.GALLEY_DATA_DIR, { recursive: true });
  await expect.poll(() => statusOf(server, "/readyz"), PATIENT).toBe(503);
  expect(server.log()).toContain('"part":"store"');
});

test("metrics count calls, requests and restarts, and made-up paths add no series", async () => {
  const server = await serve();
  const { ok, refused } = await server.connect();
  const { url } = await ok("render_pdf", { markdown: "One" });
  await refused("get_document", { document_id: "doc_none" });
  await (await fetch(url)).arrayBuffer();
  for (const path of ["/one", "/two/three", "/four"]) await server.get(path);
  expect(await server.metric("galley_browser_restarts_total")).toBe(0);
  process.kill(browserOf(server.child.pid), "SIGKILL");
  await ok("render_pdf", { markdown: "Two" });

  const expected = {
    'galley_calls_total{tool="render_pdf",outcome="ok"}': 2,
    'galley_calls_total{tool="get_document",outcome="not_found"}': 1,
    'galley_call_duration_seconds_count{tool="render_pdf"}': 2,
    'galley_http_requests_total{method="GET",route="/pdf/:token",status="200"}': 1,
    'galley_http_requests_total{method="GET",route="other",status="404"}': 3,
    galley_browser_restarts_total: 1,
    galley_prints_waiting: 0,
  };
  for (const [series, value] of Object.entries(expected)) expect(await server.metric(series), series).toBe(value);
  expect(await server.metric("process_resident_memory_bytes")).toBeGreaterThan(0);
});

test("a public server has metrics only for the holder of its token", async () => {
  const [closed, open] = await Promise.all([serve({}, PUBLIC), serve({ GALLEY_METRICS_TOKEN: "letmein" }, PUBLIC)]);
  expect(await statusOf(closed, "/metrics")).toBe(404);
  expect(await statusOf(open, "/metrics")).toBe(401);
  expect(await statusOf(open, "/metrics", { authorization: "Bearer letmei" })).toBe(401);
  expect(await statusOf(open, "/metrics", { authorization: "Bearer letmein" })).toBe(200);
});

test.each(["GALLEY_LOG", "GALLEY_SHUTDOWN_TIMEOUT"])("a bad %s is refused by name", async (variable) => {
  const { ended, log } = spawnGalley(["serve", "--port", "0"], { [variable]: "lots" });
  expect(await ended).toBe(1);
  expect(log()).toContain(`galley: ${variable}: give`);
});
