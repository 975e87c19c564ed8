// Runs at build time. These are all the changes made to PDF.js; the build fails if one no longer applies.

function replaceOnce(source: string, pattern: RegExp, replacement: string): string {
  if (source.match(new RegExp(pattern, "g"))?.length !== 1) throw new Error(`PDF.js no longer has one ${pattern}`);
  return source.replace(pattern, replacement);
}

/** The worker calls the hooks that `load-pdfjs.ts` sets. */
export function patchWorker(source: string): string {
  const patches: [RegExp, string][] = [
    // The default policy blocks import().
    [/\bimport\([^`]*`[^`]*\$\{this\._noWasmFilename\}`\)/, "globalThis.pdfjsHooks.decoder(this._noWasmFilename)"],
    // A warning is the only sign that part of a page was left out.
    [/console\.warn\(`Warning: \$\{(\w+)\}`\)/, "globalThis.pdfjsHooks.warn(String($1))"],
    // To find a page PDF.js reads each page before it, which in a flat tree can be the whole file.
    // Where a node counts as many pages as it has kids, the kid's place is the page's.
    [
      /(?<=throw new FormatError\("Page dictionary kids object is not an array\."\)\})(?=for\(let e=h\.length-1;e>=0;e--\)\{const n=h\[e\];t\.push\(n\);a===this\.toplevelPagesDict&&n instanceof Ref&&!o\.has\(n\))/,
      "if(c===h.length){h.forEach((kid,at)=>kid instanceof Ref&&!i.has(kid)&&i.put(kid,l+at));t.push(h[e-l]);l=e;continue}",
    ],
  ];
  return patches.reduce((patched, [pattern, replacement]) => replaceOnce(patched, pattern, replacement), source);
}

/** An inline module's exports cannot be reached. */
export function patchDecoder(name: string, source: string): string {
  return replaceOnce(source, /export default /, `globalThis.pdfjsHooks.decoders[${JSON.stringify(name)}]=`);
}
