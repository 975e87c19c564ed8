import { GalleyError, invalid } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import { assertMayReach } from "../tenancy/ownership.ts";
import type { Rendered, Revision } from "./revision.ts";
import type { Caller, Services } from "./services.ts";

export interface Found<Kind extends Revision = Revision> {
  key: DocumentKey;
  revision: Kind;
}

export function noSuchDocument(id: string, argument = "document_id"): GalleyError {
  const message = `${argument}: there is no document ${quote(id)}. It may have been deleted; list_documents shows the rest.`;
  return new GalleyError("not_found", message);
}

/** The one way to a stored document, so that every use case checks the caller's reach. */
export async function findRevision(
  { store }: Services,
  caller: Caller,
  { document_id: id, revision: number }: { document_id: string; revision?: number | undefined },
  argument?: string,
): Promise<Found> {
  if (caller.onlyDocument !== undefined && caller.onlyDocument !== id) throw noSuchDocument(id, argument);
  assertMayReach(caller, id);
  const key = { workspace: caller.workspace, id };
  const [revision] = await store.documents.revisions(key, { upTo: number, limit: 1 });
  if (!revision) throw noSuchDocument(id, argument);
  if (number !== undefined && revision.number !== number) {
    throw new GalleyError("invalid_input", `revision: ${number} does not exist. The latest is ${revision.number}.`);
  }
  return { key, revision };
}

export function asRendered(revision: Revision): Rendered {
  if (revision.recipe) return revision as Rendered;
  throw invalid("This PDF was opened, not rendered, so it has no source, data or format. edit_pdf changes its pages.");
}

export async function findRendered(...request: Parameters<typeof findRevision>): Promise<Found<Rendered>> {
  const { key, revision } = await findRevision(...request);
  return { key, revision: asRendered(revision) };
}

export function assertNotFinal({ finalizedAt }: Revision): void {
  if (!finalizedAt) return;
  const wayOut =
    'Start a copy with from_document_id or as_copy, or a credit note with from_document_id and template_id "credit-note".';
  throw new GalleyError("locked", `This document is final, so it cannot be changed or deleted. ${wayOut}`);
}

/** A template and the count of numbers belong to the workspace, which a browser link does not reach. */
export function assertWholeWorkspace({ onlyDocument }: Caller, wayOut: string): void {
  if (onlyDocument === undefined) return;
  throw new GalleyError("invalid_input", `A browser link can only read and adjust its own document. ${wayOut}`);
}
