import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { defineConfig, type HtmlTagDescriptor, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { toBase85 } from "./view/base85.ts";

const require = createRequire(import.meta.url);

/** Carries PDF.js's own modules as inert, gzipped text. Rebundled, they double the size and block the first picture. */
function packPdfjs(): Plugin {
  const pack = (name: string): HtmlTagDescriptor => {
    const source = readFileSync(require.resolve(`pdfjs-dist/legacy/build/${name}.min.mjs`));
    return {
      tag: "script",
      attrs: { type: "application/gzip", "data-module": name },
      children: toBase85(gzipSync(source, { level: 9 })),
      injectTo: "body",
    };
  };
  return { name: "pack-pdfjs", transformIndexHtml: () => ["pdf.worker", "pdf"].map(pack) };
}

export default defineConfig({
  root: "view",
  plugins: [packPdfjs(), viteSingleFile()],
  define: { GALLEY_VERSION: JSON.stringify(require("./package.json").version) },
  build: { outDir: "../dist/view", emptyOutDir: true, modulePreload: false, reportCompressedSize: false },
});
