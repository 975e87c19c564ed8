// Starts the built server and connects a real MCP client to it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as V1Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as V1Stdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as V1Http } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { storeEnv } from "./stores.ts";

export const CLI = fileURLToPath(new URL("../../dist/server/cli/main.js", import.meta.url));

export interface GalleyOptions {
  transport?: "stdio" | "http";
  /** "modern" speaks 2026-07-28; "legacy" and "v1" (the older SDK) open with `initialize`. */
  era?: "modern" | "legacy" | "v1";
  showsViews?: boolean;
  dataDir?: string;
  env?: Record<string, string>;
  args?: string[];
}

export function temporaryFolder() {
  return mkdtempSync(join(tmpdir(), "galley-test-"));
}

export function textOf(result) {
  return result.content.map((block) => block.text ?? "").join("\n");
}

/** The bytes behind a result's link. */
export async function download(url: string) {
  if (url.startsWith("file:")) return readFileSync(fileURLToPath(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return Buffer.from(await response.arrayBuffer());
}

async function startHttpServer(env, args) {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", ...args], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const origin = /http:\/\/[^/]+/.exec(line)?.[0];
  if (!origin) throw new Error("The server did not start");
  return { child, exited, origin };
}

export function callsOf(client: Client) {
  const call = (name: string, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    call,
    /** The structured result of a call that must succeed. */
    async ok(name: string, input = {}) {
      const result = await call(name, input);
      if (result.isError) throw new Error(`${name} failed: ${textOf(result)}`);
      return result.structuredContent;
    },
    /** The message of a call that must fail. */
    async refused(name: string, input = {}) {
      const result = await call(name, input);
      if (!result.isError) throw new Error(`${name} succeeded: ${textOf(result)}`);
      return textOf(result);
    },
  };
}

export async function startGalley(options: GalleyOptions = {}) {
  const { transport = "stdio", era = "modern", showsViews = false, args = [] } = options;
  const dataDir = options.dataDir ?? temporaryFolder();
  const env = { ...process.env, ...(await storeEnv(dataDir)), GALLEY_FETCH: "off", GALLEY_LOG: "warn", ...options.env };

  const info = { name: "test", version: "1" };
  const ui = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const capabilities = showsViews ? { extensions: ui } : {};
  const versionNegotiation = era === "modern" ? { mode: "auto" as const } : undefined;
  const client = (
    era === "v1" ? new V1Client(info, { capabilities }) : new Client(info, { capabilities, versionNegotiation })
  ) as Client;

  const http = transport === "http" ? await startHttpServer(env, args) : undefined;
  const wire = http
    ? new (era === "v1" ? V1Http : StreamableHTTPClientTransport)(new URL("/mcp", http.origin))
    : new (era === "v1" ? V1Stdio : StdioClientTransport)({
        command: process.execPath,
        args: [CLI, "stdio", ...args],
        env,
      });
  await client.connect(wire);

  return {
    ...callsOf(client),
    dataDir,
    origin: http?.origin,
    pid: (http?.child.pid ?? wire.pid) as number,
    async close() {
      await client.close();
      http?.child.kill();
      await http?.exited;
      if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type Galley = Awaited<ReturnType<typeof startGalley>>;
