import { GalleyError } from "../../shared/errors.ts";
import type { Caller, Services } from "../documents/services.ts";
import { type AssetSource, DOCUMENT_ORIGIN } from "../fetch/asset.ts";
import { isAsset } from "./file-type.ts";
import { isFileId, readStoredFile } from "./files.ts";

/** The server's assets, and the workspace's images and fonts by their ids: `<img src="file_…">`. */
export function workspaceAssets(services: Services, caller: Caller): AssetSource {
  return async (url, signal) => {
    const id = url.startsWith(`${DOCUMENT_ORIGIN}/`) ? (new URL(url).pathname.split("/").at(-1) ?? "") : "";
    if (!isFileId(id)) return services.assets(url, signal);
    try {
      const { kind, bytes, contentType } = await readStoredFile(services, caller, id);
      // A document's script could otherwise read a table and send it away.
      return isAsset(kind) ? { body: bytes, contentType } : { failure: "that file is not an image or a font" };
    } catch (error) {
      if (error instanceof GalleyError) return { failure: "no file has that id; add_file gives one" };
      throw error;
    }
  };
}
