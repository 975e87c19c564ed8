// Finding, inspecting and deleting stored documents.

import type { z } from "zod";
import { GalleyError } from "../../shared/errors.ts";
import type {
  getDocumentInput,
  getDocumentOutput,
  listDocumentsInput,
  listDocumentsOutput,
} from "../../shared/tools/documents.ts";
import type { ListOptions } from "../../storage/document-records.ts";
import { deleteBatch, isBatchId } from "../batch/lookup.ts";
import { changesSince } from "../compare/compare.ts";
import { historyEntry } from "../compare/history.ts";
import { deleteFile, isFileId } from "../files/files.ts";
import { assertNotFinal, findRevision } from "./lookup.ts";
import type { Caller, Services } from "./services.ts";
import { summarize } from "./summary.ts";
import { readData } from "./template-data.ts";

const HISTORY_LENGTH = 10;

export async function getDocument(
  services: Services,
  caller: Caller,
  input: z.infer<typeof getDocumentInput>,
): Promise<z.infer<typeof getDocumentOutput>> {
  const { document_id, compare_to: from, password } = input;
  const found = await findRevision(services, caller, input);
  const latest = input.revision ? await findRevision(services, caller, { document_id }) : found;
  const history = await services.store.documents.revisions(found.key, {
    upTo: found.revision.number,
    limit: HISTORY_LENGTH,
  });
  return {
    ...(await summarize(services, caller, found)),
    data: input.include_data
      ? (await readData(services, caller, { ...input, revision: found.revision.number })).data
      : undefined,
    differences:
      from === undefined
        ? undefined
        : await changesSince(services, caller, { document_id, from, to: found.revision.number, password }),
    latest_revision: latest.revision.number,
    history: history.map(historyEntry),
  };
}

function parseCursor(cursor: string | undefined): ListOptions["after"] {
  if (!cursor) return undefined;
  const [, updatedAt, id] = /^([\dTZ:.-]+)~(\w+)$/.exec(cursor) ?? [];
  if (updatedAt && id) return { updatedAt, id };
  throw new GalleyError("invalid_input", "cursor: pass next_cursor from the previous result, or leave it out.");
}

export async function listDocuments(
  { store }: Services,
  caller: Caller,
  { limit, cursor, ...filters }: z.infer<typeof listDocumentsInput>,
): Promise<z.infer<typeof listDocumentsOutput>> {
  const rows = await store.documents.list(caller.workspace, {
    ...filters,
    limit: limit + 1,
    after: parseCursor(cursor),
  });
  const shown = rows.slice(0, limit);
  const last = rows.length > limit ? shown.at(-1) : undefined;
  return {
    documents: shown.map((row) => ({
      document_id: row.id,
      filename: row.filename,
      revision: row.revision,
      page_count: row.page_count,
      size_bytes: row.size_bytes,
      created_at: row.created_at,
      updated_at: row.updated_at,
      number: row.document_number ?? undefined,
      customer: row.customer ?? undefined,
      date: row.customer === null && row.document_number === null ? undefined : row.date,
      finalized_at: row.finalized_at ?? undefined,
    })),
    has_more: last !== undefined,
    ...(last && { next_cursor: `${last.updated_at}~${last.id}` }),
  };
}

export async function deleteDocument(services: Services, caller: Caller, documentId: string): Promise<void> {
  if (isFileId(documentId)) return deleteFile(services, caller, documentId);
  if (isBatchId(documentId)) return deleteBatch(services, caller, documentId);
  const { key } = await findRevision(services, caller, { document_id: documentId });
  if (await services.store.deleteDocument(key)) return;
  assertNotFinal((await findRevision(services, caller, { document_id: documentId })).revision);
}
