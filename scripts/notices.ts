// The licences of the code that the view's one HTML file carries, which has no room for comments.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** PDF.js is packed as it comes, so the bundler does not know of it, nor of the polyfills in its legacy build. */
function pdfjsNotices(): string {
  const read = (path: string): string => readFileSync(require.resolve(`pdfjs-dist/${path}`), "utf8");
  const { name, version, license } = JSON.parse(read("package.json"));
  const coreJs = /version:"([^"]+)",mode:[^,]+,copyright:"([^"]+)"/.exec(read("legacy/build/pdf.min.mjs"));
  if (!coreJs) throw new Error("PDF.js's legacy build no longer names its core-js");
  const mitTerms = /Permission is hereby granted.*/s.exec(readFileSync(require.resolve("../LICENSE"), "utf8"));
  return [
    `## ${name} - ${version} (${license})`,
    "Copyright Mozilla Foundation. Galley's build modifies its worker and its image decoders. The character maps, " +
      "fonts and decoders under `dist/pdfjs/` have their licences beside them.",
    read("LICENSE"),
    `## core-js - ${coreJs[1]} (MIT)`,
    coreJs[2],
    mitTerms?.[0],
  ].join("\n\n");
}

/** `bundled` is the list that Vite makes of the packages in the view's own script. */
export function viewNotices(bundled: string): string {
  return `${bundled.trimEnd()}\n\n${pdfjsNotices()}`;
}
