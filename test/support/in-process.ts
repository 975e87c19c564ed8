import { rmSync } from "node:fs";
import { Links } from "../../server/documents/links.ts";
import type { Services } from "../../server/documents/services.ts";
import type { AssetSource } from "../../server/fetch/asset.ts";
import { Printer, type PrinterLimits } from "../../server/print/printer.ts";
import { Workers } from "../../server/workers/workers.ts";
import { temporaryFolder } from "./galley.ts";
import { openTestStore } from "./stores.ts";

export { LOCAL_CALLER as CALLER } from "../../server/cli/local-caller.ts";

/** The real parts in this process, for what no setting can change: the asset source and the printer's limits. */
export async function startServices(assets: AssetSource, limits: Partial<PrinterLimits> = {}) {
  const folder = temporaryFolder();
  const store = await openTestStore(folder);
  const workers = new Workers();
  const printer = new Printer(workers, limits);
  const links = new Links(store, "secret", { origin: async () => "http://localhost", asFiles: true });
  return {
    services: { store, workers, printer, links, assets } as Services,
    async close() {
      await Promise.all([printer.close(), workers.close(), store.close()]);
      rmSync(folder, { recursive: true });
    },
  };
}
