import { GalleyError } from "../../shared/errors.ts";
import { quote } from "../../shared/wording.ts";
import type { DocumentKey } from "../../storage/document-records.ts";
import type { Caller, Services } from "../documents/services.ts";
import { makerOf } from "../tenancy/ownership.ts";
import { type Batch, type BatchBody, digestOf } from "./batch.ts";

export function isBatchId(text: string): boolean {
  return /^batch_[0-9a-f]{20}$/.test(text);
}

/** A render-only caller has keys of its own, or it could fetch any batch by guessing the key. */
export function keyOfBatch(caller: Caller, batchKey: string): DocumentKey {
  const maker = makerOf(caller);
  return { workspace: caller.workspace, id: `batch_${digestOf(maker === undefined ? batchKey : [maker, batchKey])}` };
}

export async function findBatch({ store }: Services, key: DocumentKey): Promise<Batch | undefined> {
  const row = await store.batches.find(key);
  return row && { ...(JSON.parse(row.body) as BatchBody), key };
}

export async function requireBatch(services: Services, key: DocumentKey): Promise<Batch> {
  const batch = await findBatch(services, key);
  if (batch) return batch;
  throw new GalleyError("not_found", `There is no batch ${quote(key.id)}. It may have been deleted.`);
}

/** Forgets the batch's key, rows and files. Its documents stay. */
export async function deleteBatch(services: Services, { workspace }: Caller, id: string): Promise<void> {
  const { key } = await requireBatch(services, { workspace, id });
  // Its id comes from its key, so its links would open the next batch with that key.
  await services.links.revoke(key);
  await services.store.batchCopies.removeAll(key);
  await services.store.batches.erase(key);
}
