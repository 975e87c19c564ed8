// Links for people outside the workspace, and ending a document's links.
import { z } from "zod";
import { invalid } from "../../shared/errors.ts";
import { strictObject } from "../../shared/strict-object.ts";
import { revisionOfDocument } from "../../shared/tools/arguments.ts";
import { isBatchId, requireBatch } from "../batch/lookup.ts";
import { linkExpiry, linkTerms } from "../documents/links.ts";
import { findRevision } from "../documents/lookup.ts";
import { AUTO } from "../documents/numbering.ts";
import type { Caller, Services } from "../documents/services.ts";
import { isLoopback } from "../fetch/address-rules.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const MAX_DAYS = 365;

export const shareInput = strictObject({
  ...revisionOfDocument,
  days: z.number().positive().max(MAX_DAYS).optional(),
  revoke: z.boolean().optional(),
});

export const DEFAULT_DAYS = 30;

export type Shared = {
  document_id: string;
  revision?: number;
  url?: string;
  expires_at?: string;
  revoked?: true;
  notes: string[];
};

type Input = z.infer<typeof shareInput>;

async function revokeLinks(services: Services, caller: Caller, input: Input): Promise<Shared> {
  const { document_id: id } = input;
  if (input.days !== undefined || input.revision !== undefined) {
    throw invalid("revoke: it ends the links to every revision, so give it with document_id alone.");
  }
  const { key } = await (isBatchId(id)
    ? requireBatch(services, { workspace: caller.workspace, id })
    : findRevision(services, caller, input));
  await services.links.revoke(key);
  const kept = services.links.asFiles ? "Files on this machine (file: links) and copies" : "Copies";
  return { document_id: id, revoked: true, notes: [`${kept} that were already downloaded stay.`] };
}

export async function shareDocument(services: Services, caller: Caller, input: Input): Promise<Shared> {
  if (input.revoke) return revokeLinks(services, caller, input);
  const { links } = services;
  const found = await findRevision(services, caller, input);
  const terms = linkTerms(caller, linkExpiry((input.days ?? DEFAULT_DAYS) * DAY_MS));
  const url = await links.httpPdfUrl(found, terms);
  const notes: string[] = [];
  if (isLoopback(new URL(url).hostname)) {
    const when = links.asFiles ? ", and only until this Galley stops" : "";
    const wayOut = "Send the PDF itself, or run galley serve with a --public-url that they can reach.";
    notes.push(`This link works only on this machine${when}, so a customer cannot open it. ${wayOut}`);
  }
  if (found.revision.documentNumber === AUTO) {
    notes.push("This revision is a draft with no number. To send the numbered one, call finalize_document first.");
  }
  const expiresAt = terms.expiry.toISOString();
  return { document_id: found.key.id, revision: found.revision.number, url, expires_at: expiresAt, notes };
}
