import { stat } from "node:fs/promises";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { DEFAULT_WORKSPACE } from "../documents/services.ts";
import { log } from "../log.ts";
import { createMcpServer } from "../mcp/server.ts";
import { isDraining } from "../ops/drain.ts";
import { closeOnSignals } from "../ops/shutdown.ts";
import { fail } from "./fail.ts";
import type { Galley } from "./wiring.ts";

/** Loading the store and the browser's driver blocks for a moment, so it waits until the client has its tool list. */
const START_AFTER_MS = 100;
/** A longer message ends the connection, so there is room to read an oversized call and refuse it by name. */
const MAX_BUFFER_BYTES = 8 * LIMITS.messageBytes;

export async function stdio({ root: roots = [] }: { root?: string[] }): Promise<void> {
  for (const root of roots) {
    const folder = await stat(root).catch(() => undefined);
    if (!folder?.isDirectory()) throw new GalleyError("invalid_input", `--root: ${root} is not a folder.`);
  }
  let starting: Promise<Galley> | undefined;
  const galley = (): Promise<Galley> => {
    starting ??= import("./wiring.ts").then(({ startGalley }) => startGalley({ roots, overStdio: true })).catch(fail);
    return starting;
  };
  const exit = closeOnSignals({
    stopAccepting: async () => (await starting)?.stopAccepting?.(),
    close: async () => (await starting)?.close(),
  });
  // Calls that came with the end of the input get under way first.
  const onEnd = (): void => void galley().then(() => setImmediate(exit));
  process.stdin.once("end", onEnd).once("close", onEnd);
  serveStdio(() => createMcpServer(async () => (await galley()).services, { workspace: DEFAULT_WORKSPACE }), {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_BUFFER_BYTES }),
    onerror: (error) => log.warn({ err: error }, "A message could not be handled"),
  });
  setTimeout(() => void galley().then(({ warm }) => isDraining() || warm()), START_AFTER_MS);
}
