import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { TextDecoder } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";

function sourceTypeOf(path: string): "html" | "markdown" {
  const extension = extname(path).toLowerCase();
  if ([".html", ".htm", ".xhtml"].includes(extension)) return "html";
  if ([".md", ".markdown", ".txt"].includes(extension)) return "markdown";
  throw new GalleyError("invalid_input", `${path}: give a file whose name ends in .html or .md.`);
}

async function readText(path: string, isHtml: boolean): Promise<string> {
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile()) throw new GalleyError("not_found", `${path}: there is no such file.`);
  if (file.size > LIMITS.messageBytes) {
    throw new GalleyError(
      "too_large",
      `${path}: the limit is ${LIMITS.sourceCharacters} characters. Split the document.`,
    );
  }
  const bytes = await readFile(path);
  // A <meta charset> outside HTML is an example, not a declaration.
  const declared = isHtml ? undefined : "utf-8";
  const encoding = sniffEncoding(bytes, { defaultEncoding: "utf-8", transportLayerEncodingLabel: declared });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new GalleyError("invalid_input", `${path}: the text is not valid ${encoding}. Save the file as UTF-8.`);
  }
}

export async function readSource(path: string): Promise<{ html: string } | { markdown: string }> {
  return sourceTypeOf(path) === "html"
    ? { html: await readText(path, true) }
    : { markdown: await readText(path, false) };
}

export async function readDataFile(path: string): Promise<unknown> {
  const text = await readText(path, false);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new GalleyError("invalid_input", `${path}: it is not valid JSON (${(error as Error).message}).`);
  }
}
