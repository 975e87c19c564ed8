import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";

export type SourceType = "html" | "markdown";

export function sourceTypeOf(path: string): SourceType {
  const extension = extname(path).toLowerCase();
  if ([".html", ".htm", ".xhtml"].includes(extension)) return "html";
  if ([".md", ".markdown", ".txt"].includes(extension)) return "markdown";
  throw new GalleyError("invalid_input", `${path}: give a file whose name ends in .html or .md.`);
}

export async function readSourceFile(path: string, type: SourceType): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new GalleyError("not_found", `${path}: there is no such file.`);
  if (file.size > LIMITS.messageBytes) {
    throw new GalleyError(
      "too_large",
      `${path}: the limit is ${LIMITS.sourceCharacters} characters. Split the document.`,
    );
  }
  const bytes = await readFile(path);
  // A <meta charset> in Markdown is an example, not a declaration.
  const declared = type === "markdown" ? "utf-8" : undefined;
  const encoding = sniffEncoding(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: declared });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new GalleyError("invalid_input", `${path}: the text is not valid ${encoding}. Save the file as UTF-8.`);
  }
}
