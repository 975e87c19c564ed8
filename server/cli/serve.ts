import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { GalleyError } from "../../shared/errors.ts";
import { sampleViewUrl } from "./sample.ts";
import { closeOnSignals, startGalley } from "./wiring.ts";

const DEFAULT_PORT = 7455;

interface ServeOptions {
  port?: string;
  host: string;
  publicUrl?: string;
  sample?: boolean;
}

function assertLoopback({ host, publicUrl }: ServeOptions): void {
  const isLoopback = host === "localhost" || (isIP(host) !== 0 && ipaddr.parse(host).range() === "loopback");
  if (isLoopback && publicUrl === undefined) return;
  const reason = "Galley has no sign-in yet, so it serves only this machine (loopback)";
  throw new GalleyError(
    "forbidden",
    isLoopback ? `--public-url: ${reason}. Leave it out.` : `--host: ${reason}. Use 127.0.0.1, ::1 or localhost.`,
  );
}

export async function serve(options: ServeOptions): Promise<void> {
  assertLoopback(options);
  const port = Number(options.port ?? DEFAULT_PORT);
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new GalleyError("invalid_input", "--port: give a number up to 65535, or 0 for any free port.");
  }
  const galley = await startGalley({ roots: [], serveAt: { host: options.host, port } });
  closeOnSignals(galley);
  const origin = await galley.origin().catch((error: NodeJS.ErrnoException) => {
    const problem = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw new GalleyError("invalid_input", `--port: ${port} ${problem}. Give another, or 0 for any free port.`);
  });
  console.log(`Galley's MCP endpoint: ${origin}/mcp`);
  galley.warm();
  if (options.sample) console.log(`Adjust a sample document in your browser: ${await sampleViewUrl(galley.services)}`);
}
