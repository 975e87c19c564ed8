import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { fileURLToPath } from "node:url";
import { parse as parseDisposition } from "content-disposition";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { fileSize, quote } from "../../shared/wording.ts";
import type { AssetSource } from "./asset.ts";
import { findUnderRoots } from "./local-files.ts";

const REDIRECTS = 5;
/** Under the minute after which clients give up on a call. */
const DOWNLOAD_MS = 50_000;

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** What a file is wanted for, which decides its limit and the words of a refusal. */
export interface FileUse {
  argument: string;
  /** The local files that may be read, and what to call them. */
  names: RegExp;
  noun: string;
  wayOut: string;
  maxBytes(name: string): number;
}

const AS_MATERIAL: FileUse = {
  argument: "file",
  names: /\.(csv|tsv|txt|json|jsonl|ndjson|xls[xm]?|ods|png|jpe?g|gif|webp|avif|svg|ttf|otf|woff2?|pdf)$/i,
  noun: "a table, image, font or PDF",
  wayOut: "add_file with no arguments gives an upload link.",
  maxBytes: (name) => (/\.pdf$/i.test(name) ? LIMITS.openedBytes : LIMITS.assetBytes),
};

export interface FileSource {
  /** The folders that the user named. */
  roots: readonly string[];
  /** Reads the file at a path or a URL that a caller gave. */
  read(location: string, signal: AbortSignal, use?: FileUse): Promise<NamedBytes>;
}

export function assertFileSize(name: string, size: number, maxBytes: number = LIMITS.assetBytes): void {
  if (size <= maxBytes) return;
  const limit = `the limit is ${maxBytes / 2 ** 20} MiB`;
  throw new GalleyError("too_large", `${quote(name)} has ${fileSize(size)}; ${limit}. Split it or shrink it.`);
}

async function download(web: AssetSource, url: string, signal: AbortSignal, use: FileUse): Promise<NamedBytes> {
  const refusal = (reason: string): GalleyError =>
    invalid(`${use.argument}: the URL did not load: ${reason}. ${use.wayOut}`);
  const nameIn = (address: string): string => percentDecode(basename(new URL(address).pathname));
  for (let hop = 0, next = url; hop <= REDIRECTS; hop++) {
    if (!/^https?:/i.test(next) || !URL.canParse(next)) throw refusal("it is not a valid http or https URL");
    const name = [url, next].map(nameIn).find((candidate) => candidate.includes(".")) ?? nameIn(url);
    const asset = await web(next, signal, { maxBytes: use.maxBytes(name), timeoutMs: DOWNLOAD_MS });
    if ("failure" in asset) throw refusal(asset.failure);
    if ("body" in asset) {
      const given = asset.disposition && parseDisposition(asset.disposition).parameters.filename;
      return { name: basename(given || name) || "file", bytes: asset.body };
    }
    next = asset.redirect;
  }
  throw refusal("it redirects too often");
}

/** A path as people paste it: perhaps in quotes, from the home folder, or as a file: URL. */
export function asPath(location: string): string {
  const bare = location.trim().replace(/^(["'])(.*)\1$/, "$2");
  try {
    return fileURLToPath(bare);
  } catch {
    return bare.replace(/^~(?=[\\/])/, homedir);
  }
}

export function quoteRoots(roots: readonly string[]): string {
  return roots.map((root) => quote(root, 200)).join(", ");
}

async function readLocal(roots: readonly string[], location: string, use: FileUse): Promise<NamedBytes> {
  const { argument, wayOut } = use;
  if (roots.length === 0) {
    const cause = "this server reads no paths (only galley stdio --root DIR does)";
    throw new GalleyError("forbidden", `${argument}: ${cause}. Give a public URL; or ${wayOut}`);
  }
  const path = asPath(location);
  const spellings = new Set([path, path.normalize("NFC"), path.normalize("NFD")]);
  const file = (await Promise.all([...spellings].map((spelling) => findUnderRoots(roots, spelling)))).find(Boolean);
  if (!file || !use.names.test(file.path)) {
    const cause = `${quote(location, 200)} is not ${use.noun} under ${quoteRoots(roots)}`;
    throw new GalleyError("not_found", `${argument}: ${cause}. Check the path; or ${wayOut}`);
  }
  const name = basename(file.path);
  assertFileSize(name, file.size, use.maxBytes(name));
  const bytes = await readFile(file.path).catch(({ code }: NodeJS.ErrnoException) => {
    throw new GalleyError("forbidden", `${argument}: ${quote(name)} cannot be read (${code}). Check its permissions.`);
  });
  return { name, bytes };
}

export function createFileSource(roots: readonly string[], web: AssetSource): FileSource {
  return {
    roots,
    read: (location, signal, use = AS_MATERIAL) =>
      /^\s*(?!file:)[a-z]{2,}:\/\//i.test(location)
        ? download(web, location.trim(), signal, use)
        : readLocal(roots, location, use),
  };
}
