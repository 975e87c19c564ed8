// Starts the built server with sign-in, makes keys, and connects real MCP clients with them.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { CLI, callsOf, temporaryFolder } from "./galley.ts";
import { storeEnv } from "./stores.ts";

export interface SignedInOptions {
  /** Default: the server's own loopback address. Give a proxy's for replicas. */
  publicUrl?: string;
  /** Shared by replicas, and then left in place. */
  dataDir?: string;
  env?: Record<string, string>;
  args?: string[];
  /** Options for Node itself. */
  nodeArgs?: string[];
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export async function connectWithToken(origin: string, token: string, { showsViews = false } = {}) {
  const ui = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: showsViews ? { extensions: ui } : {}, versionNegotiation: { mode: "auto" } },
  );
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", origin), { requestInit }));
  return callsOf(client);
}

export type Connection = Awaited<ReturnType<typeof connectWithToken>>;

export async function startSignedIn(options: SignedInOptions = {}) {
  const dataDir = options.dataDir ?? temporaryFolder();
  const env = { ...process.env, ...(await storeEnv(dataDir)), GALLEY_FETCH: "off", GALLEY_LOG: "warn", ...options.env };
  const port = options.publicUrl ? 0 : await freePort();
  const origin = options.publicUrl ?? `http://127.0.0.1:${port}`;
  const args = [CLI, "serve", "--port", `${port}`, "--public-url", origin, ...(options.args ?? [])];
  const child = spawn(process.execPath, [...(options.nodeArgs ?? []), ...args], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const address = /(http:\/\/[^/]+)\/mcp\)?$/.exec(line)?.[1];
  if (!address) throw new Error("The server did not start");

  const connections: Connection[] = [];
  /** Runs a command on the server's store. */
  const cli = (...words: string[]) => promisify(execFile)(process.execPath, [CLI, ...words], { env });
  return {
    /** The public URL. */
    origin,
    /** Where this process listens. */
    address,
    dataDir,
    child,
    cli,
    async createKey(workspace = "default", scope: "full" | "render" = "full", name = `${workspace} ${scope}`) {
      return (await cli("keys", "create", name, "--workspace", workspace, "--scope", scope)).stdout.trim();
    },
    /** Closed with the server. */
    async connect(token: string, clientOptions: { showsViews?: boolean } = {}) {
      const connection = await connectWithToken(origin, token, clientOptions);
      connections.push(connection);
      return connection;
    },
    async close() {
      await Promise.all(connections.map(({ client }) => client.close()));
      child.kill();
      await exited;
      if (!options.dataDir) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type SignedIn = Awaited<ReturnType<typeof startSignedIn>>;
