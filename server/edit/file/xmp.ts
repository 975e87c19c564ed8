// Edits XMP as text, so that everything else in it stays as it was.
import { type PDFDocument, PDFStream } from "@cantoo/pdf-lib";
import { at, decoded, put } from "./objects.ts";

export function readXmp({ catalog }: PDFDocument): string {
  const stream = at(catalog, "Metadata");
  if (!(stream instanceof PDFStream)) return "";
  try {
    const bytes = decoded(stream);
    if (bytes[0] === 0 || bytes[0] === 0xfe) return new TextDecoder("utf-16be").decode(bytes);
    return new TextDecoder(bytes[1] === 0 || bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  } catch {
    // No reader can read it either.
    return "";
  }
}

export function writeXmp({ catalog, context }: PDFDocument, xmp: string): void {
  const stream = context.stream(Buffer.from(xmp), { Type: "Metadata", Subtype: "XML" });
  put(catalog, { Metadata: context.register(stream) });
}

/** Removes properties, written as elements or attributes under any prefix. `names` is a pattern. */
export function withoutProperties(xmp: string, namespace: RegExp, names = "[\\w.-]+"): string {
  const prefixes = [...xmp.matchAll(/xmlns:([\w-]+)\s*=\s*["']([^"']*)["']/g)]
    .filter(([, , address = ""]) => namespace.test(address))
    .map(([, prefix]) => prefix);
  if (prefixes.length === 0) return xmp;
  const property = `(?:${[...new Set(prefixes)].join("|")}):(?:${names})`;
  return xmp
    .replace(new RegExp(`<(${property})(?:\\s[^<>]*?)?(?:/>|>[^]*?</\\1\\s*>)`, "g"), "")
    .replace(new RegExp(`\\s${property}\\s*=\\s*(?:"[^"]*"|'[^']*')`, "g"), "");
}
