// What the picker offers, and opening what the person picked.
import type { z } from "zod";
import { invalid } from "../../shared/errors.ts";
import type { Summary } from "../../shared/summary.ts";
import type { listChoicesInput, openChoiceInput, pdfChoicesSchema } from "../../shared/tools/opening.ts";
import { assertWholeWorkspace } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { summarize } from "../documents/summary.ts";
import type { NamedBytes } from "../fetch/file-source.ts";
import { findPdfs } from "../fetch/local-pdfs.ts";
import { importPdf } from "./import.ts";
import { asPdf } from "./references.ts";
import { OPEN_IN_CHAT, takeUpload } from "./uploads.ts";

const SHOWN = { documents: 20, files: 30 };

export async function listChoices(
  { store, files }: Services,
  caller: Caller,
  { query }: z.infer<typeof listChoicesInput>,
): Promise<z.infer<typeof pdfChoicesSchema>> {
  assertWholeWorkspace(caller, OPEN_IN_CHAT);
  const [rows, pdfs] = await Promise.all([
    store.documents.list(caller.workspace, { query: query?.trim(), limit: SHOWN.documents }),
    findPdfs(files.roots, query?.trim()),
  ]);
  return {
    documents: rows.map(({ id, filename, page_count, updated_at }) => ({
      document_id: id,
      filename,
      page_count,
      updated_at,
    })),
    files: pdfs.slice(0, SHOWN.files).map(({ path, size }) => ({ path, size_bytes: size })),
  };
}

type Choice = z.infer<typeof openChoiceInput>;

async function readChoice(
  services: Services,
  caller: Caller,
  { path, upload_id: id, filename }: Choice,
): Promise<NamedBytes> {
  if (path && !id) return services.files.read(path, caller.signal, asPdf("path"));
  if (id && !path) return { name: filename ?? "document", bytes: await takeUpload(services, caller, id) };
  throw invalid("Give either path or upload_id.");
}

export async function openChoice(services: Services, caller: Caller, choice: Choice): Promise<Summary> {
  assertWholeWorkspace(caller, OPEN_IN_CHAT);
  const file = await readChoice(services, caller, choice);
  const opened = await importPdf(services, caller, { ...file, author: "person" });
  const summary = await summarize(services, caller, opened);
  return { ...summary, notes: [...summary.notes, ...opened.notes] };
}
