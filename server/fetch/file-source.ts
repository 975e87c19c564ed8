import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { fileURLToPath } from "node:url";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { fileSize, quote } from "../../shared/wording.ts";
import type { AssetSource } from "./asset.ts";
import { findUnderRoots } from "./local-files.ts";

const REDIRECTS = 5;
const READABLE_NAME = /\.(csv|tsv|txt|json|jsonl|ndjson|xls[xm]?|ods|png|jpe?g|gif|webp|avif|svg|ttf|otf|woff2?)$/i;
const UPLOAD_INSTEAD = "add_file with no arguments gives an upload link.";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Reads the file at a path or a URL that a caller gave. */
export type FileSource = (location: string, signal: AbortSignal) => Promise<NamedBytes>;

export function assertFileSize(name: string, size: number): void {
  if (size <= LIMITS.assetBytes) return;
  const limit = `the limit is ${LIMITS.assetBytes / 2 ** 20} MiB`;
  throw new GalleyError("too_large", `${quote(name)} has ${fileSize(size)}; ${limit}. Split it or shrink it.`);
}

async function download(web: AssetSource, url: string, signal: AbortSignal): Promise<NamedBytes> {
  const refusal = (reason: string): GalleyError =>
    new GalleyError("invalid_input", `file: the URL did not load: ${reason}. ${UPLOAD_INSTEAD}`);
  for (let hop = 0, next = url; hop <= REDIRECTS; hop++) {
    if (!/^https?:/i.test(next) || !URL.canParse(next)) throw refusal("it is not a valid http or https URL");
    const asset = await web(next, signal);
    if ("failure" in asset) throw refusal(asset.failure);
    if ("body" in asset) return { name: percentDecode(basename(new URL(url).pathname)) || "file", bytes: asset.body };
    next = asset.redirect;
  }
  throw refusal("it redirects too often");
}

function asPath(location: string): string {
  try {
    return fileURLToPath(location);
  } catch {
    return location;
  }
}

async function readLocal(roots: readonly string[], location: string): Promise<NamedBytes> {
  if (roots.length === 0) {
    const cause = "this server reads no paths (only galley stdio --root DIR does)";
    throw new GalleyError("forbidden", `file: ${cause}. Give a public URL; or ${UPLOAD_INSTEAD}`);
  }
  const file = await findUnderRoots(roots, asPath(location));
  if (!file || !READABLE_NAME.test(file.path)) {
    const folders = roots.map((root) => quote(root, 200)).join(", ");
    const cause = `${quote(location, 200)} is not a table, image or font under ${folders}`;
    throw new GalleyError("not_found", `file: ${cause}. Check the path; or ${UPLOAD_INSTEAD}`);
  }
  const name = basename(file.path);
  assertFileSize(name, file.size);
  const bytes = await readFile(file.path).catch((error: NodeJS.ErrnoException) => {
    throw new GalleyError("forbidden", `file: ${quote(name)} cannot be read (${error.code}). Check its permissions.`);
  });
  return { name, bytes };
}

export function createFileSource(roots: readonly string[], web: AssetSource): FileSource {
  return (location, signal) =>
    /^(?!file:)[a-z]{2,}:\/\//i.test(location) ? download(web, location, signal) : readLocal(roots, location);
}
