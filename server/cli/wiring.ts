// The one place where Galley's parts are put together.
import { setFlagsFromString } from "node:v8";
import { Links } from "../documents/links.ts";
import type { Services } from "../documents/services.ts";
import { createAssetSource } from "../fetch/asset-source.ts";
import { createFileSource } from "../fetch/file-source.ts";
import type { Listener, ListenOptions } from "../http/listen.ts";
import { Printer } from "../print/printer.ts";
import { Workers } from "../workers/workers.ts";
import { openStore } from "./open-store.ts";

export interface Galley {
  services: Services;
  /** Starts listening, if that has not happened yet. */
  listen(): Promise<Listener>;
  /** Starts the browser and a worker ahead of the first call, which reports it if they fail. */
  warm(): void;
  close(): Promise<void>;
}

export interface GalleyOptions {
  roots: string[];
  /** Absent where no MCP client connects over HTTP. */
  serveAt?: Omit<ListenOptions, "withMcp">;
}

export async function startGalley({ roots, serveAt }: GalleyOptions): Promise<Galley> {
  // With memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  const store = await openStore();
  const workers = new Workers();
  const printer = new Printer(workers);

  let listener: Promise<Listener> | undefined;
  const listen = (): Promise<Listener> => {
    const options = serveAt ? { ...serveAt, withMcp: true } : { host: "127.0.0.1", port: 0, withMcp: false };
    listener ??= import("../http/listen.ts").then((http) => http.listen(services, options));
    return listener;
  };
  const origin = async (): Promise<string> => (await listen()).origin;
  const assets = createAssetSource({ roots, web: process.env.GALLEY_FETCH?.toLowerCase() !== "off" });
  const services: Services = {
    store,
    workers,
    printer,
    assets,
    files: createFileSource(roots, assets),
    links: new Links(store, await store.secret("links"), { origin, asFiles: !serveAt }),
  };

  return {
    services,
    listen,
    warm: () => {
      workers.warm();
      printer.warm().catch(() => undefined);
    },
    close: async () => {
      (await listener?.catch(() => undefined))?.close();
      await Promise.all([printer.close(), workers.close()]);
      await store.close();
    },
  };
}

export function closeOnSignals(galley: Galley): () => void {
  let isClosing = false;
  const exit = (): void => {
    if (!isClosing) void galley.close().finally(() => process.exit());
    isClosing = true;
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, exit);
  return exit;
}
