import type { Migration } from "kysely";
import type { AccessTables } from "./access.ts";
import type { BatchTables } from "./batch-records.ts";
import type { LibraryTables } from "./library.ts";
import * as documents from "./migrations/001-documents.ts";
import * as templates from "./migrations/002-templates.ts";
import * as batches from "./migrations/003-batches.ts";
import * as numbers from "./migrations/004-numbers.ts";
import * as replicas from "./migrations/005-replicas.ts";
import * as access from "./migrations/006-access.ts";
import * as tenancy from "./migrations/007-tenancy.ts";
import type { PairingTables } from "./pairing.ts";
import type { LogTables } from "./render-logs.ts";
import type { FileTables } from "./stored-files.ts";
import type { TenancyTables } from "./tenancy.ts";

export interface Tables
  extends PairingTables,
    LibraryTables,
    LogTables,
    FileTables,
    BatchTables,
    AccessTables,
    TenancyTables {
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
    document_number: string | null;
    customer: string | null;
    /** The date that the document bears, or else the day that it was last changed. */
    date: string;
    finalized_at: string | null;
    customer_text: string;
    number_text: string;
  };
  revisions: { workspace: string; document_id: string; number: number; body: string };
  numbers: { workspace: string; scope: string; number: string; document_id: string };
  counters: { workspace: string; series: string; next: number };
  settings: { workspace: string; body: string };
  locks: { name: string };
  secrets: { name: string; value: string };
}

/** Applied in the order of their names. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  "001-documents": documents,
  "002-templates": templates,
  "003-batches": batches,
  "004-numbers": numbers,
  "005-replicas": replicas,
  "006-access": access,
  "007-tenancy": tenancy,
};
