import { GalleyError } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import { headerOffset } from "../pdf/source.ts";

export type FileKind = "table" | "image" | "font" | "pdf";

const PDF = "application/pdf";

/** The table reader tells CSV, XLSX and JSON apart by their content. */
const TABLE = "application/octet-stream";
const TABLE_NAME = /\.(csv|tsv|txt|json|jsonl|ndjson|xlsx|xlsm)$/i;
const PRINTABLE = /^(image\/(a?png|jpeg|gif|webp|avif)|font\/.*)$/;

/** What a document may load by its id. */
export function isAsset(kind: FileKind): boolean {
  return kind === "image" || kind === "font";
}

export function kindOf(contentType: string): FileKind {
  if (contentType === PDF) return "pdf";
  if (contentType === TABLE) return "table";
  return contentType.startsWith("font/") ? "font" : "image";
}

/** Refuses what Galley has no use for. */
export async function contentTypeOf({ name, bytes }: NamedBytes): Promise<string> {
  const refusal = (cause: string): GalleyError => new GalleyError("invalid_input", `${quote(name)} ${cause}.`);
  if (bytes.length === 0) throw refusal("is empty");
  const start = new TextDecoder().decode(bytes.subarray(0, 4096)).trimStart();
  if (/^<(!doctype html|html)/i.test(start))
    throw refusal("is a web page. Give the file itself, or a direct link to it");
  if (TABLE_NAME.test(name)) return TABLE;
  if (start.startsWith("<") && start.includes("<svg")) return "image/svg+xml";
  const found = await (await import("file-type")).fileTypeFromBuffer(bytes);
  if (found ? found.mime === PDF : headerOffset(bytes) >= 0) return PDF;
  if (found && PRINTABLE.test(found.mime)) return found.mime;
  // Exports behind a URL often have no extension.
  if (found ? found.ext === "xlsx" : !/\.(png|jpe?g|gif|webp|avif|svg|ttf|otf|woff2?|pdf)$/i.test(name)) return TABLE;
  throw refusal(
    "is not a PDF, a table (CSV, XLSX, JSON), an image (PNG, JPEG, SVG, WebP, GIF, AVIF) or a font. Save it as one",
  );
}
