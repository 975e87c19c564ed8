import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build, type Rolldown } from "vite";

/** The MCP Apps specification's policy for a view that declares no domains. */
export const DEFAULT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "media-src 'self' data:",
  "connect-src 'none'",
].join("; ");

export interface Site {
  url: string;
  close(): void;
}

/** One page on a loopback port of its own, and so on an origin of its own. */
export async function serve(html: string, headers: Record<string, string> = {}): Promise<Site> {
  const server = createServer((_request, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...headers }).end(html);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function chatPageHtml(): Promise<string> {
  const input = fileURLToPath(new URL("page.ts", import.meta.url));
  // The bridge logs every message, which would count as the view's log and memory.
  const treeshake = { manualPureFunctions: ["console.debug"] };
  const { output } = (await build({
    configFile: false,
    logLevel: "silent",
    build: { write: false, modulePreload: false, rolldownOptions: { input, treeshake, output: { format: "iife" } } },
  })) as Rolldown.RolldownOutput;
  return `<!doctype html>
<html lang="en">
<title>Chat</title>
<link rel="icon" href="data:,">
<style>
  :root { color-scheme: light dark; }
  body { margin: 0; }
  iframe { display: block; width: 100%; border: 0; }
  iframe.fullscreen { position: fixed; inset: 0; height: 100% !important; }
</style>
<body><script>${output[0].code}</script></body>
</html>`;
}
