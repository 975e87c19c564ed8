import { invalid } from "../../shared/errors.ts";
import { sampleViewUrl } from "./sample.ts";
import { listenOptions, type ServeFlags } from "./serve-options.ts";
import { closeOnSignals, startGalley } from "./wiring.ts";

export async function serve(flags: ServeFlags & { sample?: boolean }): Promise<void> {
  const serveAt = listenOptions(flags);
  const galley = await startGalley({ roots: [], serveAt });
  closeOnSignals(galley);
  const { origin, address } = await galley.listen().catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    if (error.code === "EADDRNOTAVAIL" || error.syscall === "getaddrinfo") {
      throw invalid(`--host: ${serveAt.host} is not an address of this machine. 0.0.0.0 stands for all of them.`);
    }
    const problem = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw invalid(`--port: ${serveAt.port} ${problem}. Give another, or 0 for any free port.`);
  });
  console.log(`Galley's MCP endpoint: ${origin}/mcp${origin === address ? "" : ` (served from ${address}/mcp)`}`);
  galley.warm();
  if (serveAt.signIn && !serveAt.signIn.issuer && (await galley.services.store.access.keys()).length === 0) {
    console.log("Signing in takes a key, and there is none yet. Make one with: galley keys create NAME");
  }
  if (flags.sample) console.log(`Adjust a sample document in your browser: ${await sampleViewUrl(galley.services)}`);
}
