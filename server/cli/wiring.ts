// The one place where Galley's parts are put together.
import { setFlagsFromString } from "node:v8";
import { Links } from "../documents/links.ts";
import type { Services } from "../documents/services.ts";
import { createAssetSource, isFetchingOn } from "../fetch/asset-source.ts";
import { createFileSource } from "../fetch/file-source.ts";
import type { Listener, ListenOptions } from "../http/listen.ts";
import { setLogLevel } from "../ops/settings.ts";
import type { Stoppable } from "../ops/shutdown.ts";
import { Printer } from "../print/printer.ts";
import { Allowances, readLimits } from "../tenancy/allowances.ts";
import { Workers } from "../workers/workers.ts";
import { openStore } from "./open-store.ts";

export { closeOnSignals } from "../ops/shutdown.ts";

export interface Galley extends Stoppable {
  services: Services;
  /** Starts listening, if that has not happened yet. */
  listen(): Promise<Listener>;
  /** Starts the browser and a worker ahead of the first call, which reports it if they fail. */
  warm(): void;
}

export interface GalleyOptions {
  roots: string[];
  /** Absent where no MCP client connects over HTTP. */
  serveAt?: Omit<ListenOptions, "withMcp">;
  overStdio?: boolean;
}

export async function startGalley({ roots, serveAt, overStdio }: GalleyOptions): Promise<Galley> {
  // With memory to spare, V8 lets the heap grow to four times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  setLogLevel(serveAt ? "info" : "warn");
  const limits = readLimits(process.env, { hasSignIn: serveAt?.signIn !== undefined });
  const store = await openStore();
  const workers = new Workers();
  const printer = new Printer(workers);

  let listener: Promise<Listener> | undefined;
  const listen = (): Promise<Listener> => {
    const options = serveAt ? { ...serveAt, withMcp: true } : { host: "127.0.0.1", port: 0, withMcp: false };
    listener ??= import("../http/listen.ts").then((http) => http.listen(services, options));
    return listener;
  };
  const listening = async (): Promise<Listener | undefined> => listener?.catch(() => undefined);
  const origin = async (): Promise<string> => (await listen()).origin;
  const assets = createAssetSource({ roots, web: isFetchingOn() });
  const services: Services = {
    store,
    workers,
    printer,
    assets,
    files: createFileSource(roots, assets),
    links: new Links(store, await store.secret("links"), { origin, asFiles: !serveAt }),
    allowances: new Allowances(store.tenancy.usage, limits),
  };

  return {
    services,
    listen,
    warm: () => {
      workers.warm();
      printer.warm().catch(() => undefined);
    },
    stopAccepting: serveAt || overStdio ? async () => (await listening())?.stopAccepting() : undefined,
    close: async () => {
      (await listening())?.close();
      await Promise.all([printer.close(), workers.close()]);
      await store.close();
    },
  };
}
