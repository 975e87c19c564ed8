import { stat } from "node:fs/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { DEFAULT_WORKSPACE } from "../documents/services.ts";
import { log } from "../log.ts";
import { createMcpServer } from "../mcp/server.ts";
import { closeOnSignals, startGalley } from "./wiring.ts";

/** Loading the browser's driver blocks for a moment, so it waits until the client has its tool list. */
const WARM_AFTER_MS = 100;
/** A longer message ends the connection, so there is room to read an oversized call and refuse it by name. */
const MAX_BUFFER_BYTES = 8 * LIMITS.messageBytes;

export async function stdio({ root: roots = [] }: { root?: string[] }): Promise<void> {
  for (const root of roots) {
    const folder = await stat(root).catch(() => undefined);
    if (!folder?.isDirectory()) throw new GalleyError("invalid_input", `--root: ${root} is not a folder.`);
  }
  const galley = await startGalley({ roots, overStdio: true });
  const exit = closeOnSignals(galley);
  process.stdin.once("end", exit).once("close", exit);
  serveStdio(() => createMcpServer(galley.services, { workspace: DEFAULT_WORKSPACE }), {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_BUFFER_BYTES }),
    onerror: (error) => log.warn({ err: error }, "A message could not be handled"),
  });
  setTimeout(galley.warm, WARM_AFTER_MS);
}
