// The ways in which a caller can name a file that is to be opened or put into a PDF.
import { invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { assertWholeWorkspace, findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import type { FileUse, NamedBytes } from "../fetch/file-source.ts";
import { isFileId, readReference } from "../files/files.ts";
import { readUpload } from "./uploads.ts";

/** A PDF is known by its content, so its name may be anything. */
export function asPdf(argument: string): FileUse {
  return {
    argument,
    names: /./,
    noun: "a file",
    wayOut: "display_pdf with no arguments lets the person choose or upload a PDF.",
    maxBytes: () => LIMITS.openedBytes,
  };
}

export function isDocumentId(text: string): boolean {
  return /^doc_[0-9a-f]+$/.test(text);
}

async function readDataUrl(url: string): Promise<NamedBytes> {
  const response = await fetch(url).catch(() => {
    throw invalid("file: the data: URL is not well formed. Write it like data:image/png;base64,…");
  });
  return { name: "data", bytes: new Uint8Array(await response.arrayBuffer()) };
}

/** Takes a path, a public URL, a data: URL, a file's or an upload's id, or a document's id for its latest PDF. */
export async function readFileForEdit(services: Services, caller: Caller, reference: string): Promise<NamedBytes> {
  if (/^data:/i.test(reference)) return readDataUrl(reference);
  if (isDocumentId(reference)) {
    const { key, revision } = await findRevision(services, caller, { document_id: reference }, "file");
    return { name: revision.filename, bytes: await services.store.blobs.read(key, revision.pdf) };
  }
  assertWholeWorkspace(caller, "Give the file as a data: URL.");
  const uploaded = isFileId(reference) && (await readUpload(services, caller, reference));
  if (uploaded) return { name: "upload", bytes: uploaded };
  const use = { ...asPdf("file"), wayOut: "add_file with no arguments gives an upload link." };
  const { name, bytes } = await readReference(services, caller, reference, use);
  return { name, bytes };
}
