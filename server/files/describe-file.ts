// What the model is told of a file, in place of its bytes.
import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type { AddedFile, addFileInput, TablePreview } from "../../shared/tools/files.ts";
import { linkTerms } from "../documents/links.ts";
import type { Caller, Services } from "../documents/services.ts";
import { addFile, type FileReference, reserveFile, type StoredFile } from "./files.ts";

type FileArguments = z.infer<typeof addFileInput>;

export function referenceOf({ file, attachment }: FileArguments): FileReference | undefined {
  if (file && attachment) throw new GalleyError("invalid_input", "Give file or attachment, not both.");
  return file ?? attachment;
}

export async function offerUpload(services: Services, caller: Caller): Promise<AddedFile> {
  const { key, expiry } = await reserveFile(services, caller);
  return {
    file_id: key.id,
    upload_url: await services.links.httpUrl("upload", key, linkTerms(caller, expiry)),
    expires_at: expiry.toISOString(),
    notes: [`Give the person the upload link. Once they have sent the file, call add_file with file "${key.id}".`],
  };
}

function usage({ id, kind }: StoredFile): string {
  if (kind === "table") return `Pass "${id}" as render_batch's file.`;
  if (kind === "pdf") return `Pass "${id}" as display_pdf's document_id, or as a file in edit_pdf.`;
  return `Use the id as a URL: ${kind === "image" ? `<img src="${id}">, or a logo field` : `src: url(${id})`}.`;
}

/** A table in another encoding is still of use, since render_batch can be told which. */
async function previewOf(
  { workers }: Services,
  { bytes }: StoredFile,
): Promise<Partial<TablePreview> & { notes: string[] }> {
  try {
    return await workers.run("previewTable", bytes);
  } catch (error) {
    if (!(error instanceof GalleyError) || !error.message.startsWith("encoding:")) throw error;
    return { notes: [`There is no preview. In render_batch, ${error.message}`] };
  }
}

export async function receiveFile(services: Services, caller: Caller, input: FileArguments): Promise<AddedFile> {
  const reference = referenceOf(input);
  if (!reference) return offerUpload(services, caller);
  const file = await addFile(services, caller, reference);
  const preview = file.kind === "table" ? await previewOf(services, file) : { notes: [] };
  return {
    file_id: file.id,
    name: file.name,
    kind: file.kind,
    size_bytes: file.bytes.length,
    ...(file.expiresAt && { expires_at: file.expiresAt }),
    ...preview,
    notes: [...preview.notes, `${usage(file)} delete_document with this id removes it.`],
  };
}
