import { type AssetSource, DOCUMENT_ORIGIN } from "./asset.ts";
import { localFiles } from "./local-files.ts";

export function isFetchingOn(): boolean {
  return process.env.GALLEY_FETCH?.toLowerCase() !== "off";
}

export function createAssetSource({ roots, web }: { roots: readonly string[]; web: boolean }): AssetSource {
  const local = localFiles(roots);
  let remote: Promise<AssetSource> | undefined;
  return async (url, signal, download) => {
    if (url.startsWith(`${DOCUMENT_ORIGIN}/`)) return local(url, signal);
    if (!web) return { failure: "fetching is turned off (GALLEY_FETCH=off)" };
    // The HTTP client is slow to load and most documents need none.
    remote ??= import("./public-web.ts").then(({ publicWeb }) => publicWeb());
    return (await remote)(url, signal, download);
  };
}
