import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { LIMITS } from "../../shared/limits.ts";
import { type Asset, type AssetSource, tooLarge } from "./asset.ts";

const ASSET_TYPE = /^(image\/|font\/|text\/css|text\/javascript)/;

async function readUnder(root: string, urlPath: string): Promise<Asset | undefined> {
  const realRoot = await realpath(root);
  const path = await realpath(join(realRoot, decodeURIComponent(urlPath)));
  const inside = relative(realRoot, path);
  // A leading dot marks both a hidden file and a step out of the root.
  if (isAbsolute(inside) || inside.split(sep).some((part) => part.startsWith("."))) return undefined;
  const contentType = getMimeType(path.toLowerCase()) ?? "";
  const file = await stat(path);
  if (!ASSET_TYPE.test(contentType) || !file.isFile()) return undefined;
  return file.size > LIMITS.assetBytes ? tooLarge(LIMITS.assetBytes) : { body: await readFile(path), contentType };
}

/** Answers a document's relative URLs with images, fonts, stylesheets and scripts from the folders the user named. */
export function localFiles(roots: readonly string[]): AssetSource {
  return async (url) => {
    if (roots.length === 0) return { failure: "a relative URL has no folder to load from" };
    for (const root of roots) {
      const asset = await readUnder(root, new URL(url).pathname).catch(() => undefined);
      if (asset) return asset;
    }
    return { failure: "no image, font, stylesheet or script has that name in the document's folder" };
  };
}
