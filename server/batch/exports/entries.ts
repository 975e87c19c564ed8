import { xmlOf } from "../../documents/conformance.ts";
import { pdfFilename } from "../../documents/filename.ts";
import { AUTO } from "../../documents/numbering.ts";
import type { Revision } from "../../documents/revision.ts";
import type { Services } from "../../documents/services.ts";
import type { Batch } from "../batch.ts";
import type { Item } from "../print-batch.ts";

/** Drafts of a built-in template have one title between them, so the customer tells them apart. */
function nameOf({ options }: Batch, { filename, documentNumber = AUTO, facts }: Revision): string {
  const customer = !options.filename && documentNumber === AUTO ? facts?.customer : undefined;
  return customer && !filename.includes(customer)
    ? pdfFilename(`${filename.replace(/\.pdf$/, "")} ${customer}`)
    : filename;
}

/** A batch's items in order. Each document has a file name that no other has, even where case does not count. */
export async function* namedItems({ store }: Services, batch: Batch): AsyncGenerator<Item & { name: string }> {
  const fold = (name: string): string => name.normalize().toUpperCase();
  const copies = new Map<string, number>();
  for await (const item of store.batches.items(batch.key)) {
    const wanted = item.revision ? nameOf(batch, item.revision) : "";
    let name = wanted;
    while (wanted && copies.has(fold(name))) {
      const copy = (copies.get(fold(wanted)) ?? 1) + 1;
      copies.set(fold(wanted), copy);
      name = wanted.replace(/\.pdf$/, ` (${copy}).pdf`);
    }
    copies.set(fold(name), 1);
    yield { ...item, name };
  }
}

export interface Entry {
  name: string;
  pageCount: number;
  sizeBytes: number;
  read(): Promise<Buffer>;
  /** An e-invoice's own file. */
  xml: Pick<Entry, "name" | "read"> | undefined;
}

export async function pdfEntries(services: Services, batch: Batch): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const { document_id: id, revision, name } of namedItems(services, batch)) {
    if (!revision) continue;
    const { pdf, pageCount, sizeBytes } = revision;
    const reader = (blob: string) => (): Promise<Buffer> =>
      services.store.blobs.read({ workspace: batch.key.workspace, id }, blob);
    const xml = xmlOf({ ...revision, filename: name });
    entries.push({
      name,
      pageCount,
      sizeBytes,
      read: reader(pdf),
      xml: xml && { name: xml.filename, read: reader(xml.blob) },
    });
  }
  return entries;
}
