import type { Migration } from "kysely";
import * as documents from "./migrations/001-documents.ts";
import * as batches from "./migrations/003-batches.ts";
import type { FileTables } from "./stored-files.ts";

export interface Tables extends FileTables {
  documents: {
    workspace: string;
    id: string;
    created_at: string;
    /** Set while a document's bytes are being removed, so that a kill cannot leave them behind. */
    deleted_at: string | null;
    // The rest repeats the latest revision, so that a list reads one table.
    updated_at: string;
    revision: number;
    filename: string;
    search_text: string;
    page_count: number;
    size_bytes: number;
  };
  revisions: { workspace: string; document_id: string; number: number; body: string };
  secrets: { name: string; value: string };
}

/** Applied in the order of their names. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-documents": documents,
  "003-batches": batches,
};
