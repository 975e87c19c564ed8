// The official example viewer. It is large and only this benchmark needs it, so it is installed on first use.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const PACKAGE = "@modelcontextprotocol/server-pdf";
const FOLDER = fileURLToPath(new URL("../../node_modules/.cache/peer-viewer", import.meta.url));

/** Under the default policy it shows nothing. */
export const LENIENT_POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'";

export function peerCommand(root: string) {
  const entry = join(FOLDER, "node_modules", PACKAGE, "dist/index.js");
  if (!existsSync(entry)) {
    mkdirSync(FOLDER, { recursive: true });
    execFileSync("npm", ["install", "--prefix", FOLDER, "--ignore-scripts", `${PACKAGE}@2.2.0`]);
  }
  return [entry, "--stdio", root];
}

export async function connectOverStdio(args: string[], env = {}) {
  const ui = { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } };
  const client = new Client({ name: "bench", version: "1" }, { capabilities: { extensions: ui } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  return client;
}
