import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { LIMITS } from "../../shared/limits.ts";
import { type AssetSource, tooLarge } from "./asset.ts";

const ASSET_TYPE = /^(image\/|font\/|text\/css|text\/javascript)/;

export interface LocalFile {
  /** With every link resolved. */
  path: string;
  size: number;
}

/** Whether a path with no links in it is the root, or lies in it and is not hidden. */
export async function isShownUnder(root: string, realPath: string): Promise<boolean> {
  const inside = relative(await realpath(root), realPath);
  // A leading dot marks both a hidden file and a step out of the root.
  return !isAbsolute(inside) && !inside.split(sep).some((part) => part.startsWith("."));
}

/** The roots that a path may be tried against. On Windows, merely looking at a share would connect to its host. */
export function rootsFor(roots: readonly string[], path: string): readonly string[] {
  return /^[\\/]{2}/.test(path) ? roots.filter((root) => path.startsWith(resolve(root) + sep)) : roots;
}

async function fileUnder(root: string, candidate: string): Promise<LocalFile | undefined> {
  const path = await realpath(candidate);
  if (!(await isShownUnder(root, path))) return undefined;
  const file = await stat(path);
  return file.isFile() ? { path, size: file.size } : undefined;
}

/** The file that a path names, from a root or absolutely, if it lies under a root and is not hidden. */
export async function findUnderRoots(roots: readonly string[], path: string): Promise<LocalFile | undefined> {
  for (const root of rootsFor(roots, path)) {
    const file = await fileUnder(root, resolve(root, path)).catch(() => undefined);
    if (file) return file;
  }
  return undefined;
}

/** Answers a document's relative URLs with images, fonts, stylesheets and scripts from the folders the user named. */
export function localFiles(roots: readonly string[]): AssetSource {
  const find = async (url: string): Promise<LocalFile | undefined> => {
    const path = decodeURIComponent(new URL(url).pathname);
    // "logo.png" and "/home/me/logo.png" arrive alike, as a path from the document's origin.
    return (await findUnderRoots(roots, join(".", path))) ?? findUnderRoots(roots, path);
  };
  const missing = { failure: "no image, font, stylesheet or script has that name in the document's folder" };
  return async (url) => {
    if (roots.length === 0) return { failure: "a relative URL has no folder to load from" };
    const file = await find(url).catch(() => undefined);
    const contentType = getMimeType(file?.path.toLowerCase() ?? "") ?? "";
    if (!file || !ASSET_TYPE.test(contentType)) return missing;
    if (file.size > LIMITS.assetBytes) return tooLarge(LIMITS.assetBytes);
    return readFile(file.path).then(
      (body) => ({ body, contentType }),
      () => missing,
    );
  };
}
