import type { Host } from "../host/host.ts";
import { runModule, runPacked } from "../packed.ts";
import { readViewerFile } from "./viewer-files.ts";

export type Pdfjs = typeof import("pdfjs-dist");

/** Each is told of every warning from PDF.js. */
export const warningListeners = new Set<(warning: string) => void>();

export function warn(warning: string): void {
  for (const listener of warningListeners) listener(warning);
}

let loading: Promise<Pdfjs> | undefined;

/** Unpacks and starts PDF.js on first use. With its worker module present as a global, it starts no worker. */
export function loadPdfjs(host: Host): Promise<Pdfjs> {
  loading ??= start(host);
  return loading;
}

async function start(host: Host): Promise<Pdfjs> {
  const decoders: Record<string, unknown> = {};
  // `patch-pdfjs.ts` makes PDF.js call these.
  const pdfjsHooks = {
    decoders,
    async decoder(name: string): Promise<{ default: unknown }> {
      if (!decoders[name]) await runModule(name, await (await readViewerFile(host, { kind: "decoder", name })).text());
      return { default: decoders[name] };
    },
    warn,
  };
  Object.assign(globalThis, { pdfjsHooks });
  await afterNextPaint();
  await Promise.all([runPacked("pdf.worker"), runPacked("pdf")]);
  return (globalThis as unknown as { pdfjsLib: Pdfjs }).pdfjsLib;
}

function afterNextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
