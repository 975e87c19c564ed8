import type { z } from "zod";
import { differenceTitle } from "../../shared/differences.ts";
import type { Comparison, compareInput, Difference } from "../../shared/tools/history.ts";
import { plural, quote } from "../../shared/wording.ts";
import { findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";

const MAX_LINES = 20;
const MAX_QUOTED = 120;

type CompareInput = z.infer<typeof compareInput>;

export async function compareRevisions(
  services: Services,
  caller: Caller,
  { document_id, from, to, password }: CompareInput,
): Promise<Comparison> {
  const { key, revision: old } = await findRevision(services, caller, { document_id, revision: from });
  const { revision: fresh } = await findRevision(services, caller, { document_id, revision: to });
  if (old.pdf === fresh.pdf) return { differences: [], notes: [], is_complete: true };
  const [before, after] = [await services.store.blobs.read(key, old.pdf), await services.store.blobs.read(key, fresh.pdf)];
  const comparison = await services.workers.run("comparePdfs", { before, after, password });
  if (old.pageCount !== fresh.pageCount) {
    comparison.notes.unshift(`It had ${plural(old.pageCount, "page")} and now has ${fresh.pageCount}.`);
  }
  return comparison;
}

function lineOf(difference: Difference): string {
  const { subject, name, before, after } = difference;
  const texts = [...new Set([before.text, after.text])].filter((text) => text !== undefined);
  const what = texts.some(Boolean) ? `: ${texts.map((text) => quote(text, MAX_QUOTED)).join(" → ")}` : "";
  const field = subject === "field" && name ? ` ${quote(name)}` : "";
  return `${differenceTitle(difference)}${field}${subject === "page" ? "" : ` (page ${after.page})`}${what}`;
}

/** For the agent: a few lines, with the document's text quoted. */
export async function changesSince(services: Services, caller: Caller, input: CompareInput): Promise<string[]> {
  const { differences, notes } = await compareRevisions(services, caller, input);
  const more = differences.length - MAX_LINES;
  const lines = [...differences.slice(0, MAX_LINES).map(lineOf), ...(more > 0 ? [`and ${more} more`] : []), ...notes];
  return lines.length > 0 ? lines : ["The pages are the same."];
}
