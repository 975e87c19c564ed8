// A repeated render makes no second document. Its id is made from the key and the request, so the document is the
// only record, and no crash can leave one without the other.
import { GalleyError, invalid } from "../../shared/errors.ts";
import type { Summary } from "../../shared/summary.ts";
import { digestOf } from "../batch/batch.ts";
import { Turns } from "../documents/turns.ts";
import { makerOf, newId } from "../tenancy/ownership.ts";
import { RequestError } from "./errors.ts";
import { type Arguments, type Call, toolNamed } from "./route.ts";

export const KEY_HEADER = "Idempotency-Key";
export const REPLAY_HEADER = "Idempotent-Replayed";

const KEY_LENGTH = 255;
const REQUEST_DIGITS = 12;

const turns = new Turns();

/** The first answer again, with a fresh link. Undefined if the key has made no document. */
async function replay({ services, caller, context }: Call, idPrefix: string, id: string): Promise<Summary | undefined> {
  const [made] = await services.store.documents.list(caller.workspace, { idPrefix, limit: 1 });
  if (!made) return undefined;
  if (made.id !== id) {
    const message = `${KEY_HEADER}: it made ${made.id} from another request. Revise that document, or use a new key.`;
    throw new RequestError(422, "idempotency_key_reused", message);
  }
  const {
    history: _history,
    latest_revision: _latest,
    ...summary
  } = await toolNamed("get_document").invoke(services, caller, { document_id: id, revision: 1 });
  context.header(REPLAY_HEADER, "true");
  return summary as Summary;
}

export async function renderOnce(call: Call, input: Arguments): Promise<Summary> {
  const { services, caller, context } = call;
  const key = context.req.header(KEY_HEADER);
  if (!key || input.document_id !== undefined) return call.invoke(input);
  if (key.length > KEY_LENGTH) throw invalid(`${KEY_HEADER}: the limit is ${KEY_LENGTH} characters. Shorten it.`);
  const ofKey = digestOf([caller.workspace, makerOf(caller), key]);
  const idPrefix = `doc_${ofKey}`;
  const newDocumentId = newId("doc", caller, ofKey + digestOf([key, input]).slice(0, REQUEST_DIGITS));
  return turns.take(idPrefix, async () => {
    const earlier = await replay(call, idPrefix, newDocumentId);
    if (earlier) return earlier;
    try {
      return (await toolNamed("render_pdf").invoke(services, { ...caller, newDocumentId }, input)) as Summary;
    } catch (error) {
      // Another replica had the same request, and finished first.
      const isRace = error instanceof GalleyError && error.code === "conflict";
      const winner = isRace && (await replay(call, idPrefix, newDocumentId));
      if (winner) return winner;
      throw error;
    }
  });
}
