import { fromBase85 } from "../base85.ts";

export type Pdfjs = typeof import("pdfjs-dist");

let loading: Promise<Pdfjs> | undefined;

/** Unpacks and starts PDF.js on first use. With its worker module present as a global, it starts no worker. */
export function loadPdfjs(): Promise<Pdfjs> {
  loading ??= afterNextPaint()
    .then(() => Promise.all([runPacked("pdf.worker"), runPacked("pdf")]))
    .then(() => (globalThis as unknown as { pdfjsLib: Pdfjs }).pdfjsLib);
  return loading;
}

function afterNextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** An inline module is the only way to run code that the default policy allows. It has no load event, so we add one. */
async function runPacked(name: string): Promise<void> {
  const packed = document.querySelector(`script[data-module="${name}"]`);
  if (!packed?.textContent) throw new Error(`The build left out ${name}`);
  const unpacked = new Blob([fromBase85(packed.textContent)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(unpacked).text();
  packed.remove();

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
