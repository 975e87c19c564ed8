import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, defineConfig, type HtmlTagDescriptor, type Plugin, type Rolldown } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { viewNotices } from "./scripts/notices.ts";
import { LIMITS } from "./shared/limits.ts";
import { toBase85 } from "./view/base85.ts";
import { patchDecoder, patchWorker } from "./view/pdf/patch-pdfjs.ts";

const require = createRequire(import.meta.url);

/** The view's own code as one script, which also adds its CSS, and the licences of the packages in it. */
async function bundleApp(): Promise<{ code: string; licences: string }> {
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    define: { GALLEY_VERSION: JSON.stringify(require("./package.json").version) },
    build: {
      write: false,
      license: true,
      modulePreload: false,
      chunkSizeWarningLimit: 1000,
      rolldownOptions: {
        input: require.resolve("./view/main.tsx"),
        output: { format: "iife" },
        // The SDK logs every message. The console would then hold passwords, and megabytes of pages.
        treeshake: { manualPureFunctions: ["console.debug"] },
      },
    },
  })) as Rolldown.RolldownOutput;
  const { source } = output.find(({ fileName }) => fileName.endsWith("license.md")) as Rolldown.OutputAsset;
  return { code: output[0].code, licences: String(source) };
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
  let app: Awaited<ReturnType<typeof bundleApp>>;
  return {
    name: "pack-modules",
    async buildStart() {
      app = await bundleApp();
      this.emitFile({ type: "asset", fileName: "NOTICES.md", source: viewNotices(app.licences) });
    },
    transformIndexHtml: () => [
      pack("app", app.code),
      pack("pdf.worker", patchWorker(pdfjsModule("pdf.worker"))),
      pack("pdf", pdfjsModule("pdf")),
    ],
  };
}

const VIEWER_FILES = [
  { kind: "cmap", folder: "cmaps", names: /\.bcmap$/, licences: /^LICENSE$/ },
  { kind: "font", folder: "standard_fonts", names: /^Foxit(Symbol|Dingbats)\./, licences: /^LICENSE_FOXIT$/ },
  { kind: "decoder", folder: "wasm", names: /_nowasm_fallback\.js$/, licences: /^LICENSE.*(JBIG2|OPENJPEG)$/ },
];

/** What `read_viewer_file` serves, gzipped so that each file fits one result. */
function copyViewerFiles(): void {
  const pdfjs = dirname(require.resolve("pdfjs-dist/package.json"));
  const target = join(dirname(require.resolve("./package.json")), "dist/pdfjs");
  rmSync(target, { recursive: true, force: true });
  for (const { kind, folder, names, licences } of VIEWER_FILES) {
    mkdirSync(join(target, kind), { recursive: true });
    for (const name of readdirSync(join(pdfjs, folder))) {
      const path = join(pdfjs, folder, name);
      if (licences.test(name)) cpSync(path, join(target, kind, name));
      if (!names.test(name)) continue;
      const content = kind === "decoder" ? patchDecoder(name, readFileSync(path, "utf8")) : readFileSync(path);
      const packed = gzipSync(content, { level: 9 });
      if (packed.length > LIMITS.chunkBytes) throw new Error(`${name} does not fit one result: ${packed.length} bytes`);
      writeFileSync(join(target, kind, `${name}.gz`), packed);
    }
  }
  cpSync(join(pdfjs, "LICENSE"), join(target, "LICENSE"));
}

export default defineConfig({
  root: "view",
  plugins: [packModules(), viteSingleFile(), { name: "copy-viewer-files", writeBundle: copyViewerFiles }],
  build: { outDir: "../dist/view", emptyOutDir: true, modulePreload: false, reportCompressedSize: false },
});
