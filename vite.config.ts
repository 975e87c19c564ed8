import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { build, defineConfig, type HtmlTagDescriptor, type Plugin, type Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { toBase85 } from "./view/base85.ts";

const require = createRequire(import.meta.url);

/** The view's own code as one script, which also adds its CSS. */
async function bundleApp(): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    define: { GALLEY_VERSION: JSON.stringify(require("./package.json").version) },
    build: {
      write: false,
      modulePreload: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: { input: require.resolve("./view/main.tsx"), output: { format: "iife" } },
    },
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

function pdfjsModule(name: string): string {
  return readFileSync(require.resolve(`pdfjs-dist/legacy/build/${name}.min.mjs`), "utf8");
}

/** Carries modules as inert, gzipped text. PDF.js's stay as they are: rebundled, they block the first picture. */
function packModules(): Plugin {
  const pack = (name: string, source: string): HtmlTagDescriptor => ({
    tag: "script",
    attrs: { type: "application/gzip", "data-module": name },
    children: toBase85(gzipSync(source, { level: 9 })),
    injectTo: "body",
  });
  return {
    name: "pack-modules",
    transformIndexHtml: async () => [
      pack("app", await bundleApp()),
      pack("pdf.worker", pdfjsModule("pdf.worker")),
      pack("pdf", pdfjsModule("pdf")),
    ],
  };
}

export default defineConfig({
  root: "view",
  plugins: [packModules(), viteSingleFile()],
  build: { outDir: "../dist/view", emptyOutDir: true, modulePreload: false, reportCompressedSize: false },
});
