import type { ViewerFile } from "../../shared/tools/resources.ts";
import { fromBase64 } from "../base64.ts";
import { callServer } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { patiently } from "../host/patiently.ts";
import { gunzip } from "../packed.ts";

/** Kept, so that a new revision does not fetch them again. */
const fetched = new Map<string, string>();

export async function readViewerFile(host: Host, file: ViewerFile): Promise<Response> {
  const bytes = fetched.get(file.name) ?? (await patiently(() => callServer(host, "read_viewer_file", file))).bytes;
  fetched.set(file.name, bytes);
  return gunzip(fromBase64(bytes));
}
