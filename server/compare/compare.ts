import { addAbortListener } from "node:events";
import type { z } from "zod";
import { differenceTitle } from "../../shared/differences.ts";
import type { Comparison, compareInput, Difference } from "../../shared/tools/history.ts";
import { quote } from "../../shared/wording.ts";
import { storedPdf } from "../documents/bytes.ts";
import { editsOf } from "../documents/editing/edit-list.ts";
import { type Found, findRevision } from "../documents/lookup.ts";
import type { Caller, Services } from "../documents/services.ts";
import { Workbench } from "../documents/workbench.ts";
import type { FileOperation } from "../edit/edit.ts";

const DRAWING: FileOperation["type"][] = ["watermark", "flatten", "append"];
const MAX_LINES = 20;
const MAX_QUOTED = 120;

type CompareInput = z.infer<typeof compareInput>;

/** The blob whose pages these are, as long as no edit has drawn on them or brought in others. */
async function printOf({ store }: Services, { key, revision }: Found): Promise<string> {
  const { pdf, edits } = revision;
  if (!edits) return pdf;
  const list = await editsOf(new Workbench(store.blobs, key), revision);
  return list.some(({ operation }) => DRAWING.includes(operation.type)) ? pdf : edits.base.blob;
}

export async function compareRevisions(
  services: Services,
  caller: Caller,
  { document_id, from, to, password, other_passwords: others = [] }: CompareInput,
): Promise<Comparison> {
  const old = await findRevision(services, caller, { document_id, revision: from });
  const fresh = await findRevision(services, caller, { document_id, revision: to });
  if (old.revision.pdf === fresh.revision.pdf) return { differences: [], notes: [], is_complete: true };
  const request = {
    before: await storedPdf(services, old),
    after: await storedPdf(services, fresh),
    passwords: [password, ...others],
    hasSamePrint: (await printOf(services, old)) === (await printOf(services, fresh)),
    // Ending the thread instead would lose its open documents and a warm PDFium.
    stop: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)),
  };
  const listener = addAbortListener(caller.signal, () => Atomics.store(request.stop, 0, 1));
  return services.workers.run("comparePdfs", request).finally(() => listener[Symbol.dispose]());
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
