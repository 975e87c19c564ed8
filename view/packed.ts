import { fromBase85 } from "./base85.ts";

/** Runs a module that the build carried in the file, gzipped. */
export async function runPacked(name: string): Promise<void> {
  const packed = document.querySelector(`script[data-module="${name}"]`);
  if (!packed?.textContent) throw new Error(`The build left out ${name}`);
  const source = await gunzip(fromBase85(packed.textContent)).text();
  packed.remove();
  await runModule(name, source);
}

export function gunzip(bytes: Uint8Array<ArrayBuffer>): Response {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** An inline module is the only way to run code that the default policy allows. It has no load event, so we add one. */
export async function runModule(name: string, source: string): Promise<void> {
  const script = document.createElement("script");
  const started = `started:${name}`;
  script.type = "module";
  script.textContent = `${source}\n;globalThis.dispatchEvent(new globalThis.Event("${started}"));`;
  await new Promise((resolve) => {
    addEventListener(started, resolve, { once: true });
    document.head.append(script);
  });
  script.remove();
}
