// Where under the roots a PDF may be written.
import { lstat, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import { asPath, quoteRoots } from "./file-source.ts";
import { isShownUnder, rootsFor } from "./local-files.ts";

/** With every link resolved, though its end need not exist yet. Fails for a link that leads nowhere. */
async function realPathToBe(path: string): Promise<string> {
  const exists = await lstat(path).catch(() => undefined);
  return exists || path === dirname(path) ? realpath(path) : join(await realPathToBe(dirname(path)), basename(path));
}

async function targetUnder(root: string, start: string, wanted: string, filename: string): Promise<string | undefined> {
  const place = resolve(start, wanted);
  const isFolder = /[\\/]$/.test(wanted) || (await stat(place).catch(() => undefined))?.isDirectory();
  const path = await realPathToBe(isFolder ? join(place, filename) : place);
  return (await isShownUnder(root, path)) ? path : undefined;
}

/** A relative path starts at the first root. In a folder, the file is called `filename`. */
export async function findTarget(roots: readonly string[], location: string, filename: string): Promise<string> {
  const wanted = asPath(location);
  const [start = ""] = roots;
  for (const root of rootsFor(roots, wanted)) {
    const path = await targetUnder(root, start, wanted, filename).catch(() => undefined);
    if (path && /\.pdf$/i.test(path)) return path;
    if (path) throw invalid(`path: end a file's name in ".pdf", or a new folder's in "/".`);
  }
  const cause = `${quote(location, 200)} is hidden or is not under ${quoteRoots(roots)}`;
  throw new GalleyError("forbidden", `path: ${cause}. Name a place there.`);
}
